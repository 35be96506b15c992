"""The console: who is acting, their station, and the action that they are about to take."""

import msgspec
from channels.db import database_sync_to_async as in_thread

from combat.campaigns.models import Character, Member
from combat.rooms.console import buttons, seats
from combat.rooms.console.choosing import draft
from combat.rooms.console.drafts import Draft
from combat.rooms.console.pages import ACTION_FIRST, SHARE_INPUTS, pages_of
from combat.rooms.console.parts import part, within
from combat.rooms.console.solution import solution
from combat.rooms.console.stations import station
from combat.rooms.console.vitals import vitals
from combat.rooms.messages import Call, message
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import personal
from combat.rules.actions.powers import SavePower
from combat.rules.names import shown_name
from combat.rules.questions import Seat
from combat.rules.sheets import Power, with_power
from combat.rules.terms import Name, Record


class Button(Record, frozen=True):
    actor: Name
    power: Power


@personal("console")
def console(scene: Scene, viewer: Viewer) -> str:
    if scene.venue.ended:
        return part("head", "over")
    chosen = draft(scene, viewer)
    if not chosen:
        return "" if viewer.person.role != "player" else part("head", "no_seat")
    view, actor, person = scene.view, chosen.actor, viewer.person
    who, others = vitals(view, actor), seats.others(scene, viewer, actor)
    token = seats.selected(scene, viewer)
    offer = (token.id, shown_name(view, token)) if token and token.id != actor.id else None
    sheet = scene.venue.campaign_id if actor.character else 0
    return "".join((
        part("head", "head", who, others, offer, tuple(pages_of(view, actor)), chosen.page),
        _form(scene, viewer, chosen),
        part("head", "options", person.own_dice, person.reactions, sheet, actor.id),
    ))  # fmt: skip


@message("prefer", Seat, "players", stored=True)
async def prefer(call: Call, seat: Seat) -> None:
    await in_thread(_store_preferences)(call.peer.member.id, seat)
    await call.room.catch_up()


@message("save-button", Button, "players", stored=True)
async def save_button(call: Call, button: Button) -> None:
    """A character keeps it after the battle too."""
    action = SavePower(actor=button.actor, power=button.power)
    await call.play(action)
    await in_thread(_store_power)(call.scene.venue.campaign_id, button)


def _form(scene: Scene, viewer: Viewer, chosen: Draft) -> str:
    """It reads as a sentence: with what, at what, with which edge; and then the main button."""
    view, page, focus = scene.view, chosen.page, viewer.focus
    main, d20 = buttons.button(chosen), chosen.preview.d20
    every = buttons.tiles(view, chosen, main, focus)
    if leads := page in ACTION_FIRST:
        every = tuple(tile for tile in every if tile.key != main.key)
    tiles = part("buttons", "tiles", every, main)
    waiting = _waiting(scene, chosen)
    command = msgspec.json.encode(chosen.action).decode() if chosen.action else ""
    dice = d20.dice if d20 and viewer.person.own_dice and not main.why else ()
    middle = solution(view, chosen, focus)
    middle += part("buttons", "main", main, command, waiting, dice, viewer.person.gm)
    inside = "".join(station(view, chosen)) + (middle + tiles if leads else tiles + middle)
    return within("form", "form", inside, chosen.actor.id, page, main.key, page in SHARE_INPUTS)


def _waiting(scene: Scene, chosen: Draft) -> str:
    if scene.asking:
        return f"Waiting for {scene.asking.awaited}."
    is_held = chosen.why and chosen.preview.attack and seats.is_up(scene.view, chosen.actor)
    if is_held and not scene.gm and (helmsman := seats.empty_helm(scene)):
        return f"Waiting for the GM, who plays {helmsman.name} at the helm."
    return ""


def _store_preferences(member_id: int, seat: Seat) -> None:
    member = Member.objects.get(pk=member_id)
    member.own_dice, member.reactions = seat.own_dice, seat.reactions
    member.save(update_fields=["own_dice", "reactions"])


def _store_power(campaign_id: int, button: Button) -> None:
    for character in Character.objects.filter(campaign=campaign_id, key=button.actor):
        character.sheet = with_power(character.sheet, button.power)
        character.save(update_fields=["sheet"])
