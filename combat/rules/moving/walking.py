"""Moving a creature along its route, and what that sets off."""

import math

from msgspec.structs import replace

from combat.rules import conditions, economy, effects, rolls, targets
from combat.rules.fighting import attacks, powers, reactions
from combat.rules.geometry.cover import Cover
from combat.rules.geometry.space import Point
from combat.rules.lookouts import span
from combat.rules.moving import muster
from combat.rules.moving.routes import Leg, Route, held_by
from combat.rules.play import Play
from combat.rules.sheets import Power
from combat.rules.ships import posts
from combat.rules.state import Battle, Creature, Effect, Place
from combat.rules.terms import SQUARE_FEET

LONGEST_REACH = 60


def follow(play: Play, creature: Creature, route: Route, free: bool) -> None:
    """Walk a route. A `free` move costs nothing and provokes nobody."""
    start = behind = creature.place
    watchers = [] if free or not route else _watchers(play.state, creature, route[-1].feet)
    dragged = held_by(play.state, creature)
    watchers = [enemy for enemy in watchers if enemy not in dragged]  # they are never left behind
    circles = [(enemy, *_circle(play.state, enemy, creature)) for enemy in watchers]
    taken: list[Leg] = []
    for leg in route:
        here = targets.of(play.state, play.creature(creature)).centre if watchers else (0, 0)
        for enemy in [e for e, centre, radius in circles if math.dist(centre, here) <= radius]:
            _opportunity(play, play.creature(enemy), play.creature(creature), leg.place)
        creature = play.creature(creature)
        if watchers and not conditions.speed(creature):
            break
        play.put(replace(creature, place=leg.place))
        behind = creature.place
        if leg.door:
            ship = play.ship(leg.place.ship)
            play.put(replace(ship, open_doors=ship.open_doors | {leg.door}))
        taken.append(leg)
    if taken and not free:
        creature, last = play.creature(creature), taken[-1]
        spent = replace(
            creature.spent, feet=creature.spent.feet + last.feet, diagonals=last.diagonals
        )
        play.put(replace(creature, spent=spent))
    arrive(play, creature, start)
    for held in dragged if taken else ():
        _drag(play, play.creature(held), play.creature(creature), behind)


def set_down(play: Play, creature: Creature, place: Place) -> None:
    """Move a creature without its walking there: by a shove, an order or the GM."""
    creature = play.creature(creature)
    play.put(replace(creature, place=place))
    arrive(play, creature, creature.place)


def arrive(play: Play, creature: Creature, start: Place) -> None:
    creature = play.creature(creature)
    if creature.place.ship != start.ship:
        play.log.look(play.state)
        if creature.place.ship:
            play.log.begin(
                "boarding", creature, " boards ", play.ship(creature.place.ship), about=[creature]
            )
        else:
            play.log.begin("boarding", creature, " goes over the side")
    if creature.grade and (station := posts.station_for(play.state, creature)) != creature.station:
        play.put(replace(creature, station=station))


def mind_holds(play: Play) -> None:
    """End each grapple whose two creatures have been parted, however that came about."""
    for held in [creature for creature in play.state.creatures.values() if creature.effects]:
        for hold in held.effects:
            if (
                hold.by
                and "grappled" in hold.charm.conditions
                and _is_parted(play.state, held, hold)
            ):
                rolls.use_up(play, held, hold)


def _is_parted(state: Battle, held: Creature, hold: Effect) -> bool:
    holder = state.creatures.get(hold.by)
    return not holder or targets.between(state, holder, held) > max(
        hold.feet, powers.reach_of(holder)
    )


def break_hold(play: Play, held: Creature, grappler: str) -> None:
    play.end_effects(held, lambda e: e.by == grappler and "grappled" in e.charm.conditions)


def _drag(play: Play, held: Creature, holder: Creature, behind: Place) -> None:
    """Bring someone along to the square that their holder has just left, or as near as they fit."""
    on_foot = behind.ship and behind.ship == holder.place.ship
    set_down(play, held, muster.place_near(play.state, held, behind if on_foot else holder.place))


def _watchers(state: Battle, mover: Creature, feet: int) -> list[Creature]:
    """The enemies that could make an opportunity attack, should the mover leave their reach."""
    if mover.hidden or effects.find(mover, "disengaged"):
        return []
    return [
        enemy
        for enemy in reactions.enemies_near(state, mover, feet + LONGEST_REACH)
        if reactions.can_react(enemy)
        and conditions.can_see(enemy, mover)
        and (power := _melee(enemy))
        and targets.between(state, enemy, mover) <= feet + power.reach
    ]


def _circle(state: Battle, enemy: Creature, mover: Creature) -> tuple[Point, float]:
    """Outside it, a mover's centre is surely beyond an enemy's reach, even along a diagonal."""
    reach = (powers.reach_of(enemy) + SQUARE_FEET) * math.sqrt(2)
    return targets.of(state, enemy).centre, reach + span(enemy) + span(mover)


def _melee(creature: Creature) -> Power | None:
    melee = [p for p in creature.sheet.powers if p.reach and p.to_hit is not None]
    usable = [p for p in melee if p.takes == "attack" and p.name not in creature.recharging]
    return max(usable, key=powers.mean_damage, default=None)


def _opportunity(play: Play, enemy: Creature, mover: Creature, to: Place) -> None:
    state, power = play.state, _melee(enemy)
    if not power or not reactions.can_react(enemy) or not mover.hp:
        return
    feet = targets.between(state, enemy, mover)
    if not feet <= power.reach < targets.between(state, enemy, replace(mover, place=to)):
        return
    target = targets.of(state, mover)
    attack = powers.attack_with(state, enemy, power, target)
    if attack.shelter.cover is Cover.TOTAL or mover.id in conditions.sources(enemy, "charmed"):
        return
    play.log.look(state)
    if play.reacts(
        enemy, "fifth-edition", f"Attack: {power.name}", mover, " is leaving ", enemy, "’s reach."
    ):
        play.put(economy.spend(enemy, "reaction"))
        hit, _ = attacks.make(play, attack, "fifth-edition", "opportunity attack")
        if hit:
            powers.after_hit(play, attack, power)
