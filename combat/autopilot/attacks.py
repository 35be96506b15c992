"""Which of its own attacks and spells a creature uses, and on whom."""

import itertools
from collections.abc import Iterator

from combat.autopilot import worth
from combat.autopilot.watch import Watch
from combat.rules import economy, targets
from combat.rules.actions.powers import Use
from combat.rules.fighting import powers, templates
from combat.rules.fighting.blows import Blow
from combat.rules.sheets import Power
from combat.rules.state import Creature, Place
from combat.rules.targets import Target

SAVE_FAILS = 0.6  # a guess, for a roll against numbers that may be unknown
FRIENDLY_FIRE, SCRATCH = 2, 4
CONDITION, SLOT_LEVEL, TRIFLE = 8, 4, 0.25  # in hit points
# For one choice. Laying an area out finds the cover of each thing within it.
MOST_AREAS, MOST_CAUGHT = 6, 150


def arsenal(creature: Creature) -> list[Power]:
    """The harmful powers that it has the time for. Those that take nothing are the GM's to use."""
    time = {
        "attack": economy.attacks_left(creature),
        "action": not creature.spent.action,
        "bonus action": not creature.spent.bonus_action,
    }
    return [
        power
        for power in creature.sheet.powers
        if time.get(power.takes)
        and (power.damage or (power.save and power.charm))
        and power.name not in creature.recharging
    ]


def extent(power: Power) -> int:
    """The farthest that it could touch anything."""
    return powers.farthest(power) + (power.area.feet if power.area else 0)


def best_use(watch: Watch, creature: Creature, marks: list[Target]) -> Use | None:
    options = sorted(_options(watch, creature, marks), key=lambda option: -option[0])
    return next((use for gain, use in options if gain > TRIFLE and watch.allows(use)), None)


def _options(watch: Watch, creature: Creature, marks: list[Target]) -> Iterator[tuple[float, Use]]:
    view = watch.view
    here = targets.of(view, creature)
    spans = [(mark, targets.distance(view, here, mark)) for mark in marks]
    areas = []
    for power in arsenal(creature):
        near = (m for m, feet in spans if feet <= extent(power) and _dents(creature, power, m))
        for mark in near:
            if power.area:
                use = Use(actor=creature.id, power=power.name, at=_aiming_point(power, here, mark))
                areas.append((_net(creature, power, _of_save(creature, power, mark)), power, use))
            else:
                use = Use(actor=creature.id, power=power.name, targets=(mark.id,))
                yield _net(creature, power, _of_one(watch, creature, power, mark)), use
    legal = (area for area in sorted(areas, key=lambda area: -area[0]) if watch.allows(area[2]))
    weighed = 0
    for _, power, use in itertools.islice(legal, MOST_AREAS):
        caught = [target for target, _ in use.caught(view)]
        yield _net(creature, power, _of_area(creature, power, caught)), use
        if (weighed := weighed + len(caught)) > MOST_CAUGHT:
            return


def _net(user: Creature, power: Power, gain: float) -> float:
    """For the whole action, less the worth of its slot."""
    times = economy.attacks_left(user) if power.takes == "attack" else 1
    return times * gain - SLOT_LEVEL * power.slot


def _dents(user: Creature, power: Power, mark: Target) -> bool:
    """Nobody hacks at a hull with a cutlass."""
    return not mark.is_hull or _of_save(user, power, mark) >= SCRATCH


def _aiming_point(power: Power, here: Target, mark: Target) -> Place:
    if templates.surrounds_user(power) and here.creature:
        return here.creature.place
    if mark.creature:
        return mark.creature.place
    x, y = targets.nearest_points(here, mark)[1]
    return Place("", 0, round(x), round(y))


def _of_one(watch: Watch, creature: Creature, power: Power, mark: Target) -> float:
    if power.to_hit is None:
        return _of_save(creature, power, mark)
    return worth.of_attack(powers.attack_with(watch.view, creature, power, mark))


def _of_area(user: Creature, power: Power, caught: list[Target]) -> float:
    return sum(
        _of_save(user, power, target)
        * (-FRIENDLY_FIRE if target.piece.side == user.side else 1)
        * (0.3 if target.station else 1)
        for target in caught
    )


def _of_save(user: Creature, power: Power, target: Target) -> float:
    through = worth.mean_through(power.damage, Blow({}, siege=user.sheet.siege), target)
    fails = SAVE_FAILS if power.save else 1
    share = fails + (1 - fails) / 2 if power.save and power.save.half else fails
    hampers = CONDITION * fails if power.charm and target.creature else 0
    return worth.of_damage(through * share, target) + hampers
