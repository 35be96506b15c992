"""Everything that the builder's templates show."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.conf import settings
from msgspec.structs import asdict

from combat.campaigns.models import Member
from combat.rules.building import edits
from combat.rules.building.outfitting import pieces
from combat.rules.building.weapons import custom_weapons
from combat.rules.errors import Refusal
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design
from combat.shipyard import designs, editing
from combat.shipyard.builder import forms, readout, sheet, station_forms
from combat.shipyard.builder.view import Subject, View
from combat.shipyard.drawing import Drawing, Frame, drawing
from combat.shipyard.drawing_paths import area_path
from combat.shipyard.models import ShipDesign

FORMS: dict[str, type[forms.DesignForm]] = {
    "ship": forms.ShipForm,
    "hull": forms.HullForm,
    "crew": forms.CrewForm,
    "deck": forms.DeckForm,
    "art": forms.ArtForm,
    "label": forms.LabelForm,
    "station": station_forms.StationForm,
    "weapon": station_forms.WeaponForm,
}
DRAWERS = (FORMS.keys() - {"art"}) | {"add-deck", "launch"}
EMPTY_SHEET = Frame(-40, -40, 560, 480)
RULERS = 24  # the units that a fitted view leaves for them


def context(member: Member, draft: ShipDesign, view: View) -> dict[str, Any]:
    design = draft.design
    view, drawer = _drawer(member, draft, view.within(design))
    art = drawing(design, draft.campaign_id)
    history = set(editing.history(draft, member).values_list("undone", flat=True))
    level = edits.level_of(design, view.deck)
    return {
        "member": member,
        "draft": draft,
        "design": design,
        "view": view,
        "here": level,
        "subject": asdict(Subject(view.deck, view.about, design.decks[level].offset)),
        "things": area_path(frozenset(edits.things(design, level))),
        "drawer": drawer,
        "art": art,
        "levels": art.levels[::-1],
        "plan": layout(design),
        "frame": _frame(design, art),
        "keel": sheet.keel(design),
        "guide": sheet.guide(design),
        "heat": sheet.heat(design, level, view.cover),
        "pieces": pieces(design).values(),
        "custom": custom_weapons(design),
        "placed": Counter(station.fitting for station in design.stations),
        "figures": readout.figures_of(design),
        "plot": readout.plot(design),
        "flags": readout.flags(design),
        "can_undo": False in history,
        "can_redo": True in history,
    }


def _drawer(member: Member, draft: ShipDesign, view: View) -> tuple[View, dict[str, Any]]:
    """A drawer closes once what it was about has gone."""
    if view.drawer in DRAWERS:
        with suppress(Refusal):
            return view, _contents(member, draft, view)
    return view.closed(), {}


def _contents(member: Member, draft: ShipDesign, view: View) -> dict[str, Any]:
    design, contents = draft.design, dict[str, Any]()
    subject = Subject(view.deck, view.about)
    if view.drawer in FORMS:
        contents["form"] = FORMS[view.drawer](design, subject)
    if view.drawer == "deck":
        contents["megabytes"] = settings.MOST_UPLOAD_BYTES >> 20
        if design.decks[subject.level(design)].art:
            contents["art"] = forms.ArtForm(design, subject)
    if view.drawer == "launch":
        contents["ships"] = designs.ships_for(member).filter(source=draft, lost=False)
    return contents


def _frame(design: Design, art: Drawing) -> Frame:
    if not layout(design).bounds[2]:
        return EMPTY_SHEET
    x, y, width, height = art.frame
    return Frame(x - RULERS, y - 2 * RULERS, width, height + 4 * RULERS)
