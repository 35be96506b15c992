"""A design away from the drawing board: its file, its printed sheet, its portrait and its end."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_POST

from combat.campaigns.access import member_of
from combat.content.ships import STOCK
from combat.rules.geometry.grid import squares_of
from combat.shipyard import design_file, designs, printing
from combat.shipyard.builder import sheet
from combat.shipyard.builder.readout import figures_of
from combat.shipyard.drawing import drawing
from combat.shipyard.drawing_portrait import portrait


def export(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    _, draft = designs.open_design(request, campaign_id, pk)
    for deck in design_file.lost_art(draft):
        messages.warning(request, f"{draft} was exported without the lost art of “{deck.name}”.")
    name = f"{slugify(draft.name, allow_unicode=True) or 'ship'}.spelljam.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(design_file.write(draft), "application/json", headers=headers)


def ship_sheet(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    _, draft = designs.open_design(request, campaign_id, pk)
    shown = {
        "draft": draft,
        "design": draft.design,
        "art": drawing(draft.design, campaign_id),
        "figures": figures_of(draft.design),
        "pieces": partial(printing.pieces, draft.design),
        "rows": sheet.ROWS,
        "where": lambda station: sheet.where(squares_of(station.box)),
    }
    return render(request, "shipyard/sheet.jinja", shown)


@require_POST
def delete(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    if not (member.is_gm or draft.author_id == member.pk):
        raise PermissionDenied("Only the GM, or whoever began a design, can delete it.")
    draft.delete()
    return redirect("shipyard", campaign_id)


@cache_control(private=True, no_cache=True)
@conditional_page
def design_portrait(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    return portrait(request, designs.open_design(request, campaign_id, pk)[1].design)


@cache_control(private=True, no_cache=True)
@conditional_page
def ship_portrait(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    ships = designs.ships_for(member_of(request, campaign_id))
    return portrait(request, get_object_or_404(ships, key=key).design)


@cache_control(no_cache=True)
@conditional_page
def stock_portrait(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in STOCK:
        raise Http404
    return portrait(request, STOCK[slug])
