"""Links and pictures for the admin's lists."""

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


def buttons(*links: tuple[str, str]) -> SafeString:
    """Each link is a label and an address."""
    anchors = format_html_join("", '<a class="button" href="{1}">{0}</a>', links)
    return format_html('<span class="buttons">{}</span>', anchors)


def listing(model: str, **filters: object) -> str:
    """The address of a filtered list, such as listing("campaigns_monster", campaign=3)."""
    return reverse(f"admin:{model}_changelist", query={k: str(v) for k, v in filters.items()})


def thumbnail(address: str, name: str) -> SafeString:
    image = '<img class="thumbnail" src="{}" alt="Deck plan of {}" loading="lazy">'
    return format_html(image, address, name)
