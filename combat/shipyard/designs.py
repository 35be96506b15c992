"""Who may open a design, and how it is saved, undone and redone."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from combat.campaigns.access import player_of
from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.errors import Refusal
from combat.rules.ships.design import Design
from combat.shipyard.models import CampaignShip, ShipDesign

MOST_UNDOS = 200


class Stale(Exception):
    """The design has changed since this editor last saw it."""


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


def open_design(request: HttpRequest, campaign_id: int, pk: int) -> tuple[Member, ShipDesign]:
    member = player_of(request, campaign_id)
    return member, get_object_or_404(designs_for(member), pk=pk)


def create(member: Member, design: Design) -> ShipDesign:
    enforce_limits(design)
    return member.campaign.designs.create(
        design=design, author=member, editor=member.name, shared=not member.is_gm
    )


@transaction.atomic
def save(draft: ShipDesign, design: Design, member: Member) -> None:
    if design == draft.design:
        return
    enforce_limits(design, checked=draft.design)
    forgotten = Q(undone=True) | Q(revision__lte=draft.revision - MOST_UNDOS)
    draft.snapshots.filter(forgotten).delete()
    _advance(draft, design, member, undone=False)


@transaction.atomic
def step(draft: ShipDesign, member: Member, back: bool) -> None:
    """Undo or, going forward, redo."""
    snapshot = draft.snapshots.filter(undone=not back).order_by("revision").last()
    if not snapshot:
        raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
    snapshot.delete()
    _advance(draft, snapshot.design, member, undone=back)


def _advance(draft: ShipDesign, design: Design, member: Member, undone: bool) -> None:
    changes = {
        "design": design,
        "name": design.name,
        "revision": draft.revision + 1,
        "editor": member.name,
        "updated": timezone.now(),
    }
    if not ShipDesign.objects.filter(pk=draft.pk, revision=draft.revision).update(**changes):
        raise Stale
    draft.snapshots.create(revision=draft.revision, design=draft.design, undone=undone)
    for field, value in changes.items():
        setattr(draft, field, value)
