"""The Core's charges: filling it, and paying from it or with a spell slot."""

from typing import Literal

from msgspec.structs import replace

from combat.rules import conditions, slots, targets
from combat.rules.errors import require
from combat.rules.fighting import damage
from combat.rules.fighting.blows import Blow, roll_damage
from combat.rules.play import Play
from combat.rules.questions import NO, YES
from combat.rules.ships.stability import Status, status_of
from combat.rules.state import Battle, Creature, Ship
from combat.rules.terms import Damage, Roll

Rarity = Literal["common", "uncommon", "rare", "very rare", "legendary"]

FISH_CHARGES = 1
ITEM_CHARGES: dict[Rarity, int] = {
    "common": 10,
    "uncommon": 50,
    "rare": 100,
    "very rare": 200,
    "legendary": 500,
}
BACKLASH = Damage(Roll(1, 4), "force")


def filled(charges: int, reserve: int, capacity: int, fuel: int) -> tuple[int, int]:
    """The Core and the reserve after adding fuel: what doesn't fit goes to the reserve."""
    room = max(0, min(fuel, capacity - charges))
    return charges + room, reserve + fuel - room


def fuelled(ship: Ship, fuel: int) -> Ship:
    capacity = 0 if status_of(ship, "core") is Status.WRECKED else ship.design.capacity
    charges, reserve = filled(ship.charges, ship.reserve, capacity, fuel)
    return replace(ship, charges=charges, reserve=reserve)


def payers(state: Battle, ship: Ship, officer: Creature) -> dict[str, str]:
    """The ways to pay for a charge, as an action's `pay` names them."""
    ways = {"": f"The Core ({ship.charges} left)"}
    for caster in state.aboard(ship):
        if caster.slots and caster.side == officer.side and conditions.able(caster):
            for level, label in slots.choices(caster).items():
                ways[f"{caster.id}:{level}"] = f"{caster.name}’s slot, {label}"
    return ways


def check(state: Battle, ship: Ship, officer: Creature, pay: str) -> None:
    if pay:
        require(pay in payers(state, ship, officer), "That caster has no such slot to give.")
    else:
        require(ship.charges, "The Core is empty. A caster’s slot can pay instead.")


def spend(play: Play, ship: Ship, officer: Creature, pay: str, purpose: str) -> bool:
    """Pay one charge. True if the officer is due the Core's backlash after the action."""
    ship = replace(play.ship(ship), charges_spent=ship.charges_spent + 1)
    if not pay:
        play.put(replace(ship, charges=max(0, ship.charges - 1)))
        return status_of(ship, "core") >= Status.MALFUNCTIONING
    check(play.state, ship, officer, pay)
    caster_id, _, level_text = pay.partition(":")
    caster, level = play.creature(caster_id), int(level_text)
    slot = f"a {slots.ORDINALS[level]}-level slot"
    choices, asks = {YES: f"Give {slot}", NO: "Keep it"}, f" asks for {slot}, to pay for {purpose}."
    willing = play.consents(caster, "refuelling", choices, officer, asks)
    require(willing, f"{caster.name} keeps the slot.")
    play.put(slots.spent(caster, level), fuelled(ship, level - 1))
    play.log.begin("refuelling", caster, f" pays with {slot}", about=frozenset({caster.side}))
    return False


def backlash(play: Play, officer: Creature) -> None:
    if play.creature(officer).dead:
        return
    play.log.begin("stability", "The failing Core lashes ", officer)
    blow = Blow(roll_damage(play, [BACKLASH], None), magical=True)
    damage.deal(play, targets.of(play.state, officer), blow)
