"""Feeding the Core in a fight, which anyone beside it can do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import slots
from combat.rules.actions.base import Choices, Cost, Deed, Preview
from combat.rules.errors import need, require
from combat.rules.play import Play
from combat.rules.sheets import SlotLevel
from combat.rules.ships import charges, posts
from combat.rules.ships.stability import Status, status_of
from combat.rules.state import Battle, Creature


class Refuel(Deed, frozen=True, kw_only=True, tag="refuel"):
    """Feed the Core with Glyph Fish, or with a spell slot for as many charges as its level."""

    label = "Feed the Core"
    rule = "refuelling"
    early = True

    fish: Annotated[int, Meta(ge=0, le=10_000)] = 0
    slot: SlotLevel = 0

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"slot": {"0": "No slot"} | slots.choices(actor)}

    @classmethod
    def suggested(cls, state: Battle, actor: Creature) -> dict[str, object]:
        return {"fish": min(1, state.ship(actor.place.ship).fish)}

    def cost(self, state: Battle) -> Cost:
        return Cost(self.takes, slot=self.slot)

    @property
    def fuel(self) -> int:
        return self.fish * charges.FISH_CHARGES + self.slot

    def check(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        ship = state.ship(actor.place.ship)
        require(posts.station_at(ship, "mechanic", actor), f"{actor.name} must be beside the Core.")
        require(status_of(ship, "core") < Status.WRECKED, "The Core is wrecked.")
        need(self.fuel, "Choose some fish, or a slot.")
        require(self.fish <= ship.fish, f"There are {ship.fish} Glyph Fish aboard.")
        slots.check(actor, self.slot)

    def preview(self, state: Battle) -> Preview:
        return Preview(note=f"Charges +{self.fuel}")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        ship = charges.fuelled(play.ship(actor.place.ship), self.fuel)
        play.put(slots.spent(actor, self.slot), replace(ship, fish=max(0, ship.fish - self.fish)))
        words = f" feeds the Core {self.fuel} charge{'s' * (self.fuel != 1)}"
        play.log.begin(self.rule, actor, words, about=frozenset({actor.side}), post=actor.post)
