"""Bringing a design into service."""

from collections.abc import Iterable

from django.db import transaction

from combat.rules.errors import require
from combat.rules.ships.checks import seaworthy
from combat.rules.ships.design import Station
from combat.shipyard.models import CampaignShip, Crew, ShipDesign


@transaction.atomic
def commission(draft: ShipDesign) -> CampaignShip:
    """A whole ship, with a full Core and her default crew."""
    design = draft.design
    require(seaworthy(design), f"{design.name} can’t sail until her errors are mended.")
    ship = draft.campaign.ships.create(
        name=design.name, source=draft, design=design, charges=design.capacity
    )
    hire(ship, design.stations, design.deckhands)
    return ship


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
