"""What a room reads from the database: all of it as it opens, then whatever others have added."""

from typing import NamedTuple

from combat.rooms.models import Remark
from combat.rooms.roster import Roster, read_roster
from combat.rooms.storage import journal, lines
from combat.rooms.storage.lines import Line
from combat.rooms.storage.records import Moment
from combat.rooms.storage.snapshots import Packer
from combat.rules.errors import Refusal


class Opening(NamedTuple):
    moment: Moment
    roster: Roster
    packer: Packer
    remark: int  # the number of the latest


class News(NamedTuple):
    moment: Moment
    roster: Roster
    lines: list[Line]
    struck: list[Line]


def opening(battle_id: int) -> Opening:
    roster = read_roster(battle_id)
    if not roster:
        raise Refusal("This battle no longer exists.")
    remark = Remark.objects.filter(battle=battle_id).values_list("pk", flat=True).last() or 0
    return Opening(journal.load(battle_id), roster, journal.packer(battle_id), remark)


def since(moment: Moment, roster: Roster, remark: int, whole_table: bool) -> News | None:
    """None if the battle has been deleted. What hasn't changed keeps its identity."""
    battle_id, version = roster.venue.battle_id, moment.version
    latest = read_roster(battle_id) if whole_table else roster
    head = journal.head(battle_id)
    if not latest or not head:
        return None
    if head > version:
        moment = journal.load(battle_id)
    added = list(lines.since(battle_id, (version + 1, moment.version), remark))
    struck = lines.struck(battle_id, version) if head > version else []
    return News(moment, roster if latest == roster else latest, added, struck)
