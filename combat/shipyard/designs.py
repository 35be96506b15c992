"""Who may open a design, and how one is begun."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from combat.campaigns.access import player_of
from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.ships.design import Design
from combat.shipyard.models import CampaignShip, ShipDesign


def ships_for(member: Member) -> QuerySet[CampaignShip]:
    ships = CampaignShip.objects.filter(campaign=member.campaign_id)
    return ships if member.is_gm else ships.filter(berths__character__player=member).distinct()


def designs_for(member: Member) -> QuerySet[ShipDesign]:
    """The GM's own designs may be the next enemy, so players see them only by invitation."""
    designs = ShipDesign.objects.filter(campaign=member.campaign_id)
    if member.is_gm:
        return designs
    served_on = ships_for(member).values("source")
    return designs.filter(Q(shared=True) | Q(author=member) | Q(pk__in=served_on))


def requests_for(member: Member) -> QuerySet[ShipDesign]:
    """The designs that a GM is asked to launch or refit, or that a player has been refused."""
    if member.is_gm:
        return designs_for(member).filter(asker__removed=False, declined=False)
    return designs_for(member).filter(asker=member, declined=True)


def open_design(request: HttpRequest, campaign_id: int, pk: int) -> tuple[Member, ShipDesign]:
    member = player_of(request, campaign_id)
    return member, get_object_or_404(designs_for(member), pk=pk)


def create(member: Member, design: Design) -> ShipDesign:
    enforce_limits(design)
    return member.campaign.designs.create(
        design=design, author=member, editor=member.name, shared=not member.is_gm
    )
