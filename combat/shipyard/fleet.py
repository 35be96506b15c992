"""Bringing a ship into service: from a design, or out of a battle."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from django.db import transaction

from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Character
from combat.rules import consistency
from combat.rules.building.checks import seaworthy
from combat.rules.errors import require
from combat.rules.ships.design import Station
from combat.rules.state import MOST_CREATURES, Creature, Ship
from combat.shipyard import pieces
from combat.shipyard.models import Berth, CampaignShip, Crew, ShipDesign


@transaction.atomic
def commission(draft: ShipDesign) -> CampaignShip:
    """A whole ship, with a full Core and her default crew."""
    design = draft.design
    require(seaworthy(design), f"{design.name} can’t sail until her errors are mended.")
    ship = draft.campaign.ships.create(
        name=design.name, source=draft, design=design, charges=design.capacity
    )
    hands = [recruit(ship, station, grade) for station in design.stations for grade in station.crew]
    hands += (recruit(ship, None, "standard") for _ in range(design.deckhands))
    name_recruits(hands, ())
    sign_on(ship, hands)
    ship.record("Launched.")
    return ship


@transaction.atomic
def adopt(campaign: Campaign, ship: Ship, company: Iterable[Creature]) -> CampaignShip:
    """A battle's ship as she stands, with her crew. Stand-in officers aren't kept."""
    source = campaign.designs.filter(design=ship.design).first()
    row = CampaignShip(campaign=campaign, key=ship.id, name=ship.name, design=ship.design)
    row.source = source or campaign.designs.create(design=ship.design)
    pieces.update_ship(row, ship)
    row.save()
    Crew.objects.bulk_create(
        Crew(
            ship=row, key=hand.id, name=hand.name[:80], hp=pieces.hand_hp(hand),
            grade=hand.grade, trained=hand.trained, station=hand.station,
        )
        for hand in company
        if hand.grade and not hand.post and not hand.dead
    )  # fmt: skip
    return row


@transaction.atomic
def duplicate(ship: CampaignShip) -> CampaignShip:
    """Another like her as she stands, with a like crew but no officers."""
    twin, crew = CampaignShip.objects.get(pk=ship.pk), list(ship.crew.all())
    twin.pk, twin.key, twin.name, twin.lost = None, new_key(), f"{ship.name[:73]} (copy)", False
    twin.save()
    for hand in crew:
        hand.pk, hand.key, hand.ship = None, new_key(), twin
    Crew.objects.bulk_create(crew)
    twin.record("Launched.")
    return twin


def berth(ship: CampaignShip, creatures: Iterable[Creature]) -> None:
    """Remember which of the campaign's characters serve aboard, and at what posts."""
    posts = {c.id: c.post or "" for c in creatures if c.character and c.company == ship.key}
    for character in ship.campaign.characters.filter(key__in=posts):
        Berth.objects.update_or_create(character=character, defaults={"ship": ship})
        if posts[character.key] or not character.why_unfit:  # else it waits for their sheet
            character.post = posts[character.key]
            character.save(update_fields=["post"])


def why_not_posted(character: Character, ship: CampaignShip | None) -> str:
    """Why a character, saved or not, can't hold their post aboard a ship, or ashore."""
    shipmates = Character.objects.filter(berth__ship=ship) if ship else ()
    company = map(pieces.creature_of, shipmates)
    return consistency.why_not_posted(pieces.creature_of(character), company)


def misposted(ship: CampaignShip) -> dict[str, str]:
    """Why those aboard who can't hold their posts can't, by key."""
    company = [pieces.creature_of(c) for c in Character.objects.filter(berth__ship=ship)]
    return {c.id: why for c in company if (why := consistency.why_not_posted(c, company))}


def recruit(ship: CampaignShip, station: Station | None, grade: str) -> Crew:
    """Unsaved, and with a name that `name_recruits` has yet to number."""
    if not station:
        return Crew(ship=ship, name="Deckhand", grade=grade)
    name, trained = f"{station.name[:70]} crew", "" if grade == "standard" else station.kind
    return Crew(ship=ship, name=name, grade=grade, trained=trained, station=station.id)


def name_recruits(recruits: Iterable[Crew], aboard: Iterable[Crew]) -> None:
    """Give each the first number that nobody of that name has."""
    taken = {hand.name for hand in aboard}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for hand in recruits:
        names = (f"{hand.name} {number}" for number in numbers[hand.name])
        hand.name = next(name for name in names if name not in taken)


def sign_on(ship: CampaignShip, recruits: Collection[Crew]) -> None:
    fits = not recruits or ship.crew.count() + len(recruits) <= MOST_CREATURES
    require(fits, f"A ship carries {MOST_CREATURES} crew at most.")
    Crew.objects.bulk_create(recruits)
