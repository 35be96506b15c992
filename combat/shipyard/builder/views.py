"""The builder's page, its fragments, and the answer to "would this fit here?"."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from combat.campaigns import pictures
from combat.campaigns.access import player_of
from combat.campaigns.fields import new_key
from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.errors import Refusal, require
from combat.shipyard import design_file, designs, editing
from combat.shipyard.builder import readout, sheet
from combat.shipyard.builder.commands import read_command, read_subject
from combat.shipyard.builder.context import FORMS, context
from combat.shipyard.builder.deck_art import with_art
from combat.shipyard.builder.view import Subject, View, read_view
from combat.shipyard.models import ShipDesign

# Marks a reply as ours. The page sends an edit again until it gets one, whatever a proxy says.
OURS = {"Spelljam-Builder": "1"}


@never_cache
def builder(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    shown = context(member, draft, read_view(request.GET, draft.design))
    shown |= {"rows": sheet.ROWS, "lost_art": design_file.lost_art(draft)}
    return render(request, "shipyard/builder.jinja", shown)


@never_cache
def parts(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Make the edit, if there is one, and draw the page's parts afresh."""
    try:
        return _parts(request, player_of(request, campaign_id), pk)
    except (Http404, PermissionDenied) as error:
        return HttpResponse(status=404 if isinstance(error, Http404) else 403, headers=OURS)


def _parts(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    drafts = designs.designs_for(member)
    # Most polls need no more than this, and a large design is slow to read.
    revision = get_object_or_404(drafts.only("revision"), pk=pk).revision
    if request.GET.get("unless") == str(revision) and not messages.get_messages(request):
        return HttpResponse(status=204, headers=OURS)
    draft = get_object_or_404(drafts, pk=pk)
    view, refusal = read_view(request.GET, draft.design), None
    if request.method == "POST":
        try:
            view = _edit(request, member, draft, view)
        except Refusal as reason:
            refusal = reason
            draft.refresh_from_db()
    shown = context(member, draft, view) | {"refusal": refusal}
    return HttpResponse(render_to_string("shipyard/parts.jinja", shown, request), headers=OURS)


def _edit(request: HttpRequest, member: Member, draft: ShipDesign, view: View) -> View:
    sent = request.POST.dict()
    subject = read_subject(request.POST.get("subject", ""), view)
    if "history" in sent:
        if shortfall := editing.step(draft, member, back=sent["history"] == "undo"):
            messages.warning(request, shortfall)
    elif "shared" in sent:
        require(member.is_gm, "Only the GM decides who sees a design.")
        draft.shared = sent["shared"] == "true"
        draft.save(update_fields=["shared"])
    elif isinstance(upload := request.FILES.get("picture"), UploadedFile):
        webp = pictures.reencode(upload.read(settings.MOST_UPLOAD_BYTES + 1))
        key = new_key()
        with transaction.atomic():
            editing.edit(draft, member, lambda design: with_art(design, subject, key, webp))
            pictures.store(member.campaign, webp, key)
    elif form := FORMS.get(request.POST.get("form", "")):
        editing.edit(draft, member, lambda design: form(design, subject, sent).result())
        return view.closed() if form.closes and view.drawer == sent["form"] else view
    else:
        command = read_command(request.POST.get("command", ""))
        editing.edit(draft, member, lambda design: command.apply(design, subject))
        return command.then(view, draft.design)
    return view


@never_cache
def ghost(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Try an edit without keeping it."""
    before = designs.open_design(request, campaign_id, pk)[1].design
    try:
        command = read_command(request.GET.get("command", ""))
        after = command.apply(before, Subject(read_view(request.GET, before).deck))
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
