"""Taking a step back: who may, what it comes to, and whose page offers to."""

from msgspec.structs import replace

from combat.rooms.commands import Command, Offer, Undo
from combat.rooms.roster import Person, Roster
from combat.rooms.storage import journal
from combat.rooms.storage.records import Draft, Moment
from combat.rules import engine
from combat.rules.errors import require
from combat.rules.log import told
from combat.rules.view import seen, seen_after


def may_undo(moment: Moment, person: Person) -> bool:
    latest = moment.latest
    return bool(latest and (person.gm or (latest.harmless and latest.member == person.id)))


def take_back(moment: Moment, roster: Roster, command: Command, undo: Undo) -> Draft:
    latest = moment.latest.step if moment.latest else ""
    require(
        command.by.gm or (may_undo(moment, command.by) and undo.step == latest),
        "You can undo only the latest step, if it is yours and rolled and revealed nothing.",
    )
    first, before, later = journal.rewind(roster.venue.battle_id, undo.step, moment.version)
    if later and undo.through != latest:
        steps = "1 later step" if later == 1 else f"{later} later steps"
        raise Offer(f"That also undoes {steps}.", "Undo them all", through=latest)
    earlier = before.latest and replace(before.latest, harmless=False)
    after = replace(before, version=moment.version + 1, latest=earlier)
    after = replace(after, rewound=after.version if command.by.gm else moment.rewound)
    lost = moment.pending if moment.asked_by != after.asked_by else None
    log = engine.cancelled(moment.state, lost) if lost else ()
    return Draft(command.id, "", command.by.name, undo, after, log, undoes=first)


def offered_to(moment: Moment, person: Person) -> str:
    """The step that their Undo button names, if they have one."""
    if moment.latest and may_undo(moment, person):
        return moment.latest.step
    return moment.overtaken.get(person.id, "")


def keep_offers(before: Moment, draft: Draft, roster: Roster, sender: int = 0) -> Draft:
    """A player's Undo outlasts steps that they can't see, or its going would give those away."""
    offers, after = before.overtaken, draft.moment
    if before.latest and before.latest.harmless:
        offers = offers | {before.latest.member: before.latest.step}
    kept = {
        member: step
        for member, step in offers.items()
        if member != sender and _is_unseen(before, draft, roster, member)
    }
    return (
        draft if kept == after.overtaken else replace(draft, moment=replace(after, overtaken=kept))
    )


def _is_unseen(before: Moment, draft: Draft, roster: Roster, member: int) -> bool:
    if member not in roster.people:
        return False
    audience, pending = roster.audience(roster.people[member], before.state), draft.moment.pending
    if any(told(entry, audience) for entry in (*draft.log, *(pending.log if pending else ()))):
        return False
    return seen(before.state, audience) == seen_after(before.state, draft.moment.state, audience)
