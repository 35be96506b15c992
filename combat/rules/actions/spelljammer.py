"""What the Spelljammer does besides manoeuvres: moving the ship, jamming, and keeping the link."""

import math
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import conditions, odds, rolls, slots
from combat.rules.actions.base import Heading, Preview, ShipAction
from combat.rules.errors import need, require
from combat.rules.fighting import concentration, dying
from combat.rules.moving import sailing
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm, jamming, manoeuvres, posts
from combat.rules.ships.officer_rolls import ACROBATICS, for_the_ship, officers_check
from combat.rules.ships.stability import Status, stations, status_of
from combat.rules.state import Battle, Creature, Ship
from combat.rules.terms import SQUARE_FEET

TURNING_DC, SLOTS_FOR_EXHAUSTION = 15, 2


class Sail(ShipAction, frozen=True, kw_only=True, tag="sail"):
    """Turn to a heading, then move along it. Backing up costs double."""

    label = "Move the ship"
    rule = "movement"
    post = "spelljammer"
    takes = "nothing"
    early = True

    heading: Heading
    feet: Annotated[int, Meta(ge=-100_000, le=100_000)] = 0  # negative is astern

    @classmethod
    def suggested(cls, state: Battle, actor: Creature) -> dict[str, object]:
        ship = state.ship(actor.place.ship)
        left = min(helm.movement_left(state, ship), helm.speed(state, ship, thrust=False))
        clear = min(left, sailing.clear_run(state, ship))
        squares = math.ceil(clear / SQUARE_FEET - 1e-6)  # the last may be a short one, into contact
        return {"heading": ship.heading, "feet": min(left, squares * SQUARE_FEET)}

    @property
    def movement(self) -> int:
        return self.feet if self.feet > 0 else -sailing.ASTERN_COST * self.feet

    def turned(self, state: Battle) -> Ship:
        return replace(self.ship(state), heading=self.heading)

    def turning_check(self, state: Battle) -> D20 | None:
        ship = self.ship(state)
        if self.heading == ship.heading or helm.turns_freely(ship) or not state.round or self.force:
            return None
        actor = state.creature(self.actor)
        d20 = officers_check(actor, ACROBATICS)
        for_the_ship(d20, ship, "check", ability="dex")
        crews = (posts.crew_bonus(state, ship, fins, actor.side) for fins in stations(ship, "fins"))
        d20.add("The Fins’ crew", max(crews))
        return d20

    def check(self, state: Battle) -> None:
        ship, turned = self.ship(state), self.turned(state)
        require(ship.linked, "Restore the link first.")
        require(helm.RAMMED not in ship.done, "A ram ends the ship’s movement.")
        if self.heading == ship.heading:
            need(self.feet, "Choose a new heading, or how far to go.")
        else:
            require(status_of(ship, "fins") < Status.WRECKED, "Wrecked Fins can’t turn the ship.")
            stuck = helm.TURN_FAILED in ship.done and not helm.turns_freely(ship)
            require(not stuck, "The Fins have failed to answer this turn.")
            require(sailing.fits(state, turned), "There is no room to turn that way.")
        left = helm.movement_left(state, ship)
        require(
            self.movement <= left or not state.round,
            f"That takes {self.movement:,} ft, and {left:,} are left.",
        )
        clear = sailing.clear_run(state, turned, backwards=self.feet < 0)
        # The last few feet into contact needn't be a whole square.
        require(abs(self.feet) < clear + SQUARE_FEET - 1e-6, "Something is in the way.")

    def preview(self, state: Battle) -> Preview:
        note = f"{self.movement:,} ft, heading {sailing.COMPASS[self.heading]}"
        note += f", backing {-self.feet:,} ft" * (self.feet < 0)
        if d20 := self.turning_check(state):
            risk = "On a failure the ship can’t turn, this turn."
            return Preview(d20, odds.to_meet(d20, TURNING_DC), note=note, risk=risk)
        return Preview(note=note)

    def resolve(self, play: Play) -> None:
        ship = self.ship(play.state)
        if d20 := self.turning_check(play.state):
            play.log.begin("stability", ship, " struggles to turn", post=self.post)
            answers = rolls.meets(play, d20, TURNING_DC)
            play.log.verdict("Turns" if answers else "No answer", answers)
            manoeuvres.mark(play, ship, helm.TURN_ALLOWED if answers else helm.TURN_FAILED)
            if not answers:
                return
        turned = self.turned(play.state)
        if sailing.bumps(play, turned, self.feet) and not sailing.fits(play.state, turned):
            return
        require(sailing.fits(play.state, turned), "There is no room to turn that way.")
        feet = min(abs(self.feet), sailing.clear_run(play.state, turned, backwards=self.feet < 0))
        moved = sailing.advanced(turned, math.copysign(feet, self.feet))
        play.put(replace(moved, moved=ship.moved + self.movement * bool(play.state.round)))
        way = " backs" if self.feet < 0 else " moves"
        words = f"{way} {round(feet):,} ft, heading" if self.feet else " turns"
        play.log.begin(self.rule, ship, f"{words} {sailing.COMPASS[self.heading]}", post=self.post)


