"""The console: who is acting, their station, and the action that they are about to take."""

from functools import lru_cache
from typing import Any

import msgspec
from channels.db import database_sync_to_async as in_thread
from django.conf import settings
from markupsafe import Markup

from combat.campaigns.models import Character, Member
from combat.rooms.commands import Command
from combat.rooms.console import buttons, readouts, seats
from combat.rooms.console.drafts import Draft, draft, pages_of
from combat.rooms.console.layout import COMPONENTS, layout
from combat.rooms.console.pages import SHARE_INPUTS, TITLES
from combat.rooms.messages import Call, message
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.actions.powers import SavePower
from combat.rules.fighting import concentration
from combat.rules.questions import Seat
from combat.rules.sheets import Power, with_power
from combat.rules.state import Battle
from combat.rules.terms import Name, Record


class Button(Record, frozen=True):
    actor: Name
    power: Power


@personal("console")
def console(scene: Scene, viewer: Viewer) -> str:
    chosen = draft(scene, viewer)
    if not chosen:
        return "" if viewer.person.role != "player" else _part("head", "no_seat")
    view, actor, person = scene.view, chosen.actor, viewer.person
    titles = tuple((name, TITLES[name]) for name in pages_of(view, actor))
    sheet = scene.venue.campaign_id if actor.character else 0
    return "".join((
        _part("head", "head", readouts.vitals(view, actor), *_others(scene, viewer, chosen)),
        _part("head", "tabs", titles, chosen.page),
        _form(scene, viewer, chosen),
        _part("head", "options", person.own_dice, person.reactions, sheet, actor.id),
    ))  # fmt: skip


@personal("turn-buttons")
def turn_buttons(scene: Scene, viewer: Viewer) -> str:
    return _part("head", "turn_buttons", bool(scene.view.round)) if viewer.person.gm else ""


@message("prefer", Seat, "players", stored=True)
async def prefer(call: Call, seat: Seat) -> None:
    await in_thread(_store_preferences)(call.peer.member.id, seat)
    await call.room.catch_up()


@message("save-button", Button, "players", stored=True)
async def save_button(call: Call, button: Button) -> None:
    """A character keeps it after the battle too."""
    action = SavePower(actor=button.actor, power=button.power)
    await call.room.play(Command(call.id, action, call.peer.member))
    await in_thread(_store_power)(call.scene.venue.campaign_id, button)


def _form(scene: Scene, viewer: Viewer, chosen: Draft) -> str:
    view, focus = scene.view, viewer.focus
    tiles = buttons.buttons(view, chosen, focus)
    main = next(tile for tile in tiles if tile.key == chosen.option.key)
    waiting = f"Waiting for {scene.asking.awaited}." if scene.asking else ""
    command = msgspec.json.encode(chosen.action).decode() if chosen.action else ""
    d20 = chosen.preview.d20
    dice = d20.dice if d20 and viewer.person.own_dice and not main.why else ()
    form: str = macros("room/console/form.jinja").form(
        view, chosen, focus, layout(view, chosen), chosen.page in SHARE_INPUTS,
        components=_components(view, chosen),
        station=_station(view, chosen),
        tiles=_part("buttons", "tiles", tiles, main, chosen.page),
        main=_part("buttons", "main", main, command, waiting, dice, viewer.person.gm),
    )  # fmt: skip
    return form


def _station(view: Battle, chosen: Draft) -> Markup:
    """The readout that goes above a page's buttons."""
    actor, values = chosen.actor, chosen.values
    ship = view.ships.get(actor.place.ship)
    html = Markup()
    if actor.hp == 0 and actor.character:
        html += _part("stations", "death_saves", actor.successes, actor.failures)
    if chosen.page in ("attacks", "tactics"):
        html += _part("stations", "figures", readouts.body(view, actor))
    if chosen.page in ("attacks", "spells", "helm"):
        spell = concentration.spell_of(view, actor)
        html += _part("stations", "magic", actor.slots, actor.sheet.slots, spell, actor.exhaustion)
    if not ship or ship.veiled:
        return html
    match chosen.page:
        case "guns":
            html += _part("stations", "guns", readouts.guns(ship), values.get("weapon"))
        case "manoeuvres" | "helm":
            html = _part("stations", "figures", readouts.helm_figures(view, ship)) + html
        case "spellglass":
            aimed = chosen.target.piece.id if chosen.target else ""
            html += _part("stations", "contacts", readouts.sightings(view, actor), aimed)
        case "core":
            html += _part("stations", "figures", readouts.fuel(ship))
        case "orders" | "wheel":
            html += _part("stations", "figures", readouts.wheel(view, ship))
            html += _part("stations", "hails", readouts.hails(view, ship))
    return html


def _components(view: Battle, chosen: Draft) -> str:
    """The Mechanic's list, which is also how a component is picked."""
    ship = view.ships.get(chosen.actor.place.ship)
    if chosen.page != "core" or not ship or ship.veiled:
        return ""
    name = next((name for name in COMPONENTS if name in chosen.values), "")
    choices = tuple(chosen.choices.get(name, ()))
    return _part("stations", "parts", readouts.parts(ship), name, chosen.values.get(name), choices)


def _others(scene: Scene, viewer: Viewer, chosen: Draft) -> tuple[Any, Any]:
    """Whom else they could act for, by ship or side; and the selected token, if it is another."""
    view, groups = scene.view, dict[str, list[tuple[str, str]]]()
    for creature in seats.runnable(scene, viewer):
        # Crew are many, and are picked on the board.
        if creature.post or creature.taken or not creature.grade or creature is chosen.actor:
            home = view.ships.get(creature.company) or view.sides[creature.side]
            groups.setdefault(home.name, []).append((creature.id, creature.name))
    token = seats.selected(scene, viewer)
    offer = (token.id, token.name) if token and token.id != chosen.actor.id else None
    return tuple((name, tuple(members)) for name, members in groups.items()), offer


def _part(file: str, macro: str, *values: Any) -> Markup:
    return (_drawn.__wrapped__ if settings.DEBUG else _drawn)(file, macro, *values)


@lru_cache(maxsize=4096)
def _drawn(file: str, macro: str, *values: Any) -> Markup:
    html: Markup = getattr(macros(f"room/console/{file}.jinja"), macro)(*values)
    return html


def _store_preferences(member_id: int, seat: Seat) -> None:
    member = Member.objects.get(pk=member_id)
    member.own_dice, member.reactions = seat.own_dice, seat.reactions
    member.save(update_fields=["own_dice", "reactions"])


def _store_power(campaign_id: int, button: Button) -> None:
    for character in Character.objects.filter(campaign=campaign_id, key=button.actor):
        character.sheet = with_power(character.sheet, button.power)
        character.save(update_fields=["sheet"])
