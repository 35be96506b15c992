from typing import IO, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from combat.campaigns.access import gm_of
from combat.campaigns.models import Campaign
from combat.desk.archive.reading import restore
from combat.desk.archive.writing import export
from combat.rules.errors import Refusal

NOT_A_ZIP = "That isn’t an exported campaign, whose name ends in .spelljam.zip."


@never_cache
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return download(gm_of(request, campaign_id).campaign)


def download(campaign: Campaign) -> HttpResponse:
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.localdate()}.spelljam.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export(campaign).read(), content_type="application/zip", headers=headers)


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    fault = ""
    if request.method == "POST":
        try:
            if not isinstance(file := request.FILES.get("file"), UploadedFile):
                raise Refusal("Choose a file first.")
            if not is_zip(file):
                raise Refusal(NOT_A_ZIP)
            return arrive(request, file)
        except Refusal as refusal:
            fault = str(refusal)
    context = {"fault": fault, "most_bytes": settings.MOST_UPLOAD_BYTES}
    return render(request, "desk/import/campaign.jinja", context)


def is_zip(file: "UploadedFile[bytes]") -> bool:
    start = file.read(2)
    file.seek(0)
    return bool(start == b"PK")


def arrive(request: HttpRequest, file: "UploadedFile[bytes]") -> HttpResponse:
    assert isinstance(request.user, User)
    campaign = restore(cast(IO[bytes], file), request.user)
    links = "Old links don’t work here: send your players new ones from Invitations and seats."
    messages.success(request, f"{campaign} has arrived. {links}")
    return redirect(campaign)
