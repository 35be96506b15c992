"""Ways to change the sample battle that its party can't know of."""

from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.content.ships import STOCK
from combat.rules.geometry.decks import layout
from combat.rules.modifiers import Charm
from combat.rules.moving import muster
from combat.rules.ships.design import Label
from combat.rules.state import Body, Effect, Place, Side, Turn

PARTY = frozenset({"party"})


def ship_numbers(state, rng):
    ship = state.ships["grudge"]
    hull = replace(
        ship.design.hull, ac=rng.randint(5, 25), speed=rng.randint(5, 90),
        tonnage=rng.randint(1, 99), threshold=rng.randint(0, 20), hp=rng.randint(900, 999),
    )  # fmt: skip
    ship = replace(ship, design=replace(ship.design, hull=hull, blurb="A secret", capacity=99))
    ship = ship.with_part("hull", hp=rng.randint(500, 900), temporary=rng.randint(0, 9))
    for station in ship.design.stations:
        most = station.fitting.hp
        ship = ship.with_part(station.id, hp=rng.randint(most // 2 + 1, most), readied=1)
    secrets = {key: rng.randint(0, 20) for key in ("charges", "fish", "reserve", "moved")}
    return state.having(replace(ship, temperament="fleeing", spokes=(), **secrets))


def creature_numbers(state, rng):
    pirates = [c for c in state.creatures.values() if c.side == "pirates"]
    scores = tuple(rng.randint(3, 20) for _ in range(6))
    sheet = {"ac": rng.randint(5, 25), "hp": 80, "scores": scores, "speed": 45, "powers": ()}
    return state.having(
        *(
            replace(
                c, sheet=replace(c.sheet, **sheet), hp=rng.randint(1, 80), slots=(9,), temporary=3
            )
            for c in pirates
        )
    )


def below_deck(state, rng):
    ship = state.ships["grudge"]
    *upper, lowest = ship.design.decks
    lowest = replace(lowest, rows=tuple(row.replace("c", ".") for row in lowest.rows))
    lowest = replace(lowest, labels=(Label("Treasure", 5, 2),), slits=())
    ship = replace(ship, design=replace(ship.design, decks=(*upper, lowest)))
    spot = len(upper), *rng.choice(sorted(layout(ship.design).decks[-1].squares))
    captive = muster.enlist("captive", CREATURES["void-eel"], "pirates", "grudge")
    return state.having(ship, replace(captive, place=Place("grudge", *spot)))


def _taking_turns(state, key, rng):
    if not state.round:
        return state
    order = (*state.order, Turn(key, rng.randint(-5, 30), 0))
    return replace(state, order=tuple(sorted(order, key=lambda turn: -turn.initiative)))


def _lurking(state):
    return replace(state, sides=state.sides | {"lurkers": Side("lurkers", "Lurkers")})


def a_stowaway(state, rng):
    """Hidden on the party's own deck, where it could be in anyone's way."""
    square = rng.choice(sorted(layout(state.ships["heron"].design).decks[0].squares))
    lurker = muster.enlist("stowaway", muster.CREW, "lurkers")
    lurker = replace(lurker, place=Place("heron", 0, *square), hidden=True)
    lurker = replace(lurker, effects=(Effect(Charm("Hungry"), id="hungry"),))
    return _taking_turns(_lurking(state).having(lurker), lurker.id, rng)


def a_far_monster(state, rng):
    eel = muster.enlist("eel", CREATURES["void-eel"], "lurkers")
    eel = replace(eel, place=Place("", 0, rng.randint(11_000, 20_000), 0))
    return _taking_turns(_lurking(state).having(eel), eel.id, rng)


def a_hidden_ship(state, rng):
    ship = muster.launch(STOCK["wren"], "ambush", "Ambush", "lurkers")
    ship = replace(ship, x=rng.randint(200, 400), y=300, hidden=True)
    crew = muster.stand_ins(ship, [], iter(f"ambush{n}" for n in range(9)).__next__)
    return _taking_turns(muster.embark(_lurking(state), ship, crew), ship.id, rng)


def a_hidden_rock(state, rng):
    return replace(state, bodies={"rock": Body("rock", "Rock", -400, rng.randint(0, 99), 30, True)})


SECRETS = (
    ship_numbers, creature_numbers, below_deck, a_stowaway, a_far_monster, a_hidden_ship,
    a_hidden_rock,
)  # fmt: skip


def with_secrets(state, rng):
    for secret in rng.sample(SECRETS, rng.randint(1, len(SECRETS))):
        state = secret(state, rng)
    return state
