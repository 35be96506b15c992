"""Shows a secret link, ready to copy or scan."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from combat.campaigns.links import qr_code, shareable
from combat.campaigns.models import Invitation, Member
from combat.desk.admin.scope import Scoped


def link_to_share(request: HttpRequest, path: str, with_code: bool) -> str:
    link = shareable(request, path)
    text = format_html(
        '<span class="buttons"><code>{0}</code>'
        '<button type="button" class="button" data-copy="{0}">Copy</button></span>',
        link,
    )
    code = '{}<span class="qr" role="img" aria-label="QR code for this link">{}</span>'
    return format_html(code, text, qr_code(link)) if with_code else text


class ShowsLinks(Scoped):
    """A link's address depends on the request, which the admin doesn't give to a column."""

    def link_field(self, request: HttpRequest, with_code: bool = False) -> Any:
        @admin.display(description="link")
        def link(holder: Member | Invitation) -> str:
            if isinstance(holder, Member) and (holder.is_gm or holder.removed):
                return "None"
            if not holder.pk or (isinstance(holder, Invitation) and holder.revoked):
                return "Closed" if holder.pk else "Save to make it."
            return link_to_share(request, holder.link, with_code)

        return request.__dict__.setdefault(f"link_field_{with_code}", link)
