"""A fight between designs and monsters that have yet to meet, with nameless crews."""

import itertools

from msgspec.structs import replace

from combat.rules.moving import muster
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Battle, Options, Place, Side, Temperament


def matchup(
    ours: Design,
    theirs: Design | Sheet,
    count: int = 1,
    feet: int = 300,
    temperaments: tuple[Temperament, Temperament] = ("aggressive", "aggressive"),
    options: Options | None = None,
) -> Battle:
    """One ship, facing some of another design or of a monster across a gap."""
    name = f"Rival {theirs.name}" if theirs.name == ours.name else theirs.name
    sides = Side("ours", ours.name), Side("theirs", f"{name} × {count}" if count > 1 else name)
    state = Battle({side.id: side for side in sides}, options=options or Options())
    state = _with_ship(state, ours, ours.name, "ours", temperaments[0])
    for number in range(count):
        called = f"{name} {number + 1}" if count > 1 else name
        if isinstance(theirs, Design):
            state = _with_ship(state, theirs, called, "theirs", temperaments[1])
        else:
            beast = muster.enlist(f"beast{number}", theirs, "theirs")
            place = muster.place_near(state, beast, Place("", 0, feet, 0))
            state = state.having(
                replace(beast, name=called, place=place, temperament=temperaments[1])
            )
    return muster.line_up(state, feet)


def _with_ship(
    state: Battle, design: Design, name: str, side: str, temperament: Temperament
) -> Battle:
    ship = muster.launch(design, f"ship{len(state.ships)}", name, side)
    new_id = (f"{ship.id}hand{number}" for number in itertools.count()).__next__
    crew = muster.default_crew(ship, new_id)
    company = [*muster.stand_ins(ship, crew, new_id), *crew]
    return muster.embark(state, replace(ship, temperament=temperament), company)
