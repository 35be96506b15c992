"""Markup in any name, chat line or imported file stays text, wherever it is shown."""

from html.parser import HTMLParser
from xml.etree import ElementTree

import msgspec
import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.desk.admin.scope import within
from combat.rooms.gm.drawers import ARRIVALS, QUICK
from combat.rules.actions import ACTIONS
from tests.cast import client_of
from tests.imports import samples
from tests.rooms.sockets import db, join, live
from tests.site.routes import address, furnished, routes, upload

# It would break out of text, of either kind of quoted attribute, and of a textarea.
MARKUP = "Z\" zed=\"' zed='</textarea><zed>"
PROSE = "name", "label", "text", "blurb"


def marked(record):
    """With markup in all that a person could have typed."""

    def mark(value, key=""):
        if isinstance(value, dict):
            return {name: mark(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [mark(item, key) for item in value]
        typed = isinstance(value, str) and key in (*PROSE, "entries", "multiattack")
        return value[:40] + MARKUP if typed else value

    if isinstance(record, dict):
        return mark(record)
    return msgspec.convert(mark(msgspec.to_builtins(record)), type(record))


class Reader(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "zed" not in (tag, *dict(attributes)), self.get_starttag_text()


def stays_text(html):
    """Gives whether the markup was there at all."""
    Reader().feed(html)
    return "zed" in html


def check(response):
    kind, body = response["Content-Type"], response.getvalue()
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "<" not in response.get("Content-Disposition", "")
    if "svg" in kind:
        ElementTree.fromstring(body)
    if "html" in kind or "svg" in kind:
        return stays_text(body.decode())
    assert b"zed" not in body or "attachment" in response["Content-Disposition"]
    return False


@pytest.fixture
def it(gm):
    User.objects.create_superuser("owner")
    gm.campaign.name = gm.campaign.notes = gm.campaign.secret_notes = MARKUP
    gm.campaign.save()
    it = furnished(gm, marked(sample_battle()), marked(STOCK["heron"]))
    it.homebrew = upload(gm, marked(samples.homebrew()), f"{MARKUP[:12]}<zed>.json")
    it.campaign.members.update(name=MARKUP)
    it.campaign.battles.update(name=MARKUP)
    it.ship.crew.update(name=MARKUP)
    it.ship.record(MARKUP)
    return it


@pytest.mark.parametrize("role", ["gm", "gunner"])
def test_every_page_and_download(it, role):
    client = client_of(getattr(it, role))
    addresses = {name: address(name, it) for name in routes()} | {"join": it.invitation.link}
    shown = {name for name, path in addresses.items() if check(client.get(path))}
    assert {"room", "campaign", "builder", "voyage", "notes", "end_battle", "character"} <= shown
    assert role != "gm" or {"import-preview", "import-details", "room-offers", "table"} <= shown
    assert check(client_of(None).get(it.invitation.link))


def test_the_admin(it):
    client = client_of(it.gm)
    for model in admin.site._registry.keys() - {User}:
        pages = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        row = within(model.objects.all(), [it.campaign.pk]).last()
        assert check(client.get(reverse(f"{pages}_changelist"), {"q": MARKUP}))
        for page in "change", "delete", "history":
            check(client.get(reverse(f"{pages}_{page}", args=[row.pk])))


@live
async def test_all_that_a_socket_is_sent(it, settings):
    settings.COMMANDS_A_SECOND = 100_000
    pages = gm, _ = await join(it.battle, it.gm, it.gunner)
    heard, at = [], {"x": 0, "y": 0, "on": "morrow"}

    async def do(page, op, **fields):
        frame = await page.send(op, **fields)
        data = frame.header.get("data") or {}
        heard.extend([frame.html, *(data.get(key) or "" for key in ("html", "picture"))])

    await do(
        gm, "add-creature", sheet=msgspec.to_builtins(marked(CREATURES["gloamray"])), side=MARKUP
    )
    await do(gm, "add-body", name=MARKUP)
    await do(gm, "add-effect", targets=["heron", "tamsin", "grudge"], effect={"name": MARKUP})
    await do(gm, "quick", kind="damage", targets=["grudge"], amount="9999", name=MARKUP)
    for page in pages:
        for text in MARKUP, f"/roll d20 {MARKUP}", f"/me {MARKUP}", f"/w gm {MARKUP}":
            await do(page, "say", text=text)
        for op in "ping", "piece-menu", "pick":
            await do(page, op, at=at)
        await do(page, "ruler", ends=[at, at | {"on": "tamsin"}])
        await do(page, "plot", pieces=["tamsin"], to=at)
        await do(page, "roll-call")
    await do(gm, "autopilot-settings")
    for drawer in *QUICK, *ARRIVALS, "order", "edit":
        for key in "grudge", "morrow":
            await do(gm, "focus", drawer=drawer, selected=[key])
    await do(gm, "focus", drawer="")
    for actor in "isolde", "sefa", "quill", "brannock", "tamsin":
        for action in ACTIONS:
            typed = {"listing": True, "power.name": MARKUP, "effect.name": MARKUP}
            await do(gm, "focus", actor=actor, action=action, inputs=typed)
    heard += [frame.html for page in pages for frame in await page.frames()]
    assert sum(map(stays_text, heard)) > 50
    for name in "room", "room-refresh", "end_battle", "room-log":
        check(await db(lambda name=name: client_of(it.gm).get(address(name, it))))
