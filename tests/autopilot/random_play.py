"""Random legal play: any action at all, with inputs drawn by lot until the rules accept them."""

from functools import cache
from typing import get_args, get_origin

import msgspec

from combat.content.creatures import CREATURES
from combat.content.ships import STOCK
from combat.rules import engine
from combat.rules.actions import ACTIONS, parse
from combat.rules.actions.base import Deed, ShipAction
from combat.rules.actions.gm_numbers import Number
from combat.rules.contacts import parts_of
from combat.rules.errors import Refusal
from combat.rules.geometry.decks import layout
from combat.rules.modifiers import Change, Charm, Modifier, Trigger
from combat.rules.questions import Answer
from combat.rules.ships import charges, posts
from combat.rules.state import Options, Place, Temperament
from combat.rules.targets import centre
from combat.rules.terms import CONDITIONS, POSTS, Roll

DEEDS = [kind for kind in ACTIONS.values() if issubclass(kind, Deed)]
RULINGS = [kind for kind in ACTIONS.values() if kind not in DEEDS]
POWERS = [power for sheet in CREATURES.values() for power in sheet.powers]
TRIES = 12
fields_of = cache(msgspec.structs.fields)


def any_place(rng, view, near=None):
    """A square of some ship, or a point in space: mostly close to a creature, if one is given."""
    if near and rng.random() < 0.7:
        at, step = near.place, 1 if near.place.ship else 10
        x, y = (value + step * rng.randint(-4, 4) for value in (at.x, at.y))
        return Place(at.ship, at.deck, x, y)
    ship = rng.choice([*view.ships.values(), None])
    if ship and rng.random() < 0.8:
        deck = rng.randrange(len(ship.design.decks))
        return Place(ship.id, deck, *rng.choice(sorted(layout(ship.design).decks[deck].squares)))
    x, y = centre(ship) if ship else (0, 0)
    return Place("", 0, round(x) + rng.randint(-90, 90), round(y) + rng.randint(-90, 90))


def any_charm(rng):
    amount = Roll(rng.choice((0, 0, 1)), 4, rng.randint(-3, 10))
    modifier = Modifier(rng.choice(get_args(Change)), rng.choice(get_args(Trigger)), amount)
    conditions = tuple(rng.sample(CONDITIONS, rng.randint(0, 1)))
    once, concentration = rng.random() < 0.3, rng.random() < 0.3
    return Charm("Whim", (modifier,), conditions, rng.randint(0, 3), once, concentration)


def any_options(rng):
    return Options(*(rng.random() < 0.5 for _ in fields_of(Options)))


def any_target(rng, view):
    piece = rng.choice([*view.ships.values(), *view.creatures.values()])
    return rng.choice(parts_of(view, piece)[: rng.choice((1, 99))]).id


def _inputs(rng, view, kind, actor):
    """For each input that an action's own `choices` may not cover, a way to make one up."""
    pick, ship = rng.choice, view.ships.get(actor.place.ship) if actor else None
    pieces = [*view.ships.values(), *view.creatures.values()]
    stations = [s.id for s in ship.design.stations] if ship else []
    aboard = view.aboard(ship) if ship else []
    keys = [e.id for piece in pieces for e in piece.effects]
    return {
        "target": lambda: any_target(rng, view),
        "targets": lambda: [pick([*pieces, *view.bodies.values()]).id for _ in range(pick((1, 2)))],
        "to": lambda: any_place(rng, view, actor),
        "at": lambda: any_place(rng, view, actor),
        "heading": lambda: rng.randrange(8),
        "feet": lambda: pick((-10, 0, 5, 10, 20, 30, 40, 100)),
        "edge": lambda: pick(ship.design.decks[actor.place.deck].doors if ship else ()),
        "orders": lambda: {pick(aboard).id: pick(stations) for _ in range(2)},
        "pay": lambda: pick(
            ["", "", "", pick([*charges.payers(view, ship, actor)] if ship else ())]
        ),
        "fish": lambda: rng.randint(0, 2),
        "power": lambda: pick(POWERS),
        "effect": lambda: pick(keys) if kind.slug() == "end-effect" else any_charm(rng),
        "amount": lambda: Roll(1, 6),
        "learn": lambda: pick(("", "dimensions", "movement", "durability")),
        "sheet": lambda: pick([*CREATURES.values()]),
        "design": lambda: pick([*STOCK.values()][:5]),
        "side": lambda: pick([*view.sides]),
        "post": lambda: pick((*POSTS, None)),
        "count": lambda: rng.randint(1, 2),
        "advantage": lambda: rng.randint(-2, 2),
        "cover": lambda: rng.randint(0, 3),
        "number": lambda: pick(get_args(Number)),
        "value": lambda: pick((0, 1, 3, 12, 40)),
        "level": lambda: rng.randint(0, 3),
        "fate": lambda: pick(("fights on", "surrenders", "flees", "breaks up")),
        "show": lambda: pick(("hidden", "in sight", "revealed")),
        "temperament": lambda: pick(get_args(Temperament)),
        "initiative": lambda: rng.randint(0, 25),
        "options": lambda: any_options(rng),
    }


def any_action(rng, view, kind, actor=None):
    """An action of this kind as a form might send it, or None if there is nothing to aim it at."""
    fields = {"op": kind.slug()} | ({"actor": actor.id} if actor else {})
    try:
        choices = kind.choices(view, actor) if actor else {}
        inputs = _inputs(rng, view, kind, actor)
        for field in fields_of(kind):
            if offered := [*choices.get(field.name, ())]:
                many = get_origin((*get_args(field.type), None)[0]) is tuple
                some = rng.sample(offered, min(len(offered), rng.randint(1, 2)))
                fields[field.name] = some if many else rng.choice((offered[0], some[0]))
            elif field.name in inputs and (field.required or rng.random() < 0.8):
                fields[field.name] = _or_none(inputs[field.name])
            elif field.type is bool and field.name != "force":
                fields[field.name] = rng.random() < 0.25
        return parse(msgspec.to_builtins(fields))
    except Refusal:
        return None


def _or_none(make):
    try:
        return make()
    except IndexError:  # a lot drawn from nothing, such as a door on a deck that has none
        return None


def any_deed(rng, view, actor):
    """Something legal for a creature to do, if a few tries find it. Officers favour their posts."""
    post = posts.post_of(view, actor)
    own = [kind for kind in DEEDS if issubclass(kind, ShipAction) and kind.post == post]
    plain = [kind for kind in DEEDS if not issubclass(kind, ShipAction)]
    for _ in range(TRIES):
        kinds = own if own and actor.place.ship and rng.random() < 0.7 else plain
        action = any_action(rng, view, rng.choice(kinds), actor)
        if action and not engine.why_not(view, action):
            return action
    return None


def at_random(rng):
    """A player of whole turns: each officer and monster does a few things, as do some crew."""

    def play(look, crew):
        company = [c for c in look().creatures.values() if c.id in crew]
        actors = [c.id for c in company if c.post or not c.grade or rng.random() < 0.15]
        for key in rng.sample(actors * 3, 3 * len(actors)):
            view = look()
            if key in view.creatures and (deed := any_deed(rng, view, view.creature(key))):
                yield deed

    return play


def any_answer(rng, question):
    if rng.random() < 0.3:
        return Answer()
    faces = tuple(rng.randint(1, sides) for sides in question.dice)
    return Answer(faces, rng.choice([*question.choices] or [""]))
