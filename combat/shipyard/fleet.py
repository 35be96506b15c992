"""Bringing a ship into service: from a design, or out of a battle."""

from collections.abc import Iterable

from django.db import transaction

from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Character
from combat.rules import consistency
from combat.rules.building.checks import seaworthy
from combat.rules.errors import require
from combat.rules.ships.design import Station
from combat.rules.state import Creature, Ship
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
    hire(ship, design.stations, design.deckhands)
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
            ship=row, key=hand.id, name=hand.name[:80], hp=pieces.hp_if_hurt(hand),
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
        character.post = posts[character.key]
        character.save(update_fields=["post"])


def why_not_posted(character: Character, ship: CampaignShip | None) -> str:
    """Why a character, saved or not, can't hold their post aboard a ship, or ashore."""
    shipmates = Character.objects.filter(berth__ship=ship) if ship else ()
    company = map(pieces.creature_of, shipmates)
    return consistency.why_not_posted(pieces.creature_of(character), company)


def hire(ship: CampaignShip, stations: Iterable[Station], deckhands: int = 0) -> None:
    """Sign on these stations' default crews."""
    hands = [
        Crew(
            ship=ship,
            name=f"{station.name[:70]} crew {number}",
            grade=grade,
            trained="" if grade == "standard" else station.kind,
            station=station.id,
        )
        for station in stations
        for number, grade in enumerate(station.crew, start=1)
    ]
    hands += [Crew(ship=ship, name=f"Deckhand {number + 1}") for number in range(deckhands)]
    Crew.objects.bulk_create(hands)
