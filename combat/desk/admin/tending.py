"""Repairs and rests, for the admin's actions. Whoever is in a battle is left alone."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from combat.campaigns.models import Character
from combat.rules.errors import Refusal, require
from combat.shipyard.models import CampaignShip
from combat.shipyard.voyages import upkeep


def tend(
    request: HttpRequest, ships: QuerySet[CampaignShip], chore: Callable[[CampaignShip], str]
) -> None:
    for ship in ships:
        try:
            with transaction.atomic():
                ship.campaign.lock()
                ship.refresh_from_db()
                require(not upkeep.why_busy(ship), upkeep.why_busy(ship))
                ship.record(line := chore(ship))
            messages.success(request, f"{ship}: {line}")
        except Refusal as refusal:
            messages.warning(request, str(refusal))


def rest_characters(request: HttpRequest, characters: QuerySet[Character]) -> None:
    if fighting := characters.exclude(claim=None):
        messages.warning(request, f"Still in battle: {', '.join(map(str, fighting))}.")
    if free := characters.filter(claim=None, dead=False):
        upkeep.rest(free)
        messages.success(request, f"Rested: {', '.join(map(str, free))}.")
