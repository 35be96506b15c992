"""The one place that keeps secrets: a battle rebuilt from only what an audience may know.

A view is itself a `Battle`, so previews, refusals and the autopilot run the ordinary rules on
it and can give nothing away.
"""

from collections.abc import Container
from typing import TypeVar

from msgspec.structs import replace

from combat.rules import conditions, targets
from combat.rules.log import Audience
from combat.rules.ships import helm
from combat.rules.sight import Sight, sight
from combat.rules.state import (
    Battle,
    Creature,
    Fact,
    Piece,
    Ship,
    Side,
    Turn,
)
from combat.rules.veils import Lens

P = TypeVar("P", Ship, Creature)


def seen(state: Battle, audience: Audience) -> Battle:
    """The battle as all of the audience's sides know it. The GM's audience is None."""
    if audience is None:
        return state
    if ("view", audience) not in state.memo:
        state.memo["view", audience] = _view(state, audience)
    view: Battle = state.memo["view", audience]
    return view


def seen_after(before: Battle, after: Battle, audience: Audience) -> Battle:
    """As `seen(after)`. Most steps change little, so it starts from the view before if it can."""
    if audience is None or ("view", audience) in after.memo:
        return seen(after, audience)
    lens: Lens | None = before.memo.get(("lens", audience))
    if not lens or _frame(before) != _frame(after):
        return seen(after, audience)
    senses = [sight(after, sense.side) for sense in lens.senses]
    ships, creatures = (
        _changed(before.ships, after.ships),
        _changed(before.creatures, after.creatures),
    )
    pairs: list[tuple[Piece, Piece]] = [*ships, *creatures]
    if senses != lens.senses or any(
        old.side != new.side or sense.sees(old) != sense.sees(new)
        for old, new in pairs
        for sense in senses
    ):
        return seen(after, audience)
    view = seen(before, audience)
    view = view.having(
        *(lens.ship(new) for _, new in ships if new.id in view.ships),
        *(lens.creature(new) for _, new in creatures if new.id in view.creatures),
    )
    if lens.known:
        facts = _facts(after, senses, view.ships.keys() | view.creatures.keys())
        ours = {key: replace(side, facts=facts) for key, side in view.sides.items() if side.facts}
        view = replace(view, sides=view.sides | ours)
    after.memo["lens", audience], after.memo["view", audience] = lens, view
    return view


def _frame(state: Battle) -> object:
    """All of a state but what is true of each ship and creature."""
    pieces = [*state.ships], [*state.creatures], state.bodies
    return pieces, state.sides, state.options, state.order, state.round, state.turn


def _changed(before: dict[str, P], after: dict[str, P]) -> list[tuple[P, P]]:
    pairs = () if before is after else zip(before.values(), after.values(), strict=True)
    return [pair for pair in pairs if pair[0] is not pair[1]]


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
    own = audience if len(audience) == 1 else frozenset()
    lens = Lens(senses, known, shown | sides, sides if state.options.open_numbers else own)
    state.memo["lens", audience] = lens
    order = tuple(_turn(turn) for turn in state.order if turn.id in shown)
    round_number, turn = _latest_turn(state, shown)
    return Battle(
        sides={
            side.id: Side(side.id, side.name, facts if side.id in audience else ())
            for side in state.sides.values()
            if side.id in sides
        },
        ships={ship.id: lens.ship(ship) for ship in ships},
        creatures={creature.id: lens.creature(creature) for creature in creatures},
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
    facts = [f for f in state.sides[senses[0].side].facts if f.about.partition(".")[0] in shown]
    for sense in senses[1:]:
        facts = [fact for fact in facts if (fact.about, fact.what) in sense.facts]
    return tuple(f if f.what == "hp" else replace(f, value=number(state, f)) for f in facts)


def number(state: Battle, fact: Fact) -> int:
    """What the number that a fact is about stands at now."""
    target = targets.find(state, fact.about)
    if fact.what != "speed":
        return target.ac if fact.what == "ac" else target.hp
    piece = target.piece
    return helm.speed(state, piece) if isinstance(piece, Ship) else conditions.speed(piece)
