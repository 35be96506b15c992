"""Checking that each of an archive's battles can be opened and played on, and packing it again."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from combat import stored
from combat.desk.archive.unzipping import damaged
from combat.rooms.models import Copy, Remark, Step
from combat.rooms.storage import snapshots
from combat.rules.building.limits import enforce_limits
from combat.rules.state import MOST_CREATURES, MOST_SHIPS

FAULTS = ValueError, LookupError, TypeError, AttributeError, OverflowError
_enforce_once = lru_cache(maxsize=MOST_SHIPS)(enforce_limits)  # snapshots share their designs


def check(manifest: Any) -> None:
    copies: dict[int, dict[str, bytes]] = defaultdict(dict)
    try:
        for copy in manifest.copies:
            copies[copy.battle][copy.digest] = stored.encode(copy.data)
    except FAULTS as error:
        raise damaged(f"a battle’s copy of a ship or a sheet can’t be read ({error})") from None
    last = {}
    for step in sorted(manifest.steps, key=lambda step: step.version):
        last[step.battle] = step
        try:
            stored.load(step.log, stored.Log)
            if step.snapshot is not None:
                _check_snapshot(step, copies[step.battle])
        except FAULTS as error:
            raise damaged(f"step {step.version} of a battle can’t be read ({error})") from None
    for battle in manifest.battles:
        if battle.id not in last or not last[battle.id].snapshot:
            raise damaged(f"“{battle.name}” lacks its last step")


def _check_snapshot(step: Any, copies: dict[str, bytes]) -> None:
    packed = snapshots.from_plain(step.snapshot)
    moment = snapshots.unpack(packed, lambda keys: [(k, copies[k]) for k in keys if k in copies])
    if moment.version != step.version:
        raise ValueError("it holds another step’s snapshot")
    if len(moment.state.ships) > MOST_SHIPS or len(moment.state.creatures) > MOST_CREATURES:
        raise ValueError(f"it has over {MOST_SHIPS} ships or {MOST_CREATURES} creatures")
    for ship in moment.state.ships.values():
        _enforce_once(ship.design)


def repack(model: type, row: Any, members: Mapping[int, int]) -> None:
    """Snapshots and whispers name members by ids that are someone else's on this server."""
    if model is Copy:
        row.data = stored.encode(row.data)
    elif model is Step and row.snapshot:
        _, moment = stored.opened(row.snapshot)
        for sent in filter(None, map(moment.get, ("latest", "asked_by"))):
            sent["member"] = members.get(sent["member"], 0)
        row.snapshot = snapshots.from_plain(row.snapshot)
    elif model is Remark and (hearers := row.speech.hearers) is not None:
        known = frozenset(members[key] for key in hearers if key in members)
        row.speech = replace(row.speech, hearers=known)
