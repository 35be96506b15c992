"""The builder's page, its fragments, and the answer to "would this fit here?"."""

from dataclasses import replace

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from combat.campaigns import pictures
from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.errors import Refusal, require
from combat.shipyard import designs
from combat.shipyard.builder import readout, sheet
from combat.shipyard.builder.commands import read_command
from combat.shipyard.builder.context import FORMS, context
from combat.shipyard.builder.deck_art import with_art
from combat.shipyard.builder.view import View, read_view
from combat.shipyard.models import ShipDesign


@never_cache
def builder(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    shown = context(member, draft, read_view(request.GET, draft.design))
    return render(request, "shipyard/builder.jinja", {**shown, "rows": sheet.ROWS})


@never_cache
def parts(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Make the edit, if there is one, and draw the page's parts afresh."""
    member, draft = designs.open_design(request, campaign_id, pk)
    view = read_view(request.GET, draft.design)
    overtaken = request.GET.get("revision") != str(draft.revision)
    if "poll" in request.GET and not overtaken:
        return HttpResponse(status=204)
    refusal, editing = "", request.method == "POST"
    if editing and not overtaken:
        try:
            view = _edit(request, member, draft, view)
        except Refusal as reason:
            refusal = str(reason)
        except designs.Stale:
            draft.refresh_from_db()
            overtaken = True
    outcome = {"refusal": refusal, "overtaken": overtaken, "editing": editing}
    return render(request, "shipyard/parts.jinja", context(member, draft, view) | outcome)


def _edit(request: HttpRequest, member: Member, draft: ShipDesign, view: View) -> View:
    sent = request.POST.dict()
    if "history" in sent:
        designs.step(draft, member, back=sent["history"] == "undo")
    elif "shared" in sent:
        require(member.is_gm, "Only the GM decides who sees a design.")
        draft.shared = sent["shared"] == "true"
        draft.save(update_fields=["shared"])
    elif isinstance(upload := request.FILES.get("picture"), UploadedFile):
        webp = pictures.reencode(upload.read(settings.MOST_UPLOAD_BYTES + 1))
        with transaction.atomic():
            key = pictures.store(member.campaign, webp).key
            designs.save(draft, with_art(draft.design, view.deck, key, webp), member)
    elif sent.get("form") in FORMS:
        form = FORMS[str(sent["form"])](draft.design, view, sent)
        designs.save(draft, form.result(), member)
        return replace(view, drawer="", about="") if form.closes else view
    else:
        command = read_command(request.POST.get("command", ""))
        designs.save(draft, command.apply(draft.design, view.deck), member)
        return command.then(view, draft.design)
    return view


@never_cache
def ghost(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Try an edit without keeping it."""
    before = designs.open_design(request, campaign_id, pk)[1].design
    try:
        command = read_command(request.GET.get("command", ""))
        after = command.apply(before, read_view(request.GET, before).deck)
        enforce_limits(after, checked=before)
    except Refusal as reason:
        return render(request, "shipyard/ghost.jinja", {"refusal": str(reason)})
    old = {(station.id, station.deck, station.box) for station in before.stations}
    moved = [s for s in after.stations if (s.id, s.deck, s.box) not in old]
    verdict = {
        "refusal": "",
        "moved": moved,
        "where": sheet.where([(station.x, station.y) for station in moved]),
        "errors": readout.new_errors(before, after),
        "before": readout.figures_of(before),
        "after": readout.figures_of(after),
    }
    return render(request, "shipyard/ghost.jinja", verdict)
