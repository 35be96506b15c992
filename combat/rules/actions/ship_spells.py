"""The ready-made spells that the Spelljammer and the Mechanic put on the ship."""

from typing import Annotated, ClassVar

from msgspec import Meta

from combat.rules import effects, slots
from combat.rules.actions.base import Choices, Cost, Heading, Preview, ShipAction
from combat.rules.errors import require
from combat.rules.fighting import concentration, reactions
from combat.rules.geometry import space
from combat.rules.modifiers import Charm, Modifier
from combat.rules.moving import sailing
from combat.rules.play import Play
from combat.rules.sheets import SlotLevel
from combat.rules.state import Battle, Creature, Piece
from combat.rules.terms import DamageType, Roll

MINUTE, HOUR = 10, 600  # in rounds
ENERGIES: tuple[DamageType, ...] = ("fire", "acid", "cold", "lightning", "thunder")
_TWO_AC = Modifier("ac", amount=Roll(bonus=2))


class ShipSpell(ShipAction, frozen=True, kw_only=True):
    """The Mechanic casts it on the ship; the Spelljammer on themself, and so through the link."""

    rule = "ship-spells"
    level: ClassVar[int] = 0
    needs_station = False
    early = True

    slot: SlotLevel = 0  # 0 is the lowest that will do

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"slot": slots.choices(actor, cls.level)}

    @property
    def spell(self) -> str:
        return self.label

    def charm(self, caster: Creature) -> Charm | None:
        return None

    def cost(self, state: Battle) -> Cost:
        lowest = next(iter(slots.levels(state.creature(self.actor), self.level)), self.level)
        return Cost(self.takes, slot=self.slot or (lowest if self.level else 0))

    def check(self, state: Battle) -> None:
        caster, slot = state.creature(self.actor), self.cost(state).slot
        known = not self.level or reactions.knows_spell(caster, self.spell)
        require(known, f"{self.spell} isn’t on {caster.name}’s sheet.")
        require(
            slot >= self.level, f"It needs a {slots.ORDINALS[self.level]}-level slot or higher."
        )
        slots.check(caster, slot)
        if self.post == "spelljammer":
            require(self.ship(state).linked, "Restore the link first.")
            concentration.check_free(state, caster, self.charm(caster))

    def preview(self, state: Battle) -> Preview:
        caster = state.creature(self.actor)
        charm, held = self.charm(caster), concentration.spell_of(state, caster)
        return Preview(risk=f"It ends {held}." if charm and charm.concentration and held else "")

    def resolve(self, play: Play) -> None:
        caster, ship = play.creature(self.actor), self.ship(play.state)
        play.put(slots.spent(caster, self.cost(play.state).slot))
        play.log.begin(self.rule, caster, f" casts {self.spell} on ", ship, post=self.post)
        if charm := self.charm(caster):
            concentration.start(play, caster, charm)
            if self.post == "spelljammer":
                reactions.cast_on_self(play, caster, charm)
            else:
                shared = effects.for_a_ship(charm)
                play.add_effect(ship, effects.laid(play.state, shared, self.rule, caster, ship))


class MistyStep(ShipSpell, frozen=True, kw_only=True, tag="misty-step"):
    """The ship and all aboard jump up to 30 ft."""

    label = "Misty step"
    post = "spelljammer"
    takes = "bonus action"
    level = 2

    heading: Heading = 0
    feet: Annotated[int, Meta(ge=5, le=30)] = 30

    def landing(self, state: Battle) -> Piece:
        ship = self.ship(state)
        return sailing.at(ship, space.ahead((ship.x, ship.y), self.heading, self.feet))

    def check(self, state: Battle) -> None:
        super().check(state)
        require(sailing.fits(state, self.landing(state)), "There is no room there.")

    def resolve(self, play: Play) -> None:
        super().resolve(play)
        play.put(sailing.nudged(play.state, self.landing(play.state)))


class Longstrider(ShipSpell, frozen=True, kw_only=True, tag="longstrider"):
    """Speed +10 ft for an hour."""

    label = "Longstrider"
    post = "spelljammer"
    level = 1

    def charm(self, caster: Creature) -> Charm:
        return Charm(self.label, (Modifier("speed", amount=Roll(bonus=10)),), rounds=HOUR)


class ShieldOfFaith(ShipSpell, frozen=True, kw_only=True, tag="shield-of-faith"):
    """Hull and stations have +2 AC for ten minutes."""

    label = "Shield of faith"
    post = "mechanic"
    takes = "bonus action"
    level = 1

    def charm(self, caster: Creature) -> Charm:
        return Charm(self.label, (_TWO_AC,), rounds=10 * MINUTE, concentration=True)


class Haste(ShipSpell, frozen=True, kw_only=True, tag="haste"):
    """Double speed, +2 AC and advantage on Dexterity saves, for a minute."""

    label = "Haste"
    post = "mechanic"
    level = 3

    def charm(self, caster: Creature) -> Charm:
        changes = Modifier("double speed"), _TWO_AC, Modifier("advantage", "save", ability="dex")
        return Charm(self.label, changes, rounds=MINUTE, concentration=True)


class Invisibility(ShipSpell, frozen=True, kw_only=True, tag="invisibility"):
    """The ship is invisible for an hour, or until anyone attacks from it."""

    label = "Invisibility"
    post = "mechanic"
    level = 2

    def charm(self, caster: Creature) -> Charm:
        ends = (Modifier("ends on attack"),)
        return Charm(self.label, ends, ("invisible",), rounds=HOUR, concentration=True)


class ProtectionFromEnergy(ShipSpell, frozen=True, kw_only=True, tag="protection-from-energy"):
    """Hull and stations resist one kind of energy for an hour."""

    label = "Protection from energy"
    post = "mechanic"
    level = 3

    energy: DamageType = "fire"

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return super().choices(state, actor) | {"energy": {e: e.capitalize() for e in ENERGIES}}

    def check(self, state: Battle) -> None:
        super().check(state)
        require(self.energy in ENERGIES, f"Choose one of {', '.join(ENERGIES)}.")

    def charm(self, caster: Creature) -> Charm:
        resists = (Modifier("resistance", damage=self.energy),)
        return Charm(f"Protection from {self.energy}", resists, rounds=HOUR, concentration=True)


class Heroism(ShipSpell, frozen=True, kw_only=True, tag="heroism"):
    """For a minute, the hull starts each turn with your spellcasting modifier as temporary HP."""

    label = "Heroism"
    post = "mechanic"
    level = 1

    def charm(self, caster: Creature) -> Charm:
        hp = Roll(bonus=max(0, caster.sheet.modifier(caster.sheet.spellcasting or "int")))
        return Charm(
            self.label, (Modifier("temporary hp", amount=hp),), rounds=MINUTE, concentration=True
        )
