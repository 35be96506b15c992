"""Between a campaign's rows and the rules' pieces. Nothing here saves."""

from typing import cast

from msgspec.structs import replace

from combat.campaigns.models import Character
from combat.rules.moving import muster
from combat.rules.state import Component, Creature, Ship
from combat.rules.terms import Grade, Post
from combat.shipyard.models import CampaignShip, Crew


def ship_of(row: CampaignShip, side: str = "") -> Ship:
    whole = muster.launch(row.design, row.key, row.name, side)
    parts = {
        key: Component(min(row.hp.get(key, part.hp), part.hp), row.temporary.get(key, 0))
        for key, part in whole.parts.items()
    }
    return replace(whole, parts=parts, charges=row.charges, reserve=row.reserve, fish=row.fish)


def update_ship(row: CampaignShip, ship: Ship) -> None:
    whole = muster.launch(ship.design, "", "", "").parts
    row.hp = {key: part.hp for key, part in ship.parts.items() if part.hp < whole[key].hp}
    row.temporary = {key: part.temporary for key, part in ship.parts.items() if part.temporary}
    row.charges, row.reserve, row.fish = ship.charges, ship.reserve, ship.fish


def hand_of(row: Crew, ship: Ship) -> Creature:
    station = row.station if row.station in ship.parts else ""
    hand = muster.hand(row.key, row.name, ship, cast(Grade, row.grade), row.trained, station)
    return replace(hand, hp=min(row.hp or hand.hp, hand.hp))


def creature_of(row: Character, side: str = "") -> Creature:
    return replace(
        muster.enlist(row.key, row.sheet, side, post=cast(Post, row.post) or None),
        character=True,
        hp=row.hp_left,
        temporary=row.temporary,
        slots=row.slots_left,
        exhaustion=row.exhaustion,
        dead=row.dead,
    )


def update_character(row: Character, creature: Creature) -> None:
    row.hp = hp_if_hurt(creature)
    row.slots = None if creature.slots == creature.sheet.slots else list(creature.slots)
    row.temporary, row.exhaustion, row.dead = creature.temporary, creature.exhaustion, creature.dead


def hp_if_hurt(creature: Creature) -> int | None:
    return creature.hp if creature.hp < creature.sheet.hp else None
