"""The Spelljammer's manoeuvres that are rolled against a DC."""

from typing import ClassVar

from msgspec.structs import replace

from combat.rules import economy, odds, slots, targets
from combat.rules.actions.base import Choices, Cost, Id, Preview, ShipAction
from combat.rules.contacts import contact_choices
from combat.rules.errors import require
from combat.rules.fighting import attacks
from combat.rules.moving import ramming, sailing
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.sheets import SlotLevel
from combat.rules.ships import helm, manoeuvres
from combat.rules.ships.manoeuvres import Manoeuvre
from combat.rules.state import Battle, Creature, Ship
from combat.rules.view import seen


class HelmAction(ShipAction, frozen=True, kw_only=True):
    """One of the eight manoeuvres. A slot and a charge each give it advantage."""

    post = "spelljammer"
    counts: ClassVar[str] = helm.MANOEUVRED  # as what, under the option that allows one of each

    slot: SlotLevel = 0
    charge: bool = False

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"slot": {"0": "No slot"} | slots.choices(actor)}

    def cost(self, state: Battle) -> Cost:
        free = state.options.free_manoeuvre and self.counts == helm.MANOEUVRED
        return Cost("nothing" if free else self.takes, self.charge, self.slot)

    def check_actor(self, state: Battle) -> None:
        super().check_actor(state)
        ship, actor = self.ship(state), state.creature(self.actor)
        require(ship.linked or not self.needs_station, "Restore the link first.")
        require(self.counts not in ship.done, "The helm has manoeuvred this turn.")
        if self.slot:
            economy.check(actor, "bonus action")
            slots.check(actor, self.slot)

    def boosted(self, d20: D20) -> D20:
        d20.edges |= {"A spell slot": 1} if self.slot else {}
        d20.edges |= {"A charge": 1} if self.charge else {}
        return d20

    def perform(self, play: Play) -> None:
        if self.slot:
            play.put(
                economy.spend(slots.spent(play.creature(self.actor), self.slot), "bonus action")
            )
        both = () if play.state.options.free_manoeuvre else (helm.MANOEUVRED, helm.STUNTED)
        manoeuvres.mark(play, self.ship(play.state), self.counts, *both)
        super().perform(play)


class Fly(HelmAction, frozen=True, kw_only=True):
    rule = "manoeuvres"
    manoeuvre: ClassVar[Manoeuvre]

    def d20(self, state: Battle) -> D20:
        actor = state.creature(self.actor)
        return self.boosted(manoeuvres.manoeuvre_roll(state, self.ship(state), actor))

    def preview(self, state: Battle) -> Preview:
        d20, dc = self.d20(state), self.manoeuvre.dc
        return Preview(d20, odds.to_meet(d20, dc), note=f"DC {dc}", risk=manoeuvres.FAILURE)

    def resolve(self, play: Play) -> None:
        ship = self.ship(play.state)
        play.log.begin(self.rule, ship, f": {self.manoeuvre.name}", post=self.post)
        manoeuvres.attempt(play, ship, self.d20(play.state), self.manoeuvre)


class HoldCourse(Fly, frozen=True, kw_only=True, tag="hold-course"):
    """Fly steadily, at no action, and free the guns to fire."""

    label = "Hold course"
    manoeuvre = manoeuvres.NORMAL_OPERATION
    takes = "nothing"
    needs_station = False

    def preview(self, state: Battle) -> Preview:
        rolled = helm.pilot(state, self.ship(state)) and not state.options.unrolled_course
        return super().preview(state) if rolled else Preview(note="No roll")

    def resolve(self, play: Play) -> None:
        manoeuvres.hold_course(play, self.ship(play.state), self.d20(play.state))


class Offensive(Fly, frozen=True, kw_only=True, tag="offensive"):
    """Attacks from the ship have advantage."""

    label = "Offensive"
    manoeuvre = manoeuvres.OFFENSIVE


class Defensive(Fly, frozen=True, kw_only=True, tag="defensive"):
    """Attacks against the ship have disadvantage."""

    label = "Defensive"
    manoeuvre = manoeuvres.DEFENSIVE


class FullOffence(Fly, frozen=True, kw_only=True, tag="full-offence"):
    """Attacks from the ship deal double damage, but those against it have advantage."""

    label = "Full offence"
    manoeuvre = manoeuvres.FULL_OFFENCE


class FullDefence(Fly, frozen=True, kw_only=True, tag="full-defence"):
    """Attacks against the ship deal half damage, but those from it have disadvantage."""

    label = "Full defence"
    manoeuvre = manoeuvres.FULL_DEFENCE


class Ram(Fly, frozen=True, kw_only=True, tag="ram"):
    """Run straight into a ship or a creature. Both are hurt, and so are those near the impact."""

    label = "Ram"
    rule = "ram"
    manoeuvre = manoeuvres.RAM

    target: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"target": contact_choices(state, actor)} | super().choices(state, actor)

    def run(self, state: Battle) -> ramming.Run:
        return ramming.run_at(state, self.ship(state), targets.find(state, self.target).piece)

    def check(self, state: Battle) -> None:
        attacks.check_not_charmed(state.creature(self.actor), targets.find(state, self.target))
        feet, left = ramming.length(self.run(state)), helm.movement_left(state, self.ship(state))
        require(feet >= ramming.LEAST_RUN, f"A ram needs a run of {ramming.LEAST_RUN} ft.")
        require(feet <= left, f"The run is {feet:,} ft, and the ship has {left:,} left.")

    def preview(self, state: Battle) -> Preview:
        ship, target = self.ship(state), targets.find(state, self.target).piece
        back = (
            "her tonnage" if isinstance(target, Ship) and target.veiled else ramming.recoil(target)
        )
        halved = ", halved by the ram" if ship.design.hull.ram else ""
        dealt = ramming.damage_dealt(state, ship)
        note = f"{target.name} takes {dealt}; {ship.name} takes {back}{halved}"
        preview = super().preview(state)
        return preview._replace(note=f"{preview.note} · {note}")

    def resolve(self, play: Play) -> None:
        ship, target = self.ship(play.state), targets.find(play.state, self.target).piece
        actor = play.creature(self.actor)
        known = play.state if play.sender.gm else seen(play.state, frozenset({actor.side}))
        run = self.run(known)
        if sailing.bumps(play, replace(ship, heading=run.heading), run.feet - 1e-6):
            return
        attacks.reveal(play, actor)
        play.log.begin(self.rule, ship, " rams ", target, post=self.post)
        success = manoeuvres.attempt(play, ship, self.d20(play.state), self.manoeuvre)
        feet = run.feet if success else max(0, run.feet - ramming.FALLS_SHORT)
        play.put(sailing.advanced(replace(play.ship(ship), heading=run.heading), feet))
        manoeuvres.mark(play, ship, helm.RAMMED)
        if success:
            ramming.collide(play, play.ship(ship), target, play.creature(self.actor))
