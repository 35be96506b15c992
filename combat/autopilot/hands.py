"""Putting the company in order: getting up, manning the posts and tending the fallen."""

from collections.abc import Iterator

from combat.autopilot import course, footwork, risks
from combat.autopilot.watch import Step, Steps, Watch
from combat.rules import conditions
from combat.rules.actions.on_foot import Stand, TakePost
from combat.rules.actions.powers import Use
from combat.rules.actions.tactics import Stabilise
from combat.rules.geometry.decks import layout
from combat.rules.ships import posts
from combat.rules.ships.stability import unwrecked
from combat.rules.ships.stations import STATION_OF
from combat.rules.state import Creature
from combat.rules.terms import POSTS


def get_up(watch: Watch) -> Steps:
    for creature in watch.able_hands():
        if not conditions.standing(creature):
            yield from watch.first("stand", [Stand(actor=creature.id)])


def man_posts(watch: Watch) -> Steps:
    """Officers who have strayed go back, and Superior crew step up. Nobody leaves a melee."""
    for post in POSTS:
        view, ship = watch.view, watch.ship
        if posts.officer(view, ship, post) or not (own := unwrecked(ship, STATION_OF[post])):
            continue
        fit = [
            c
            for c in watch.able_hands()
            if c.place.ship == ship.id
            and (c.post == post or not (c.post or c.taken or posts.why_unfit(c, post)))
            and (posts.station_at(ship, post, c) or not risks.in_melee(view, c))
        ]
        if not fit or (post == "captain" and course.is_boarding(watch)):
            continue
        relief = min(fit, key=lambda c: c.post != post)
        if walk := footwork.to_any(watch, relief, ship, layout(ship.design).beside(own[0])):
            yield Step(f"post {post}", walk)
        yield from watch.first(f"post {post}", [TakePost(actor=relief.id, post=post)])


def muster_gunners(watch: Watch) -> Steps:
    """A ship can have several Gunners, so Superior crew take charge of their own guns."""
    guns = {gun.id for gun in unwrecked(watch.ship, "weapon")}
    for hand in watch.able_hands():
        if hand.grade == "superior" and hand.station in guns and not (hand.post or hand.taken):
            guns.remove(hand.station)
            yield from watch.first("gunners", [TakePost(actor=hand.id, post="gunner")])


def tend_fallen(watch: Watch) -> Steps:
    fallen = [
        c for c in watch.view.creatures.values() if c.side == watch.side and not (c.hp or c.dead)
    ]
    for friend in fallen:
        yield from watch.first(f"tend {friend.id}", _aids(watch, friend))


def _aids(watch: Watch, friend: Creature) -> Iterator[Use | Stabilise]:
    hands = watch.able_hands()
    cures = [(hand, power) for hand in hands for power in hand.sheet.powers if power.healing]
    for hand, power in sorted(cures, key=lambda cure: cure[1].takes != "bonus action"):
        yield Use(actor=hand.id, power=power.name, targets=(friend.id,))
    yield from (Stabilise(actor=hand.id, target=friend.id) for hand in hands if not hand.post)
