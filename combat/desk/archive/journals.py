"""Packing an archive's battles again, and checking that each can be opened and played on."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from combat import stored
from combat.desk.archive.unzipping import damaged
from combat.rooms.storage import snapshots


def check(manifest: Any) -> None:
    copies: dict[int, dict[str, bytes]] = defaultdict(dict)
    for copy in manifest.copies:
        copies[copy.battle][copy.digest] = copy.data = stored.encode(copy.data)
    last = {}
    for step in sorted(manifest.steps, key=lambda step: step.version):
        last[step.battle] = step
        try:
            stored.load(step.log, stored.Log)
            if step.snapshot is not None and _version(step, copies[step.battle]) != step.version:
                raise ValueError("it holds another step’s snapshot")
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
            raise damaged(f"step {step.version} of a battle can’t be read ({error})") from None
    for battle in manifest.battles:
        if battle.id not in last or not last[battle.id].snapshot:
            raise damaged(f"“{battle.name}” lacks its last step")


def _version(step: Any, copies: dict[str, bytes]) -> int:
    return snapshots.unpack(snapshots.from_plain(step.snapshot), lambda _: copies.items()).version


def renumber(manifest: Any, members: Mapping[int, int]) -> None:
    """Snapshots and whispers name members by ids that are someone else's on this server."""
    for step in manifest.steps:
        if step.snapshot:
            _, moment = stored.opened(step.snapshot)
            for sent in filter(None, map(moment.get, ("latest", "asked_by"))):
                sent["member"] = members.get(sent["member"], 0)
            step.snapshot = snapshots.from_plain(step.snapshot)
    for remark in manifest.remarks:
        if (hearers := remark.speech.hearers) is not None:
            known = frozenset(members[key] for key in hearers if key in members)
            remark.speech = replace(remark.speech, hearers=known)
