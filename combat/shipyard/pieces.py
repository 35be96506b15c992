"""Between a campaign's rows and the rules' pieces. Nothing here saves."""

from typing import cast

from django.db.models import Q
from msgspec.structs import replace

from combat.campaigns.models import Character
from combat.rules import refitting, voyage
from combat.rules.fighting import dying
from combat.rules.moving import muster
from combat.rules.ships.design import Design
from combat.rules.ships.stability import Status, status_of
from combat.rules.state import HULL, Component, Creature, Ship
from combat.rules.terms import Grade, Post
from combat.shipyard.models import CampaignShip, Crew


def parts(design: Design) -> dict[str, tuple[str, int]]:
    """The name and the full hit points of each part, by its id."""
    stations = {station.id: (station.name, station.fitting.hp) for station in design.stations}
    return {HULL: ("Hull", design.hull.hp), **stations}


def ship_of(row: CampaignShip, side: str = "") -> Ship:
    whole = muster.launch(row.design, row.key, row.name, side)
    worn = {
        key: Component(min(row.hp.get(key, part.hp), part.hp), row.temporary.get(key, 0))
        for key, part in whole.parts.items()
    }
    ship = replace(whole, parts=worn, charges=row.charges, reserve=row.reserve, fish=row.fish)
    ship = refitting.within_capacity(ship)
    return replace(ship, exploded=status_of(ship, "core") is Status.WRECKED)  # it happens once


def update_ship(row: CampaignShip, ship: Ship) -> None:
    row.hp = {key: ship.parts[key].hp for key in voyage.missing_hp(ship)}
    row.temporary = {key: part.temporary for key, part in ship.parts.items() if part.temporary}
    row.charges, row.reserve, row.fish = ship.charges, ship.reserve, ship.fish


def hand_of(row: Crew, ship: Ship) -> Creature:
    station = row.station if row.station in ship.parts else ""
    hand = muster.hand(row.key, row.name, ship, cast(Grade, row.grade), row.trained, station)
    return replace(hand, hp=min(row.hp or hand.hp, hand.hp))


def creature_of(row: Character, side: str = "") -> Creature:
    """One who was left at 0 HP has been stabilised since."""
    creature = replace(
        muster.enlist(row.key, row.sheet, side, post=cast(Post, row.post) or None),
        character=True,
        hp=row.hp_left,
        temporary=row.temporary,
        slots=row.slots_left,
        dead=row.dead,
    )
    creature = dying.with_exhaustion(creature, row.exhaustion)
    return creature if creature.hp else dying.stabilised(creature)


def company_of(row: CampaignShip, ship: Ship, battle_id: int) -> list[Creature]:
    """Her crew, and the living characters who are berthed aboard and in no other battle."""
    free = Q(claim=None) | Q(claim__battle=battle_id)
    characters = Character.objects.filter(free, berth__ship=row, dead=False)
    officers = [replace(creature_of(c, ship.side), company=ship.id) for c in characters]
    return [*officers, *(hand_of(hand, ship) for hand in row.crew.all())]


def update_character(row: Character, creature: Creature) -> None:
    row.hp = hp_if_hurt(creature)
    row.slots = None if creature.slots == creature.sheet.slots else list(creature.slots)
    row.temporary, row.exhaustion, row.dead = creature.temporary, creature.exhaustion, creature.dead


def hp_if_hurt(creature: Creature) -> int | None:
    return creature.hp if creature.hp < creature.sheet.hp else None


def hand_hp(hand: Creature) -> int | None:
    """Between battles, all crew have the usual numbers."""
    return hp_if_hurt(replace(hand, sheet=muster.CREW))
