"""Any other spell on the ship, built from the engine's modifiers."""

from combat.rules import limits, slots
from combat.rules.actions.base import Choices, Cost
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.errors import need, require
from combat.rules.modifiers import Charm
from combat.rules.play import Play
from combat.rules.sheets import Takes
from combat.rules.state import HULL, Battle, Creature
from combat.rules.terms import Amount


class AnySpell(ShipSpell, frozen=True, kw_only=True):
    effect: Charm
    casting: Takes = "action"

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"slot": slots.choices(actor) | {"0": "No slot"}}

    @property
    def spell(self) -> str:
        return self.effect.name

    def charm(self, caster: Creature) -> Charm:
        return self.effect

    def cost(self, state: Battle) -> Cost:
        return Cost(self.casting, slot=self.slot)

    def check(self, state: Battle) -> None:
        need(self.effect.name.strip(), "Name the spell.")
        super().check(state)

    def check_limits(self, state: Battle) -> None:
        limits.check_charm(self.effect)
        limits.check_room(self.ship(state))


class HelmSpell(AnySpell, frozen=True, kw_only=True, tag="helm-spell"):
    """Cast any spell on yourself, and it reaches the ship too."""

    label = "Another spell"
    post = "spelljammer"

    def check(self, state: Battle) -> None:
        super().check(state)
        gives_hp = any(modifier.change == "temporary hp" for modifier in self.effect.modifiers)
        require(not gives_hp, "Only the Mechanic’s spells can give the ship temporary HP.")


class LensSpell(AnySpell, frozen=True, kw_only=True, tag="lens-spell"):
    """Cast any spell on the ship, as if it were a creature."""

    label = "Another spell"
    post = "mechanic"

    temporary_hp: Amount = 0

    def resolve(self, play: Play) -> None:
        super().resolve(play)
        ship = self.ship(play.state)
        play.put(ship.with_part(HULL, temporary=max(self.temporary_hp, ship.parts[HULL].temporary)))
