"""The shipyard's front page, and the ways to start a design."""

from collections import Counter

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from msgspec.structs import replace

from combat.campaigns.access import player_of
from combat.campaigns.models import Member
from combat.content.ships import STOCK
from combat.rules.building import figures, shifting, shipwright
from combat.rules.building.checks import errors
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import MOST_DECKS, MOST_LENGTH, MOST_WIDTH, Deck, Design, Hull
from combat.rules.ships.stations import BALLISTA, FITTINGS
from combat.rules.terms import SQUARE_FEET
from combat.shipyard import design_file, designs
from combat.shipyard.builder.forms import amount
from combat.shipyard.models import ShipDesign

GUNS = BALLISTA, BALLISTA
MARGIN = 2, 6  # the squares left astern and to port of a new ship, to build on


class KeelForm(forms.Form):
    name = forms.CharField(label="Name", max_length=80, initial="Marigold")
    keel = amount("Keel, ft", 15, MOST_LENGTH * SQUARE_FEET)
    beam = amount("Beam, ft", 5, MOST_WIDTH * SQUARE_FEET)
    decks = amount("Decks", 1, MOST_DECKS)
    fitted = forms.BooleanField(label="Fit her out with stations and two ballistae", required=False)

    def design(self) -> Design:
        typed = self.cleaned_data
        decks = shipwright.generate_hull(typed["keel"], typed["beam"], typed["decks"])
        bare = Design(typed["name"], Hull(), decks)
        bare = replace(bare, hull=Hull(tonnage=max(figures.suggested_tonnage(bare), 1)))
        return shipwright.outfit(bare, GUNS) if typed["fitted"] else bare


@never_cache
def shipyard(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = player_of(request, campaign_id)
    usual = {"keel": 100, "beam": 30, "decks": 2, "fitted": True}
    laying = "keel" in request.POST and "empty" not in request.POST
    form = KeelForm(request.POST if laying else None, initial=usual)
    refusal = ""
    if request.method == "POST" and not form.errors:
        try:
            return redirect(_start(request, member, form))
        except Refusal as reason:
            refusal = str(reason)
    shown = {
        "member": member,
        "campaign": member.campaign,
        "form": form,
        "refusal": refusal,
        "drafts": [(draft, errors(draft.design)) for draft in designs.designs_for(member)],
        "requests": designs.requests_for(member),
        "stock": STOCK,
        "size": figures.keel_and_beam,
    }
    return render(request, "shipyard/gallery.jinja", shown)


def _start(request: HttpRequest, member: Member, form: KeelForm) -> ShipDesign:
    asked = request.POST
    if form.is_bound:
        design = _with_margin(form.design())
        if form.cleaned_data["fitted"] and (missing := _left_out(design)):
            messages.warning(request, f"Her hull has no room for: {', '.join(missing)}.")
    elif "stock" in asked:
        require(asked["stock"] in STOCK, "There is no such stock ship.")
        design = _with_margin(STOCK[str(asked["stock"])])
    elif (number := asked.get("copy", "")).isdecimal():
        original = get_object_or_404(designs.designs_for(member), pk=number[:18]).design
        design = replace(original, name=f"{original.name[:73]} (copy)")
    elif "empty" in asked:
        typed = asked.get("name", "").strip()[:80]
        named = typed not in ("", form["name"].initial)
        design = Design(typed if named else "New ship", Hull(), (Deck("Main deck", True, ()),))
    elif uploads := request.FILES.getlist("file"):
        file = design_file.read(uploads[0].read(settings.MOST_UPLOAD_BYTES + 1))
        return design_file.keep(member, file)
    else:
        raise Refusal("Choose a ship file to import.")
    return designs.create(member, design)


def _left_out(design: Design) -> list[str]:
    wanted = Counter(fitting.name for fitting in (*FITTINGS.values(), *GUNS))
    missing = wanted - Counter(station.fitting.name for station in design.stations)
    return [name if wanted[name] == 1 else f"{count} × {name}" for name, count in missing.items()]


def _with_margin(design: Design) -> Design:
    length, width = (feet // SQUARE_FEET for feet in figures.keel_and_beam(design))
    return shifting.shift(
        design, min(MARGIN[0], MOST_LENGTH - length), min(MARGIN[1], (MOST_WIDTH - width) // 2)
    )
