"""A battle's steps in the database: open, load, append, and find what an undo takes back."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import replace

from combat import stored
from combat.campaigns.models import Campaign
from combat.rooms.models import Battle, Claim, Copy, Step
from combat.rooms.storage import snapshots
from combat.rooms.storage.records import Draft, Moment
from combat.rooms.storage.snapshots import Packer
from combat.rules.errors import Refusal, require
from combat.rules.state import Battle as State

KEPT_SNAPSHOTS = 200
PRUNE_EVERY = 50
REACH = KEPT_SNAPSHOTS + PRUNE_EVERY  # no undo goes back further
INSERT = (
    'INSERT INTO rooms_step (battle_id, version, command_id, "group", actor, command, dice, log, '
    "snapshot, created, undone_by) VALUES "
)
VALUES = "(%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, 0)"


class Row(NamedTuple):
    """A step as it is written."""

    battle_id: int
    version: int
    values: tuple[Any, ...]
    copies: dict[str, bytes]
    undoes: int
    state: State


class Rewind(NamedTuple):
    """What undoing a step comes to."""

    first: int  # the version of the first step of its group
    moment: Moment  # as things were before that
    later: int  # how many other groups of steps go with it


def new_id() -> str:
    """For a command that comes from the server itself."""
    return secrets.token_hex(8)


@transaction.atomic
def open_battle(campaign: Campaign, name: str, state: State) -> Battle:
    battle = Battle.objects.create(campaign=campaign, name=name)
    sheets = {c.key: snapshots.digest(c.sheet) for c in campaign.characters.all()}
    moment = Moment(1, replace(state, options=campaign.options), sheets=sheets)
    append([row(battle.pk, Packer(), Draft(new_id(), "", "", {"op": "open"}, moment))])
    return battle


def load(battle_id: int) -> Moment:
    """The battle as it stands. Nothing is replayed."""
    snapshot = _steps(battle_id).values_list("snapshot", flat=True).last()
    if not snapshot:
        raise Refusal("This battle no longer exists.")
    return _unpack(battle_id, snapshot)


def packer(battle_id: int) -> Packer:
    return Packer(Copy.objects.filter(battle=battle_id).values_list("digest", flat=True))


def head(battle_id: int) -> int:
    return _steps(battle_id).values_list("version", flat=True).last() or 0


def holds(battle_id: int, command_id: str) -> bool:
    return bool(_steps(battle_id).filter(command_id=command_id).exists())


def row(battle_id: int, packer: Packer, draft: Draft) -> Row:
    version, snapshot = draft.moment.version, packer.pack(draft.moment)
    command, dice = (
        msgspec.json.encode(value).decode()
        for value in (packer.by_digest(draft.command), draft.dice)
    )
    log = stored.to_json(draft.log, stored.Log) if draft.log else "[]"
    named = battle_id, version, draft.command_id, draft.group, draft.actor
    values = *named, command, dice, log, snapshot
    return Row(battle_id, version, values, packer.unstored, draft.undoes, draft.moment.state)


def append(rows: Sequence[Row]) -> None:
    """Store all of the steps, or none. An IntegrityError means a race was lost, or a resend."""
    chores = [r for r in rows if r.copies or r.undoes or not r.version % PRUNE_EVERY]
    if not chores:
        return _insert(rows)
    with transaction.atomic():
        _insert(rows)
        for chore in chores:
            _tidy(chore)
    return None


def rewind(battle_id: int, command_id: str, version: int) -> Rewind:
    """`version` is the latest."""
    recent = _steps(battle_id).filter(version__gt=version - REACH)
    step = _steps(battle_id).filter(command_id=command_id).values_list("group", "undone_by").first()
    require(step and step[0], "That step can’t be undone.")
    group, undone = step
    require(not undone, "That step has already been undone.")
    standing = list(recent.filter(undone_by=0).values_list("version", "group"))
    first = min((number for number, other in standing if other == group), default=0)
    snapshot = recent.filter(version=first - 1).values_list("snapshot", flat=True).first()
    require(snapshot, f"Undo reaches back only {KEPT_SNAPSHOTS} steps.")
    later = {other for number, other in standing if number > first} - {group, ""}
    return Rewind(first, _unpack(battle_id, snapshot), len(later))


def _steps(battle_id: int) -> Any:
    return Step.objects.filter(battle=battle_id)


def _unpack(battle_id: int, snapshot: bytes) -> Moment:
    copies = Copy.objects.filter(battle=battle_id).values_list("digest", "data")
    return snapshots.unpack(bytes(snapshot), lambda digests: copies.filter(digest__in=digests))


def _insert(rows: Sequence[Row]) -> None:
    """One statement, without the ORM, which would cost more than the rest of a move."""
    with connection.cursor() as cursor:
        now = cursor.db.ops.adapt_datetimefield_value(timezone.now())
        values = [value for row in rows for value in (*row.values, now)]
        cursor.execute(INSERT + ", ".join([VALUES] * len(rows)), values)


def _tidy(row: Row) -> None:
    steps = _steps(row.battle_id)
    copies = (Copy(battle_id=row.battle_id, digest=k, data=data) for k, data in row.copies.items())
    Copy.objects.bulk_create(copies, ignore_conflicts=True)
    if row.undoes:
        steps.filter(version__gte=row.undoes, undone_by=0).update(undone_by=row.version)
        _release_absent(row.battle_id, row.state)
    if not row.version % PRUNE_EVERY and row.version > KEPT_SNAPSHOTS:
        oldest = row.version - KEPT_SNAPSHOTS  # kept, to undo the step after it
        steps.filter(version__range=(oldest - PRUNE_EVERY, oldest - 1)).update(snapshot=None)


def _release_absent(battle_id: int, state: State) -> None:
    """What an undo takes out of a battle was never in it, and so is free for another."""
    claims = Claim.objects.filter(battle=battle_id)
    claims = claims.exclude(ship__key__in=[*state.ships, *state.departed_ships])
    claims.exclude(character__key__in=[*state.creatures, *state.departed_creatures]).delete()
