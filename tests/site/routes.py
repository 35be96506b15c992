"""A campaign with something behind every route, and the address of each."""

import json
from io import BytesIO
from types import SimpleNamespace

from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver, reverse
from msgspec.structs import replace
from PIL import Image

from combat.campaigns import pictures
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.desk.models import Forecast
from combat.rooms.realtime import live
from combat.rules.actions.gm_turns import RollInitiative
from combat.rules.sheets import Sheet
from combat.shipyard import fleet
from tests.cast import client_of
from tests.imports import samples
from tests.rooms.tables import sample_table


def routes(patterns=None, parts=()):
    """The names of each route's arguments, by its own name. The admin's are left out."""
    found = {}
    for one in get_resolver().url_patterns if patterns is None else patterns:
        inner = (*parts, *one.pattern.converters)
        if not hasattr(one, "url_patterns"):
            found[one.name] = inner
        elif one.namespace != admin.site.name:
            found |= routes(one.url_patterns, inner)
    return found


def upload(member, data, name="file.json"):
    file = SimpleUploadedFile(name, json.dumps(data).encode())
    client_of(member).post(reverse("import", args=[member.campaign_id]), {"file": file})
    return member.uploads.latest("pk")


def furnished(gm, state=None, design=STOCK["heron"]):
    """All of it is the GM's, but for the Gunner's character, who serves in the one ship."""
    table = sample_table(gm, state or sample_battle())
    campaign, png = table.campaign, BytesIO()
    Image.new("RGB", (8, 8)).save(png, "PNG")
    draft = campaign.designs.create(design=design, author=gm)
    ship = fleet.commission(draft)
    ship.berths.create(character=table.gunner.characters.get())
    moment = live.push(table.battle, RollInitiative(), gm)
    deck = upload(gm, samples.cabin_map(), "cabin.dd2vtt")
    forecast = Forecast.objects.create(
        member=gm, title=campaign.name, state=moment.state, runs=1, seed=1, stage="stopped"
    )
    return SimpleNamespace(
        **vars(table),
        draft=draft,
        ship=ship,
        deck=deck,
        forecast=forecast,
        line=moment.latest.step,
        homebrew=upload(gm, samples.homebrew()),
        monster=campaign.monsters.create(sheet=replace(Sheet("Imp"), name=design.name)),
        picture=pictures.store(campaign, pictures.reencode(png.getvalue())),
        invitation=campaign.invitations.create(),
    )


def address(name, it):
    values = {
        "campaign_id": it.campaign.pk,
        "battle_id": it.battle.pk,
        "pk": it.draft.pk,
        "key": it.ship.key,
        "monster_id": it.monster.pk,
        "upload_id": it.homebrew.pk,
        "token": "not-a-real-link",
        "slug": "heron",
        "kind": "ship",
        "number": 0,
        "turns": 0,
    } | {
        "character": {"key": "tamsin"},
        "picture": {"key": it.picture.key},
        "import-picture": {"upload_id": it.deck.pk, "key": next(iter(it.deck.haul.pictures))},
        "forecast": {"pk": it.forecast.pk},
        "forecast-progress": {"pk": it.forecast.pk},
        "forecast-battle": {"pk": it.battle.pk},
    }.get(name, {})
    path = reverse(name, kwargs={part: values[part] for part in routes()[name]})
    return f"{path}?before={it.line}" if name == "room-lines" else path
