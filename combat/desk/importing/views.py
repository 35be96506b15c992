"""The drop zone and its preview. Nothing joins the campaign until the preview is confirmed."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache

from combat.campaigns import pictures
from combat.campaigns.access import player_of
from combat.campaigns.models import Member
from combat.desk.archive.views import arrive, is_zip
from combat.desk.importing.character_form import CharacterForm
from combat.desk.importing.choice import Choice, sketch
from combat.desk.importing.deck_form import DeckForm
from combat.desk.importing.pick_form import PickForm
from combat.desk.models import Upload
from combat.imports.files import MOST_BYTES
from combat.imports.finds import FoundCharacter, FoundDeck, Haul
from combat.imports.shapes import as_name
from combat.imports.uploads import read_upload
from combat.rules.errors import Refusal, require

GONE = "That file has already been imported, or has waited too long. Choose it again if need be."


@never_cache
def drop_zone(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, fault = player_of(request, campaign_id), ""
    if request.method == "POST":
        try:
            if not isinstance(file := request.FILES.get("file"), UploadedFile):
                raise Refusal("Choose a file first.")
            if member.is_gm and is_zip(file):
                return arrive(request, file)
            return redirect(Upload.hold(member, as_name(file.name), _read(member, file)))
        except Refusal as refusal:
            fault = str(refusal)
    context = {
        "campaign": member.campaign,
        "member": member,
        "fault": fault,
        "most_bytes": MOST_BYTES,
    }
    return render(request, "desk/import/drop-zone.jinja", context)


def _read(member: Member, file: "UploadedFile[bytes]") -> Haul:
    monsters = member.campaign.monsters.values_list("name", Cast("sheet", TextField()))
    bestiary = {name.casefold(): sheet for name, sheet in monsters} if member.is_gm else {}
    haul = read_upload(file.read(MOST_BYTES + 1), file.name or "", bestiary)
    allowed = member.is_gm or isinstance(haul.finds[0], FoundCharacter)
    require(allowed, "Players import D&D Beyond characters. Give this file to your GM.")
    return haul


@never_cache
def preview(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    member = player_of(request, campaign_id)
    if not (upload := member.uploads.filter(pk=upload_id).first()):
        messages.warning(request, GONE)
        return redirect("import", campaign_id)
    forms: dict[type, type[Choice]] = {FoundDeck: DeckForm, FoundCharacter: CharacterForm}
    form = forms.get(type(upload.haul.finds[0]), PickForm)(upload, request)
    if request.method == "POST" and form.is_valid():
        try:
            form.prepare()
            with transaction.atomic():
                # Whoever removes the upload imports it, so a double click imports once.
                require(member.uploads.filter(pk=upload_id).delete()[0], GONE)
                news, address = form.save()
            messages.success(request, news)
            return redirect(address)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"campaign": member.campaign, "upload": upload, "form": form, "sketch": sketch}
    return render(request, form.template, context)


def _upload(request: HttpRequest, campaign_id: int, upload_id: int) -> Upload:
    return get_object_or_404(player_of(request, campaign_id).uploads, pk=upload_id)


def details(request: HttpRequest, campaign_id: int, upload_id: int, number: int) -> HttpResponse:
    """One find in full, for a list that is too long to show them all."""
    upload = _upload(request, campaign_id, upload_id)
    if number >= len(upload.haul.finds) or isinstance(upload.haul.finds[number], FoundDeck):
        raise Http404
    context = {"upload": upload, "number": number, "sketch": sketch}
    return render(request, "desk/import/details.jinja", context)


@cache_control(private=True, max_age=60 * 60)
def picture(
    request: HttpRequest, campaign_id: int, upload_id: int, key: str, turns: int
) -> HttpResponse:
    art = _upload(request, campaign_id, upload_id).haul.pictures
    if key not in art or turns > 3:
        raise Http404
    return HttpResponse(pictures.turned(art[key], turns), content_type="image/webp")
