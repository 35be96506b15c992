import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.rules.sheets import Area, Defence, Power, Rider, Save, Sheet
from combat.rules.terms import Damage, Roll
from tests.campaigns.test_pictures import png
from tests.cast import client_of
from tests.forms import filled_in, submit

AWKWARD = Sheet(
    "<b>Zo</b> & “co”",
    stated=(("navigator's tools", 7), ("dex", -1)),
    slots=(4, 0, 2),
    spells=("Haste", "a spell of their own"),
    multiattack=("Claw", "Bite", "Claw"),
    powers=(
        Power("Bite", to_hit=0, reach=5, damage=(Damage(Roll(1, 4, -1), "piercing"),)),
        Power("Claw", to_hit=-1, damage=(Damage(Roll(bonus=1), "slashing"),), text="One\nTwo"),
        Power("Bolt", "action", save=Save("dex", 15, True), area=Area("line", 60, 10), slot=3),
    ),
    riders=(Rider("Archery", to_hit=2), Rider("Mark", damage=Roll(1, 6), type="force")),
    defences=(Defence("vulnerability", "fire", nonmagical=True), Defence("immunity", "acid")),
)


@pytest.mark.parametrize("sheet", [AWKWARD, *CREATURES.values()], ids=lambda sheet: sheet.name)
def test_saving_a_sheet_untouched_changes_nothing(gm, sheet):
    monster = gm.campaign.monsters.create(sheet=sheet)
    assert submit(client_of(gm), monster.get_absolute_url()).status_code == 302
    monster.refresh_from_db()
    assert monster.sheet == sheet


def test_a_player_fills_in_a_character_of_their_own(officer):
    typed = {
        "sheet-name": "Wren",
        "post": "mechanic",
        "sheet-dex": "16",
        "sheet-skills": ["arcana", "ship weapons"],
        "sheet-slots_2": "3",
        "sheet-spells": ["shield", "misty step", "protection from energy"],
        "sheet-resists": ["fire"],
        "power-0-name": "Rapier",
        "power-0-to_hit": "+5",
        "power-0-damage": "1d8+3 Piercing",
        "rider-1-name": "Sneak Attack",
        "rider-1-damage": "3d6",
        "rider-1-once_a_turn": "on",
    }
    submit(client_of(officer), reverse("new-character", args=[officer.campaign_id]), typed)
    wren = officer.characters.get(name="Wren", post="mechanic")
    assert wren.sheet == Sheet(
        "Wren",
        scores=(10, 16, 10, 10, 10, 10),
        skills=("arcana", "ship weapons"),
        slots=(0, 3),
        spells=("shield", "misty step", "protection from energy"),
        defences=(Defence("resistance", "fire"),),
        powers=(Power("Rapier", to_hit=5, reach=5, damage=(Damage(Roll(1, 8, 3), "piercing"),)),),
        riders=(Rider("Sneak Attack", damage=Roll(3, 6), once_a_turn=True),),
    )


def test_a_removed_power_leaves_the_multiattack_too(gm):
    monster = gm.campaign.monsters.create(sheet=AWKWARD)
    submit(client_of(gm), monster.get_absolute_url(), {"power-1-remove": "on", "power-1-name": ""})
    monster.refresh_from_db()
    assert [power.name for power in monster.sheet.powers] == ["Bite", "Bolt"]
    assert monster.sheet.multiattack == ("Bite",)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"sheet-str": "31"}, "less than or equal to 30"),
        ({"sheet-hp": "0"}, "greater than or equal to 1"),
        ({"sheet-stated": "Juggling +3"}, "isn’t a skill or a save"),
        ({"power-0-name": "Axe", "power-0-damage": "1d8"}, "needs a damage type"),
        ({"power-0-name": "Roar", "power-0-save": "wis"}, "The saving throw needs this"),
        ({"power-0-damage": "1d8 fire"}, "This field is required"),
        ({"sheet-portrait": SimpleUploadedFile("me.png", b"<svg/>")}, "a whole PNG"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(officer, typed, complaint):
    character = officer.characters.get()
    page = submit(client_of(officer), character.get_absolute_url(), {"sheet-ac": "19", **typed})
    assert complaint in page.text
    assert filled_in(page)["sheet-ac"] == ["19"]
    assert officer.characters.get().sheet == character.sheet


def test_a_stale_form_does_not_overwrite_a_newer_sheet(officer):
    client, character = client_of(officer), officer.characters.get()
    opened = filled_in(client.get(character.get_absolute_url()))
    character.sheet = replace(character.sheet, ac=18)
    character.save()
    assert client.post(character.get_absolute_url(), opened).status_code == 302
    assert officer.characters.get().sheet.ac == 18


def test_a_portrait_is_stored_and_can_be_removed(officer):
    client, address = client_of(officer), officer.characters.get().get_absolute_url()
    submit(client, address, {"sheet-portrait": SimpleUploadedFile("me.png", png(600, 600))})
    assert officer.characters.get().sheet.portrait == officer.campaign.pictures.get().key
    submit(client, address, {"sheet-no_portrait": "on"})
    assert officer.characters.get().sheet.portrait == ""


def test_a_sheet_is_for_its_player_and_the_gm(gm, officer, opponent, spectator):
    address = officer.characters.get().get_absolute_url()
    seen = [client_of(who).get(address).status_code for who in (gm, officer, opponent, spectator)]
    assert seen == [200, 200, 404, 404]
    assert client_of(officer).get(reverse("new-monster", args=[gm.campaign_id])).status_code == 403


def test_htmx_gets_the_form_without_the_page(officer):
    address = officer.characters.get().get_absolute_url()
    fragment = client_of(officer).get(address, headers={"HX-Request": "true"}).text
    assert fragment.strip().startswith('<div class="dialog-body">')
