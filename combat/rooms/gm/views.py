"""The lists that the GM picks a newcomer from."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from combat.campaigns.access import gm_of
from combat.rooms.models import Battle, Claim
from combat.rooms.setup.catalogue import Beast, Vessel, catalogue
from combat.rooms.storage import journal
from combat.rules.sheets import Sheet

MOST_SHOWN = 40


class Row(NamedTuple):
    source: str
    group: str
    name: str
    about: str
    why_not: str = ""
    portrait: str = ""


@require_safe
@never_cache
def offers(request: HttpRequest, battle_id: int, kind: str) -> HttpResponse:
    battle = get_object_or_404(Battle, pk=battle_id)
    gm_of(request, battle.campaign_id)
    lists = {"ship": _ships, "monster": _monsters, "character": _characters}
    if kind not in lists:
        raise Http404
    rows = list(islice(lists[kind](battle, request.GET.get("q", "")), MOST_SHOWN + 1))
    context = {"rows": rows[:MOST_SHOWN], "more": len(rows) > MOST_SHOWN}
    return render(request, "room/gm/offers.jinja", context)


def _ships(battle: Battle, wanted: str) -> Iterator[Row]:
    here = journal.load(battle.pk).state.ships
    for source, offer in catalogue(battle.campaign).items():
        if not isinstance(offer, Vessel) or not _matches(offer.name, wanted):
            continue
        if not (offer.row and offer.row.key in here):
            hull, claim = offer.design.hull, getattr(offer.row, "claim", None)
            guns = sum(station.kind == "weapon" for station in offer.design.stations)
            about = f"AC {hull.ac} · {hull.hp} HP · {guns} weapon{'s' * (guns != 1)}"
            why_not = _elsewhere(claim, battle) if claim else offer.why_not.capitalize()
            yield Row(source, offer.group, offer.name, about, why_not, offer.portrait)


def _monsters(battle: Battle, wanted: str) -> Iterator[Row]:
    for source, offer in catalogue(battle.campaign).items():
        if isinstance(offer, Beast) and _matches(offer.name, wanted):
            yield Row(source, offer.group, offer.name, _in_brief(offer.sheet))


def _characters(battle: Battle, wanted: str) -> Iterator[Row]:
    absent = battle.campaign.characters.exclude(key__in=journal.load(battle.pk).state.creatures)
    for one in absent.select_related("claim__battle", "player"):
        if _matches(one.name, wanted):
            facts = one.player, one.post.capitalize(), f"{one.hp_left} of {one.hp_most} HP"
            about = "Dead" if one.dead else " · ".join(str(fact) for fact in facts if fact)
            why_not = _elsewhere(getattr(one, "claim", None), battle)
            yield Row(f"character:{one.key}", "Not in this battle", one.name, about, why_not)


def _matches(name: str, wanted: str) -> bool:
    """Each word that is wanted starts a word of the name."""
    words = re.findall(r"\w+", name.casefold())
    starts = re.findall(r"\w+", wanted[:80].casefold())
    return all(any(word.startswith(start) for word in words) for start in starts)


def _elsewhere(claim: Claim | None, battle: Battle) -> str:
    return f"In the battle “{claim.battle}”" if claim and claim.battle_id != battle.pk else ""


def _in_brief(sheet: Sheet) -> str:
    return (
        f"{sheet.size.capitalize()} · AC {sheet.ac} · {sheet.hp} HP{' · flies' * bool(sheet.fly)}"
    )
