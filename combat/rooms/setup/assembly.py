"""From a valid set-up form to the rules' battle. Nothing here writes to the database."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.campaigns.fields import new_key
from combat.rooms.setup.catalogue import Beast, Vessel
from combat.rooms.setup.form import SetupForm
from combat.rooms.setup.lineup import Entry
from combat.rules import consistency
from combat.rules.errors import require
from combat.rules.moving import deployment, muster
from combat.rules.state import Battle, Creature, Place, Ship, Side
from combat.shipyard import pieces


def assemble(form: SetupForm) -> Battle:
    """Raises a Refusal past a battle's limits, for a shared post, or with nowhere to stand."""
    typed, entries = form.cleaned_data, form.lineup.entries.values()
    sides = [
        Side(_side_id(n), typed[f"side{n}-name"], automatic=typed[f"side{n}-automatic"])
        for n in range(form.lineup.sides)
        if form.lineup.on(n)
    ]
    ships: dict[str, Ship] = {}  # by the entry's number, as an `aboard` field names it
    crews: list[Creature] = []
    for entry in entries:
        if isinstance(entry.offer, Vessel):
            ship = ships[str(entry.number)] = _ship(form, entry, entry.offer)
            crews += (_aboard(hand, ship) for hand in _crew(entry.offer, ship))
    creatures = list(_characters(form, ships))
    for entry in entries:
        if isinstance(entry.offer, Beast):
            creatures += _beasts(form, entry, entry.offer, ships, creatures)
    empty = Battle({side.id: side for side in sides}, options=form.campaign.options)
    state = deployment.deploy(empty, ships.values(), creatures + crews, typed["feet"], new_key)
    _check_posts([state.creatures[creature.id] for creature in creatures])
    return state


def _check_posts(picked: list[Creature]) -> None:
    for officer in picked:
        shipmates = (other for other in picked if other.company == officer.company)
        why = consistency.why_not_posted(officer, shipmates)
        require(not why, why)


def _side_id(number: int) -> str:
    return "party" if number == 0 else f"side{number}"


def _ship(form: SetupForm, entry: Entry, vessel: Vessel) -> Ship:
    typed, side = form.cleaned_data, _side_id(entry.side)
    if vessel.row:
        ship = pieces.ship_of(vessel.row, side)
    else:
        ship = muster.launch(vessel.design, new_key(), form.lineup.name(entry), side)
    return replace(
        deployment.loaded(ship) if typed[f"side{entry.side}-loaded"] else ship,
        hidden=typed[f"entry{entry.number}-hidden"],
        temperament=typed[f"entry{entry.number}-temperament"],
    )


def _crew(vessel: Vessel, ship: Ship) -> list[Creature]:
    if vessel.row:
        return [pieces.hand_of(hand, ship) for hand in vessel.row.crew.all()]
    return muster.default_crew(ship, new_key)


def _characters(form: SetupForm, ships: dict[str, Ship]) -> Iterator[Creature]:
    for character in form.characters:
        aboard, post = (
            form.cleaned_data[f"character{character.pk}-{f}"] for f in ("aboard", "post")
        )
        if ship := ships.get(aboard):
            creature = pieces.creature_of(character, ship.side)
            yield _aboard(replace(creature, post=post or None), ship)


def _beasts(
    form: SetupForm, entry: Entry, beast: Beast, ships: dict[str, Ship], earlier: list[Creature]
) -> list[Creature]:
    count, aboard, post, hidden, temperament = (
        form.cleaned_data[f"entry{entry.number}-{field}"]
        for field in ("count", "aboard", "post", "hidden", "temperament")
    )
    first = 1 + sum(creature.sheet == beast.sheet for creature in earlier)
    return [
        replace(
            _aboard(muster.enlist(new_key(), beast.sheet, _side_id(entry.side)), ships.get(aboard)),
            name=f"{beast.name[:76]} {number}" if first + count > 2 else beast.name,
            post=post if post == "gunner" or (post and number == first) else None,
            hidden=hidden,
            temperament=temperament,
        )
        for number in range(first, first + count)
    ]


def _aboard(creature: Creature, ship: Ship | None) -> Creature:
    return replace(creature, place=Place(ship.id if ship else "", 0, 0, 0))
