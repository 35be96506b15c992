"""Fighting in person: on deck, across the rail and in open space."""

import math

from combat.autopilot import attacks, course, footwork, ranges
from combat.autopilot.watch import Step, Steps, Watch
from combat.rules import conditions, targets
from combat.rules.actions.tactics import Dash, Disengage
from combat.rules.actions.wrestling import Escape
from combat.rules.fighting import powers
from combat.rules.state import Creature, Piece, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET

NEAREST_FOES = 2  # that a creature weighs up
MOST_ATTACKS = 20


def fight(watch: Watch) -> Steps:
    """Everyone with time left attacks what they can. Those with no post to keep go after it."""
    boarding, foes = course.is_boarding(watch), watch.foes()
    boarders = [foe.place for foe in foes if watch.ship_id and foe.place.ship == watch.ship_id]
    gap = watch.gap(quarry) if (quarry := watch.quarry) else ranges.FAR_AWAY
    for creature in watch.able_hands():
        if not (arms := attacks.arsenal(creature)):
            continue
        here, has_post = creature.place, creature.post or creature.taken or creature.station
        sallies = (boarding or boarders) and not has_post
        leads = boarding and creature.post == "captain"
        if sallies or leads or not here.ship or here.ship != watch.ship_id:
            yield from _fight(watch, creature, roams=True)
        elif _within(max(map(attacks.extent, arms)), here, boarders, gap, quarry):
            yield from _fight(watch, creature, roams=False)


def _within(feet: int, here: Place, boarders: list[Place], gap: int, quarry: Piece | None) -> bool:
    """A quick and generous test of whether anything could be in reach."""
    squares = feet // SQUARE_FEET + 3
    near = any(abs(p.x - here.x) <= squares and abs(p.y - here.y) <= squares for p in boarders)
    return near or (gap <= feet and (feet > SQUARE_FEET or not isinstance(quarry, Ship)))


def _fight(watch: Watch, creature: Creature, roams: bool) -> Steps:
    key = creature.id
    together = creature.grade and not creature.post  # the crew share one line of a draft
    duty, going = ("crew", "crew") if together else (f"fight {key}", f"advance {key}")
    if not (marks := _marks(watch, creature, roams)):
        return
    if not creature.company and creature.temperament == "fleeing":
        yield from _flee(watch, key, going, marks[0])
        return
    use = attacks.best_use(watch, creature, marks)
    short = _feet_short(watch, creature, marks[0]) if roams else 0
    if short > conditions.movement_left(creature) > 0 and not (use or _could_shoot(creature)):
        yield from watch.first(going, [Dash(actor=key)])
    if roams and (short > 0 or not use):
        yield from _advance(watch, key, going, marks[0], has_target=bool(use))
        use = None
    for _ in range(MOST_ATTACKS):
        creature = watch.view.creature(key)
        if not attacks.arsenal(creature):
            return
        if not (use := use or attacks.best_use(watch, creature, _marks(watch, creature, roams))):
            break
        yield Step(duty, use)
        if watch.view.creature(key).spent == creature.spent:
            return
        use = None
    if roams and not creature.spent.action:
        yield from _hurry(watch, key, going, marks[0])


def _stand_off(creature: Creature) -> int:
    """The distance that it likes to fight from: that of its best attack, or its longest."""
    arms = [p for p in creature.sheet.powers if p.damage and not (p.area or p.slot)]
    if not arms:
        return SQUARE_FEET
    if creature.temperament == "cautious":
        return max(power.range or power.reach for power in arms)
    best = max(arms, key=lambda power: (bool(power.reach), powers.mean_damage(power)))
    return best.reach or best.range


def _feet_short(watch: Watch, creature: Creature, mark: Target) -> int:
    feet = targets.distance(watch.view, targets.of(watch.view, creature), mark)
    return feet - _stand_off(creature)


def _could_shoot(creature: Creature) -> bool:
    return any(power.range or power.area for power in attacks.arsenal(creature))


def _advance(watch: Watch, key: str, duty: str, mark: Target, has_target: bool = False) -> Steps:
    """One that can attack from where it stands risks nothing for a better place."""
    creature = watch.view.creature(key)
    walk = footwork.towards(watch, creature, mark, _stand_off(creature))
    if walk and (not has_target or footwork.is_bearable(watch, walk, share=0)):
        yield Step(duty, walk)


def _hurry(watch: Watch, key: str, duty: str, mark: Target) -> Steps:
    """With nothing in reach, a creature that has run out of movement dashes on."""
    creature = watch.view.creature(key)
    if conditions.sources(creature, "grappled"):
        yield from watch.first(duty, [Escape(actor=key)])
    elif creature.spent.feet and conditions.movement_left(creature) < 2 * SQUARE_FEET:
        yield from watch.first(duty, [Dash(actor=key)])
        yield from _advance(watch, key, duty, mark)


def _flee(watch: Watch, key: str, duty: str, mark: Target) -> Steps:
    if (creature := watch.view.creature(key)).sheet.fly:
        walk = footwork.away(watch, creature, mark)
        risky = walk and not footwork.is_bearable(watch, walk)
        yield from watch.first(duty, [Disengage(actor=key) if risky else Dash(actor=key)])
        if walk := footwork.away(watch, watch.view.creature(key), mark):
            yield Step(duty, walk)


def _marks(watch: Watch, creature: Creature, roams: bool) -> list[Target]:
    """What it might attack, and first what to go after: enemies aboard, then the nearest."""
    view, place = watch.view, creature.place
    foes = watch.foes()
    if aboard := [foe for foe in foes if place.ship and foe.place.ship == place.ship]:
        aboard.sort(key=lambda f: (f.place.deck != place.deck, math.dist(f.place.spot, place.spot)))
        return [targets.of(view, foe) for foe in aboard[:NEAREST_FOES]]
    if not (contacts := watch.contacts()):
        contacts = list(foes[:NEAREST_FOES])
    here = targets.of(view, creature)
    contacts.sort(key=lambda piece: targets.distance(view, here, targets.of(view, piece)))
    marks = [targets.of(view, piece) for piece in contacts[:NEAREST_FOES]]
    if not (roams and marks and isinstance(ship := marks[0].piece, Ship)):
        return marks
    hands = [targets.of(view, foe) for foe in foes if foe.place.ship == ship.id]
    start = here.centre
    hands.sort(key=lambda hand: (not hand.above, math.dist(start, hand.centre)))
    hands = hands[:NEAREST_FOES]
    return marks + hands if _breaks_hulls(creature) else hands + marks


def _breaks_hulls(creature: Creature) -> bool:
    big = creature.sheet.siege or creature.sheet.size == "gargantuan"
    return big and bool(creature.sheet.fly) and creature.temperament != "boarder"
