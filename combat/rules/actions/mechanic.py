"""The Mechanic's ship actions."""

from typing import ClassVar

from combat.rules import odds, rolls
from combat.rules.actions.base import Choices, Id, Preview, ShipAction
from combat.rules.actions.gunner import guns_that_will_fire
from combat.rules.effects import for_a_round
from combat.rules.errors import require
from combat.rules.modifiers import Modifier
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm
from combat.rules.ships.gunnery import weapon_of
from combat.rules.ships.officer_rolls import Way, ship_action
from combat.rules.ships.stability import Status, status, unwrecked
from combat.rules.state import HULL, Battle, Creature, Effect, Ship
from combat.rules.targets import Target
from combat.rules.terms import Roll

PATCH_DC = {Status.DAMAGED: 20, Status.MALFUNCTIONING: 25}


def thrust_feet(total: int) -> int:
    return (10 * total + 25) // 50 * 50


class Tinker(ShipAction, frozen=True, kw_only=True):
    post = "mechanic"
    needs_station = False
    way: ClassVar[Way] = (("int",), ("space vehicles",))

    def d20(self, state: Battle) -> D20:
        return ship_action(state, self.ship(state), state.creature(self.actor), self.post, self.way)

    def announce(self, play: Play, words: str) -> None:
        actor = play.creature(self.actor)
        play.log.begin(self.rule, actor, words, post=self.post)


class Alteration(Tinker, frozen=True, kw_only=True):
    rule = "alterations"
    charges = 1

    def gain(self, total: int) -> str:
        raise NotImplementedError

    def alter(self, play: Play, ship: Ship, total: int) -> None:
        raise NotImplementedError

    def preview(self, state: Battle) -> Preview:
        d20 = self.d20(state)
        return Preview(d20, note=f"About {self.gain(max(0, round(odds.mean_total(d20))))}")

    def resolve(self, play: Play) -> None:
        self.announce(play, f" alters the ship: {self.label}")
        total = max(0, rolls.roll(play, self.d20(play.state)).total)
        play.log.verdict(self.gain(total), True)
        self.alter(play, self.ship(play.state), total)

    def for_now(self, play: Play, name: str, modifier: Modifier, station: str = "") -> Effect:
        clock = play.state.turn_of(play.creature(self.actor))
        return Effect(
            for_a_round(name, modifier, once=bool(station)), self.rule, clock, station=station
        )


class Thrust(Alteration, frozen=True, kw_only=True, tag="thrust"):
    """Raise the ship's speed by ten times the roll, for a round."""

    label = "Thrust"

    def gain(self, total: int) -> str:
        return f"+{thrust_feet(total)} ft"

    def alter(self, play: Play, ship: Ship, total: int) -> None:
        faster = Modifier("speed", amount=Roll(bonus=thrust_feet(total)))
        play.add_effect(ship, self.for_now(play, helm.THRUST, faster))


class Fortify(Alteration, frozen=True, kw_only=True, tag="fortify"):
    """Give the hull or a station the roll as temporary HP."""

    label = "Fortify"

    part: Id = HULL

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        ship = state.ship(actor.place.ship)
        return {"part": {HULL: "Hull"} | {s.id: s.name for s in ship.design.stations}}

    def gain(self, total: int) -> str:
        return f"{total} temporary HP"

    def check(self, state: Battle) -> None:
        ship = self.ship(state)
        if self.part != HULL:
            station = ship.station(self.part)
            require(ship.parts[station.id].hp, f"The {station.name} is wrecked.")

    def alter(self, play: Play, ship: Ship, total: int) -> None:
        part = Target(ship, ship, None if self.part == HULL else ship.station(self.part))
        play.put(ship.with_part(self.part, temporary=max(total, ship.parts[self.part].temporary)))
        play.log.row("Fortified", part)


class Empower(Alteration, frozen=True, kw_only=True, tag="empower"):
    """Add the roll, as force damage, to a weapon's next hit this round."""

    label = "Empower"

    weapon: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"weapon": {s.id: s.name for s in unwrecked(state.ship(actor.place.ship), "weapon")}}

    @classmethod
    def suggested(cls, state: Battle, actor: Creature) -> dict[str, object]:
        return {"weapon": next(guns_that_will_fire(state, state.ship(actor.place.ship)), None)}

    def gain(self, total: int) -> str:
        return f"+{total} force"

    def check(self, state: Battle) -> None:
        ship = self.ship(state)
        name = weapon_of(ship.station(self.weapon)).name
        require(ship.parts[self.weapon].hp, f"The {name} is wrecked.")

    def preview(self, state: Battle) -> Preview:
        fires = self.weapon in guns_that_will_fire(state, self.ship(state))
        risk = "" if fires else "It isn’t likely to fire this turn."
        return super().preview(state)._replace(risk=risk)

    def alter(self, play: Play, ship: Ship, total: int) -> None:
        force = Modifier("extra damage", amount=Roll(bonus=total), damage="force")
        gun = ship.station(self.weapon)
        play.add_effect(ship, self.for_now(play, "Empowered", force, gun.id))
        play.log.row("Weapon", Target(ship, ship, gun))


class Patch(Tinker, frozen=True, kw_only=True, tag="patch"):
    """Make a failing station work as if undamaged, for a round."""

    label = "Patch Repair"
    rule = "patch-repair"
    way: ClassVar[Way] = (("int",), ("space vehicles", "arcana", "investigation"))

    station: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        ship = state.ship(actor.place.ship)
        failing = sorted(
            ship.design.stations, key=lambda s: (status(ship, s) not in PATCH_DC, s.kind != "core")
        )
        return {"station": {s.id: f"{s.name} · {status(ship, s).label}" for s in failing}}

    def dc(self, state: Battle) -> int:
        ship = self.ship(state)
        station = ship.station(self.station)
        shows = status(ship, station)
        require(shows, f"The {station.name} needs no patch.")
        require(shows in PATCH_DC, f"The {station.name} is wrecked, and past patching.")
        return PATCH_DC[shows]

    def check(self, state: Battle) -> None:
        self.dc(state)

    def preview(self, state: Battle) -> Preview:
        d20, dc = self.d20(state), self.dc(state)
        return Preview(d20, odds.to_meet(d20, dc), note=f"DC {dc}")

    def resolve(self, play: Play) -> None:
        ship = self.ship(play.state)
        self.announce(play, f" patches the {ship.station(self.station).name}")
        holds = rolls.meets(play, self.d20(play.state), self.dc(play.state))
        play.log.verdict("Holds" if holds else "Fails", holds)
        if holds:
            charm, clock = (
                for_a_round("Patched", Modifier("patched")),
                play.state.turn_of(play.creature(self.actor)),
            )
            play.add_effect(ship, Effect(charm, self.rule, clock, station=self.station))
