"""Grappling, shoving, and getting free."""

import math
from typing import ClassVar

from combat.rules import conditions, odds, rolls, targets
from combat.rules.actions.base import Choices, Deed, Id, Preview
from combat.rules.contacts import neighbours
from combat.rules.errors import require
from combat.rules.fighting import attacks, powers
from combat.rules.fighting.shelter import shelter
from combat.rules.geometry import paths, space
from combat.rules.geometry.cover import Cover
from combat.rules.geometry.decks import layout
from combat.rules.modifiers import Charm, Trigger
from combat.rules.moving import routes, sailing, walking
from combat.rules.names import shown_name
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.state import Battle, Creature, Effect, Place
from combat.rules.terms import SIZES, SQUARE_FEET

GRAPPLED = Charm("Grappled", conditions=("grappled",))


def strength(creature: Creature) -> D20:
    return rolls.check(creature, ("str",), ("athletics",), "contest")


def wriggling(creature: Creature, contested: bool = True) -> D20:
    on: tuple[Trigger, ...] = ("contest",) if contested else ()
    strong = rolls.check(creature, ("str",), ("athletics",), *on)
    nimble = rolls.check(creature, ("dex",), ("acrobatics",), *on)
    return max(strong, nimble, key=lambda d20: d20.flat)


class Wrestle(Deed, frozen=True, kw_only=True):
    takes = "attack"
    verb: ClassVar[str]

    target: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        near = neighbours(state, actor, powers.reach_of(actor))
        return {"target": {c.id: shown_name(state, c) for c in near}}

    def check(self, state: Battle) -> None:
        actor, target = state.creature(self.actor), state.creature(self.target)
        require(target.id != actor.id and not target.dead, "Choose another, who is alive.")
        in_routine = actor.sheet.multiattack and actor.spent.attacks
        require(not in_routine, f"That is no part of {actor.name}’s multiattack.")
        here, there = targets.of(state, actor), targets.of(state, target)
        near = targets.distance(state, here, there) <= powers.reach_of(actor)
        clear = near and shelter(state, here, there, ranged=False).cover is not Cover.TOTAL
        require(clear, f"{target.name} is out of reach.")
        bigger = SIZES.index(target.sheet.size) - SIZES.index(actor.sheet.size)
        require(bigger <= 1, f"{target.name} is too big.")
        attacks.check_not_charmed(actor, there)

    def contestants(self, state: Battle) -> tuple[D20, D20]:
        target = state.creature(self.target)
        theirs = wriggling(target)
        theirs.label, theirs.fails = "Resists", "" if conditions.able(target) else "Can’t resist"
        return strength(state.creature(self.actor)), theirs

    def preview(self, state: Battle) -> Preview:
        ours, theirs = self.contestants(state)
        return Preview(ours, odds.to_win(ours, theirs), not state.creature(self.target).veiled)

    def wins(self, play: Play) -> bool:
        actor = attacks.reveal(play, play.creature(self.actor))
        play.log.begin(
            self.rule, actor, f" {self.verb} ", play.creature(self.target), post=actor.post
        )
        return rolls.contest(play, *self.contestants(play.state)) > 0


class Grapple(Wrestle, frozen=True, kw_only=True, tag="grapple"):
    """Hold a creature still. You can drag it: at half speed, unless it is two sizes smaller."""

    label = "Grapple"
    verb = "grapples"

    def resolve(self, play: Play) -> None:
        if self.wins(play):
            powers.lay_charm(play, play.creature(self.actor), play.creature(self.target), GRAPPLED)


class Shove(Wrestle, frozen=True, kw_only=True, tag="shove"):
    """Knock a creature prone, or push it 5 ft: over the side, if it stands at the rail."""

    label = "Shove"
    verb = "shoves"

    push: bool = False

    def resolve(self, play: Play) -> None:
        if not self.wins(play):
            return
        actor, target = play.creature(self.actor), play.creature(self.target)
        if not self.push:
            powers.lay_charm(play, None, target, conditions.PRONE.charm)
        elif place := _pushed(play.state, actor, target):
            walking.set_down(play, target, place)
        else:
            play.log.row("Result", target, " has nowhere to go")


class Escape(Deed, frozen=True, kw_only=True, tag="escape"):
    """Break out of a grapple: against its escape DC or, if it has none, in a contest."""

    label = "Escape"

    hold: Id = ""  # an effect's id; none is the first that took hold

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        holds = {}
        for effect in filter(conditions.is_hold, actor.effects):
            holder = state.creatures.get(effect.by)
            holds[effect.id] = effect.charm.name + (
                f" ({shown_name(state, holder)})" if holder else ""
            )
        return {"hold": holds}

    def chosen(self, state: Battle) -> Effect:
        holds = [e for e in state.creature(self.actor).effects if conditions.is_hold(e)]
        require(holds, "Nobody has a hold of you.")
        holds = [effect for effect in holds if self.hold in ("", effect.id)]
        require(holds, "That hold has ended.")
        return holds[0]

    def check(self, state: Battle) -> None:
        self.chosen(state)

    def preview(self, state: Battle) -> Preview:
        actor, hold = state.creature(self.actor), self.chosen(state)
        if dc := hold.charm.escape_dc:
            ours = wriggling(actor, contested=False)
            return Preview(ours, odds.to_meet(ours, dc), note=f"DC {dc}")
        ours, holder = wriggling(actor), state.creature(hold.by)
        return Preview(ours, odds.to_win(ours, strength(holder)), not holder.veiled)

    def resolve(self, play: Play) -> None:
        actor, hold = play.creature(self.actor), self.chosen(play.state)
        against = play.state.creatures.get(hold.by) or hold.charm.name
        play.log.begin(self.rule, actor, " struggles with ", against, post=actor.post)
        if dc := hold.charm.escape_dc:
            free = rolls.meets(play, wriggling(actor, contested=False), dc)
            play.log.verdict("Free" if free else "Still held", free)
        else:
            free = rolls.contest(play, wriggling(actor), strength(play.creature(hold.by))) > 0
        if free:
            play.end_effects(actor, lambda effect: effect == hold)


class LetGo(Deed, frozen=True, kw_only=True, tag="let-go"):
    """Release whoever you are grappling."""

    label = "Let go"
    takes = "nothing"
    any_turn = early = True

    def check(self, state: Battle) -> None:
        require(routes.held_by(state, state.creature(self.actor)), "You aren’t holding anyone.")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        for held in routes.held_by(play.state, actor):
            walking.break_hold(play, held, actor.id)
            play.log.begin(self.rule, actor, " lets go of ", held, post=actor.post)


def _pushed(state: Battle, shover: Creature, target: Creature) -> Place | None:
    start, there = targets.of(state, shover).centre, targets.of(state, target)
    heading = sailing.heading_to(start, there.centre)
    x, y = space.ahead(there.centre, heading, SQUARE_FEET)
    if not (ship := there.ship):
        return Place("", 0, round(x), round(y))
    dx, dy = space.ahead((0, 0), heading - ship.heading, 1)
    here = target.place
    spot = here.deck, here.x + round(dx), here.y + round(dy)
    plan, who = layout(ship.design), routes.walker(state, target, ship)
    if spot[1:] not in plan.decks[here.deck].squares:
        over = (here.x, here.y) in plan.decks[here.deck].rim
        return Place("", 0, math.floor(x + 0.5), math.floor(y + 0.5)) if over else None
    step = paths.take_step(ship.design, here.spot, spot, who)
    free = step and not step.door and paths.can_stop(ship.design, spot, who)
    return Place(ship.id, *spot) if free else None
