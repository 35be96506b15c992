"""A battle's last step. The journal takes one step a version, so nothing can slip in before it."""

from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec.structs import replace

from combat.campaigns.models import Member
from combat.rooms.ending.write_back import WriteBack
from combat.rooms.models import Battle
from combat.rooms.storage import journal
from combat.rooms.storage.records import Draft, Moment
from combat.rules import engine
from combat.rules.errors import Refusal, require

MOVED_ON = "The battle or the campaign has changed since you looked. Check the changes again."


@transaction.atomic
def end(battle: Battle, gm: Member, stamp: str, kept: set[str]) -> None:
    """`stamp` is that of the write-back that the GM was shown."""
    moment = _latest(battle)
    write_back = WriteBack(battle, moment)
    require(stamp == write_back.stamp, MOVED_ON)
    battle.written_back = True
    _close(battle, gm, moment, "end")
    write_back.save(kept)


@transaction.atomic
def discard(battle: Battle, gm: Member) -> None:
    """End it, and leave the campaign as it was."""
    _close(battle, gm, _latest(battle), "discard")


def _latest(battle: Battle) -> Moment:
    battle.campaign.lock()
    battle.refresh_from_db()
    require(not battle.ended, "This battle has already ended.")
    return journal.load(battle.pk)


def _close(battle: Battle, gm: Member, moment: Moment, op: str) -> None:
    last = replace(moment, version=moment.version + 1, pending=None, latest=None, closed=True)
    log = engine.cancelled(moment.state, moment.pending) if moment.pending else ()
    draft = Draft(journal.new_id(), "", gm.name, {"op": op}, last, log)
    try:
        journal.append([journal.row(battle.pk, journal.packer(battle.pk), draft)])
    except IntegrityError:
        raise Refusal(MOVED_ON) from None
    battle.ended = timezone.now()
    battle.save()
    battle.claims.all().delete()
