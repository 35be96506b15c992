"""The one place that keeps secrets: a battle rebuilt from only what an audience may know.

A view is itself a `Battle`, so previews, refusals and the autopilot run the ordinary rules on
it and can give nothing away. What is `veiled` is built field by field, never copied and blanked,
so a new field stays secret until it is listed here.
"""

from collections.abc import Container
from functools import lru_cache

from msgspec.structs import replace

from combat.rules import conditions, targets
from combat.rules.log import Audience
from combat.rules.sheets import Sheet
from combat.rules.ships import helm, stability
from combat.rules.ships.outside import STAND_IN_HP, blank_numbers, blank_rooms
from combat.rules.sight import Sight, sight
from combat.rules.state import HULL, Battle, Component, Creature, Effect, Fact, Ship, Side, Turn
from combat.rules.terms import Roll


def seen(state: Battle, audience: Audience) -> Battle:
    """The battle as all of the audience's sides know it. The GM's audience is None."""
    if audience is None:
        return state
    if ("view", audience) not in state.memo:
        state.memo["view", audience] = _view(state, audience)
    view: Battle = state.memo["view", audience]
    return view


def reveals(before: Battle, after: Battle) -> bool:
    """Whether the second of two views shows anything that the first did not."""
    return bool(
        after.creatures.keys() - before.creatures.keys()
        or after.bodies.keys() - before.bodies.keys()
        or any(
            ship.id not in before.ships or ship.design != before.ships[ship.id].design
            for ship in after.ships.values()
        )
    )


def _view(state: Battle, audience: frozenset[str]) -> Battle:
    senses = [sight(state, side) for side in state.sides if side in audience]
    if not senses:
        return Battle({}, options=state.options)
    ships, creatures = list(state.ships.values()), list(state.creatures.values())
    bodies = list(state.bodies.values())
    for sense in senses:
        ships, creatures = list(filter(sense.sees, ships)), list(filter(sense.sees, creatures))
        bodies = list(filter(sense.sees, bodies))
    shown = {piece.id for piece in ships} | {piece.id for piece in creatures}
    facts = _facts(state, senses, shown)
    known = {(fact.about, fact.what) for fact in facts}
    sides = audience | {piece.side for piece in ships} | {piece.side for piece in creatures}
    nameable = shown | sides
    own = audience if len(audience) == 1 else frozenset()
    open_numbers = state.options.open_numbers
    order = tuple(_turn(turn) for turn in state.order if turn.id in shown)
    round_number, turn = _latest_turn(state, shown)
    return Battle(
        sides={
            side.id: Side(side.id, side.name, facts if side.id in audience else ())
            for side in state.sides.values()
            if side.id in sides
        },
        ships={ship.id: _ship(ship, senses, known, nameable) for ship in ships},
        creatures={
            c.id: _creature(c, nameable) if open_numbers or c.side in own
            else _stranger(c, known, nameable)
            for c in creatures
        },
        bodies={body.id: body for body in bodies},
        options=state.options,
        order=order,
        round=round_number,
        turn=turn,
    )  # fmt: skip


def _turn(turn: Turn) -> Turn:
    return Turn(turn.id, turn.initiative, 0)


def _latest_turn(state: Battle, shown: Container[str]) -> tuple[int, str]:
    """While something unseen acts, the turn before it seems to linger, so that no gap shows."""
    ids = [turn.id for turn in state.order]
    if state.turn in ids:
        now = ids.index(state.turn)
        for back in range(now, now - len(ids) if state.round > 1 else -1, -1):
            if ids[back] in shown:
                return state.round - (back < 0), ids[back]
    return state.round, ""


def _facts(state: Battle, senses: list[Sight], shown: Container[str]) -> tuple[Fact, ...]:
    facts = []
    for fact in state.sides[senses[0].side].facts:
        about = fact.about.partition(".")[0]
        if about in shown and all((fact.about, fact.what) in sense.facts for sense in senses):
            facts.append(fact if fact.what == "hp" else replace(fact, value=number(state, fact)))
    return tuple(facts)


def number(state: Battle, fact: Fact) -> int:
    """What the number that a fact is about stands at now."""
    target = targets.find(state, fact.about)
    if fact.what != "speed":
        return target.ac if fact.what == "ac" else target.hp
    piece = target.piece
    return helm.speed(state, piece) if isinstance(piece, Ship) else conditions.speed(piece)


