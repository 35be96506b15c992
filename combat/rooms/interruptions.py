"""What becomes of an open question when another step comes before its answer."""

from msgspec.structs import replace

from combat.rooms.roster import Roster
from combat.rules.log import GM_ONLY, Entry, Word
from combat.rules.questions import Pending
from combat.rules.state import Battle


def awaited(pending: Pending, roster: Roster) -> str:
    player = roster.players.get(pending.question.who)
    return player.name if player else "the GM"


def cancelled(state: Battle, pending: Pending) -> tuple[Entry, ...]:
    """The log of a command that will never finish: its rolls so far, for all who saw them."""
    asked = state.creatures.get(pending.question.who)
    readers = [entry.sides for entry in pending.log]
    readers.append(frozenset({asked.side}) if asked and not asked.hidden else GM_ONLY)
    sides = None if None in readers else GM_ONLY.union(*filter(None, readers))
    so_far = (replace(e, verdict="Cancelled", success=False, shot=()) for e in pending.log)
    words = (Word("That was cancelled before it finished, so none of it takes effect."),)
    return (*so_far, Entry(words, sides=sides)) if pending.log else ()
