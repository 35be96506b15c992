"""Everything that a campaign can bring to a battle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from django.urls import reverse

from combat.campaigns.models import Campaign
from combat.content.creatures import CREATURES
from combat.content.ships import STOCK
from combat.rules.building.checks import seaworthy
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.shipyard.models import CampaignShip

IN_SERVICE = "In service"


@dataclass
class Vessel:
    group: str
    name: str
    design: Design
    portrait: str
    row: CampaignShip | None = None  # without one, she starts whole

    @cached_property
    def why_not(self) -> str:
        if claim := getattr(self.row, "claim", None):
            return f"is in the battle “{claim.battle}”"
        stock = self.design in STOCK.values()
        return "" if stock or seaworthy(self.design) else "has design errors"


@dataclass
class Beast:
    group: str
    name: str
    read: Callable[[], Sheet]  # a bestiary may hold hundreds, so few are ever read
    why_not: str = ""

    @cached_property
    def sheet(self) -> Sheet:
        return self.read()


Offer = Vessel | Beast


def catalogue(campaign: Campaign) -> dict[str, Offer]:
    """By source, such as "ship:heron" or "monster:12"."""
    return dict(_offers(campaign))


def _offers(campaign: Campaign) -> Iterator[tuple[str, Offer]]:
    for ship in campaign.ships.filter(lost=False).select_related("claim__battle"):
        portrait = reverse("ship-portrait", args=[campaign.pk, ship.key])
        yield f"ship:{ship.key}", Vessel(IN_SERVICE, ship.name, ship.design, portrait, ship)
    for draft in campaign.designs.all():
        portrait = reverse("design-portrait", args=[campaign.pk, draft.pk])
        yield f"design:{draft.pk}", Vessel("Your designs", draft.name, draft.design, portrait)
    for slug, design in STOCK.items():
        portrait = reverse("stock-portrait", args=[slug])
        yield f"stock:{slug}", Vessel("Stock ships", design.name, design, portrait)
    for slug, sheet in CREATURES.items():
        yield (
            f"creature:{slug}",
            Beast("Stock creatures", sheet.name, partial(CREATURES.__getitem__, slug)),
        )
    sheets = campaign.monsters.values_list("sheet", flat=True)
    for pk, name in campaign.monsters.values_list("pk", "name"):
        yield f"monster:{pk}", Beast("Your bestiary", name, partial(sheets.get, pk=pk))
