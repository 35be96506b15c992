"""The opportunity attacks that a move would draw, as far as the mover's side can tell."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.rules import conditions, effects, targets
from combat.rules.fighting import powers, reactions
from combat.rules.fighting.shelter import shelter
from combat.rules.geometry.cover import Cover
from combat.rules.moving.routes import Route
from combat.rules.moving.walking import LONGEST_REACH
from combat.rules.state import Battle, Creature

USUAL_BLOW, HITS = 8.0, 0.6  # guesses, for an enemy whose sheet is unknown
BEARABLE = 0.1  # the share of its hit points that a creature will risk, to get somewhere


def in_melee(view: Battle, creature: Creature) -> bool:
    enemies = reactions.enemies_near(view, creature, LONGEST_REACH)
    return any(_reaches(view, enemy, creature) for enemy in enemies)


def provoked(view: Battle, mover: Creature, route: Route) -> Iterator[tuple[int, Creature]]:
    """Each enemy that would strike, after the number of legs that the mover has gone by then."""
    if not route or mover.hidden or effects.find(mover, "disengaged"):
        return
    feet = route[-1].feet
    ready = [
        enemy
        for enemy in reactions.enemies_near(view, mover, feet + LONGEST_REACH)
        if reactions.can_react(enemy)
        and conditions.can_see(enemy, mover)
        and targets.between(view, enemy, mover) <= feet + powers.reach_of(enemy)
    ]
    for gone, leg in enumerate(route if ready else ()):
        moved = replace(mover, place=leg.place)
        for enemy in [enemy for enemy in ready if _reaches(view, enemy, mover)]:
            if targets.between(view, enemy, moved) > powers.reach_of(enemy):
                ready.remove(enemy)
                yield gone, enemy
        mover = moved


def bearable(view: Battle, mover: Creature, route: Route, share: float = BEARABLE) -> Route:
    """As much of a route as should cost no more than a share of the mover's hit points."""
    spare = share * mover.hp
    for gone, enemy in provoked(view, mover, route):
        spare -= HITS * _blow(enemy)
        if spare < 0:
            return route[:gone]
    return route


def _blow(enemy: Creature) -> float:
    melee = (powers.mean_damage(power) for power in enemy.sheet.powers if power.reach)
    return USUAL_BLOW if enemy.veiled else max(melee, default=0)


def _reaches(view: Battle, enemy: Creature, mover: Creature) -> bool:
    if targets.between(view, enemy, mover) > powers.reach_of(enemy):
        return False
    ends = targets.of(view, enemy), targets.of(view, mover)
    return shelter(view, *ends, ranged=False).cover is not Cover.TOTAL