class DrawOnSelf(ShipAction, frozen=True, kw_only=True, tag="draw-on-self"):
    """Take a level of exhaustion, and gain two 1st-level slots."""

    label = "Exhaustion for slots"
    rule = "helm-slots"
    post = "spelljammer"
    takes = "bonus action"
    needs_station = False

    confirm: bool = False  # that this level is to be the last

    def is_fatal(self, state: Battle) -> bool:
        return state.creature(self.actor).exhaustion + 1 >= conditions.FATAL_EXHAUSTION

    def check(self, state: Battle) -> None:
        need(self.confirm or not self.is_fatal(state), "A sixth level kills. Confirm it first.")

    def preview(self, state: Battle) -> Preview:
        level = state.creature(self.actor).exhaustion + 1
        risk = (
            "A sixth level kills."
            if self.is_fatal(state)
            else "Exhaustion gives disadvantage on manoeuvres."
        )
        return Preview(note=f"Exhaustion rises to {level}", risk=risk)

    def resolve(self, play: Play) -> None:
        actor = slots.gained(play.creature(self.actor), 1, SLOTS_FOR_EXHAUSTION)
        actor = dying.with_exhaustion(actor, actor.exhaustion + 1)
        play.put(actor)
        words = f" gains two slots, and exhaustion {actor.exhaustion}"
        play.log.begin(self.rule, actor, words, about=frozenset({actor.side}), post=self.post)
        concentration.let_go(play, actor)


class Jam(ShipAction, frozen=True, kw_only=True, tag="jam"):
    """Start charging the helm. After ten turns the ship leaves the battle."""

    label = "Start jamming"
    rule = "jamming"
    post = "spelljammer"
    takes = "bonus action"

    def check(self, state: Battle) -> None:
        ship = self.ship(state)
        require(ship.linked, "Restore the link first.")
        require(ship.jamming is None, f"Charging: {ship.jamming} of {jamming.JAMMING_TURNS}.")
        require(jamming.can_jam(ship), "It needs an unwrecked Helm and Core.")

    def resolve(self, play: Play) -> None:
        ship = self.ship(play.state)
        play.put(replace(ship, jamming=0))
        play.log.begin(self.rule, ship, " starts charging for jamming speed", post=self.post)


class StopJamming(ShipAction, frozen=True, kw_only=True, tag="stop-jamming"):
    """Let the helm's charge go, and stay in the fight."""

    label = "Stop jamming"
    rule = "jamming"
    post = "spelljammer"
    takes = "nothing"

    def check(self, state: Battle) -> None:
        require(self.ship(state).jamming is not None, "The helm isn’t charging.")

    def resolve(self, play: Play) -> None:
        ship = self.ship(play.state)
        play.put(replace(ship, jamming=None))
        play.log.begin(self.rule, ship, " stops charging for jamming speed", post=self.post)


class RestoreLink(ShipAction, frozen=True, kw_only=True, tag="restore-link"):
    """Concentrate on the helm again. That ends any spell that you concentrate on."""

    label = "Restore the link"
    rule = "helm-link"
    post = "spelljammer"
    takes = "bonus action"
    needs_station = False
    early = True

    def check(self, state: Battle) -> None:
        require(not self.ship(state).linked, "The link holds.")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.log.begin(self.rule, actor, " restores the link", post=self.post)
        concentration.drop_spell(play, actor)
        play.put(replace(self.ship(play.state), linked=True))
