"""What the voyage page and the admin both do to a ship and her company."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from combat.campaigns.models import Character
from combat.rules import voyage
from combat.rules.errors import require
from combat.rules.numbers import MAX_COUNT
from combat.rules.state import Ship
from combat.rules.voyage_text import counted
from combat.shipyard import pieces
from combat.shipyard.models import CampaignShip


def why_busy(row: CampaignShip) -> str:
    """A battle's write-back would overwrite whatever was done to her meanwhile."""
    if claim := getattr(row, "claim", None):
        return f"{claim}. End that battle first."
    return f"{row} is lost." if row.lost else ""


def officers(row: CampaignShip) -> QuerySet[Character]:
    """Those who are berthed aboard, and not away in a battle."""
    return Character.objects.filter(berth__ship=row, claim=None)


def store(row: CampaignShip, ship: Ship, days: int = 0) -> None:
    pieces.update_ship(row, voyage.topped_up(ship) if days else ship)
    row.day += days
    require(row.day <= MAX_COUNT, f"Her log ends at day {MAX_COUNT:,}.")
    stowed = max(row.reserve, row.fish) <= MAX_COUNT
    require(stowed, f"She can stow {MAX_COUNT:,} charges, and as many Glyph Fish, at most.")
    row.save()


def repair(row: CampaignShip, wanted: Mapping[str, int], in_berth: bool) -> str:
    ship, bill = voyage.repaired(pieces.ship_of(row), wanted)
    require(bill.hp, f"There is nothing to repair on {row}.")
    store(row, ship, bill.days if in_berth else 0)
    if not in_berth:
        return f"Repaired {bill.hp:,} HP."
    rest_aboard(row, bill.days)
    cost = f"over {counted(bill.days, 'day')}, for {bill.gold:,} gp"
    return f"Repaired {bill.hp:,} HP in berth, {cost}. The company rested."


def overhaul(row: CampaignShip) -> str:
    return repair(row, voyage.missing_hp(pieces.ship_of(row)), in_berth=False)


def rest_aboard(row: CampaignShip, nights: int) -> None:
    rest(officers(row), nights)
    row.crew.update(hp=None)
    store(row, voyage.unfortified(pieces.ship_of(row)))


def long_rest(row: CampaignShip) -> str:
    rest_aboard(row, 1)
    store(row, pieces.ship_of(row), days=1)
    return "The company took a long rest."


def rest(characters: Iterable[Character], nights: int = 1) -> None:
    for character in characters:
        pieces.update_character(character, voyage.rested(pieces.creature_of(character), nights))
        character.save()