def _effects(
    effects: tuple[Effect, ...], shown: Container[str], veiled: bool
) -> tuple[Effect, ...]:
    found = []
    for effect in effects:
        if effect.against and effect.against not in shown:
            continue
        charm = effect.charm
        if veiled:
            blank = (m if m.change == "ac" else replace(m, amount=Roll()) for m in charm.modifiers)
            charm = replace(charm, modifiers=tuple(blank))
        clock, by = (name if name in shown else "" for name in (effect.clock, effect.by))
        found.append(replace(effect, charm=charm, clock=clock, by=by))
    return tuple(found)


def _ship(
    ship: Ship, senses: list[Sight], known: Container[tuple[str, str]], shown: Container[str]
) -> Ship:
    rooms = frozenset.intersection(*(sense.rooms[ship.id] for sense in senses))
    design, unseen = blank_rooms(ship.design, rooms)
    veiled = not all(sense.knows_all(ship) for sense in senses)
    in_sight = {"", *(station.id for station in design.stations)}
    effects = _effects(tuple(e for e in ship.effects if e.station in in_sight), shown, veiled)
    doors = frozenset((d, edge) for d, edge in ship.open_doors if edge in design.decks[d].doors)
    fate = None if ship.fate == "undecided" else ship.fate
    if not veiled:
        return replace(
            ship,
            design=design,
            parts={key: part for key, part in ship.parts.items() if key in in_sight or key == HULL},
            effects=effects,
            open_doors=doors,
            spokes=tuple(linked for linked in ship.spokes if linked in shown),
            hailing=tuple(other for other in ship.hailing if other in shown),
            fate=fate,
            temperament=ship.temperament if ship.side == senses[0].side else "aggressive",
            hidden=False,
            revealed=False,
            unseen=unseen,
        )
    design = blank_numbers(design, (ship.id, "ac") in known, (ship.id, "speed") in known)
    parts = {HULL: _stand_in(stability.hull_status(ship), STAND_IN_HP)}
    imposed = stability.imposed_by_core(ship)
    for station in design.stations:
        status = stability.own_status(ship, ship.station(station.id))
        shows = status if station.kind == "core" else max(status, imposed)
        parts[station.id] = _stand_in(shows, station.fitting.hp)
    return Ship(
        ship.id, ship.name, ship.side, design, parts, charges=0,
        x=ship.x, y=ship.y, heading=ship.heading, effects=effects, open_doors=doors,
        jamming=ship.jamming, fate=fate, veiled=True, unseen=unseen,
        hailing=tuple(o for o in ship.hailing if all(o in s.own_ships for s in senses)),
    )  # fmt: skip


def _stand_in(status: stability.Status, most: int) -> Component:
    return Component((most, most // 2, most // 4, 0)[status])


def _creature(c: Creature, shown: Container[str]) -> Creature:
    if not (c.effects or c.hidden or c.revealed) and c.company in shown:
        return c
    company = c.company if c.company in shown else ""
    effects = _effects(c.effects, shown, veiled=False)
    return replace(c, effects=effects, company=company, hidden=False, revealed=False)


def _stranger(c: Creature, known: Container[tuple[str, str]], shown: Container[str]) -> Creature:
    sheet = _stand_in_sheet(c.sheet, (c.id, "ac") in known, (c.id, "speed") in known)
    return Creature(
        c.id, c.name, c.side, sheet, sheet.hp if c.hp else 0, c.place,
        company=c.company if c.company in shown else "", post=c.post, taken=c.taken,
        grade=c.grade and "standard", character=c.character, dead=c.dead, veiled=True,
        effects=c.effects and _effects(c.effects, shown, veiled=True),
    )  # fmt: skip


@lru_cache(maxsize=2048)
def _stand_in_sheet(sheet: Sheet, ac: bool, speed: bool) -> Sheet:
    blank = Sheet("", sheet.size, portrait=sheet.portrait)
    if ac:
        blank = replace(blank, ac=sheet.ac)
    return replace(blank, speed=sheet.speed, fly=sheet.fly) if speed else blank
