"""The GM's drawers, from the fields that their forms send."""

import html
import json
import re

import pytest

from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rooms import launch
from combat.rooms.gm import statblock
from combat.rooms.models import Claim
from combat.rules.sheets import Area, Defence, Power, Save, Sheet, Trait
from combat.rules.terms import Damage, Roll
from combat.shipyard import fleet
from tests.cast import client_of
from tests.rooms.sockets import db, join, live, moment_of
from tests.rooms.tables import start_fight

SOUTH = {"x": 0, "y": 4000}  # 1,000 ft


async def state_of(table):
    return (await moment_of(table.battle)).state


async def add(page, source, **fields):
    return (await page.do("add", source=source, **{"side": "pirates"} | fields)).header["data"][
        "ids"
    ]


def in_service(campaign):
    """A damaged ship with a wounded officer."""
    row = fleet.commission(campaign.designs.create(design=STOCK["bodkin"]))
    row.hp, row.charges = {"hull": 33}, 2
    row.save()
    officer = campaign.characters.create(sheet=Sheet("Ondine", hp=30), post="captain", hp=12)
    row.berths.create(character=officer)
    return row, officer


def offers(table, kind, q=""):
    address = f"{table.battle.get_absolute_url()}offers/{kind}"
    page = client_of(table.gm).get(address, {"q": q}).text
    return re.findall(r"<b>(.*?)</b>", page)


@live
async def test_monsters_arrive_where_the_board_was_tapped_and_one_undo_takes_them_away(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    before = await state_of(table)
    fields = {"at": SOUTH, "count": "3", "hidden": "on", "side": "", "new_side": "Eels"}
    ids = await add(gm, "creature:void-eel", cid="eels", **fields)
    state = await state_of(table)
    eels = [state.creatures[key] for key in ids]
    assert [(eel.hidden, state.sides[eel.side].name) for eel in eels] == [(True, "Eels")] * 3
    assert (eels[0].place.x, eels[0].place.y) == (0, 1000)
    assert await gunner.frames() == []
    await gm.do("undo", step="eels")
    assert await state_of(table) == before


@live
async def test_a_campaign_ship_comes_as_she_stands_and_is_claimed(table):
    row, officer = await db(in_service, table.campaign)
    gm = await join(table.battle, table.gm)
    assert await add(gm, f"ship:{row.key}", side="party") == [row.key]
    state = await state_of(table)
    ship, ondine = state.ships[row.key], state.creatures[officer.key]
    assert (ship.parts["hull"].hp, ship.charges) == (33, 2)
    assert (ondine.hp, ondine.post, ondine.place.ship) == (12, "captain", row.key)
    assert {*await db(list, row.crew.values_list("key", flat=True))} <= state.creatures.keys()
    assert await db(table.battle.claims.count) == 2
    assert "already" in (await gm.send("add", source=f"ship:{row.key}", side="party")).refusal


@live
async def test_what_another_battle_holds_stays_there_and_a_refusal_claims_nothing(table):
    row, officer = await db(in_service, table.campaign)
    gm = await join(table.battle, table.gm)
    assert (await gm.send("add", source=f"ship:{row.key}")).refusal == "Name the side."
    assert not await db(Claim.objects.exists)
    other = await db(launch.start, table.campaign, "Elsewhere", sample_battle())
    await db(launch.claim, other, [row.key], [officer.key])
    for source in f"ship:{row.key}", f"character:{officer.key}":
        assert "“Elsewhere”" in (await gm.send("add", source=source, side="party")).refusal


@live
async def test_nothing_of_another_campaign_can_be_named(table, other_gm):
    row, officer = await db(in_service, other_gm.campaign)
    monster = await db(other_gm.campaign.monsters.create, sheet=Sheet("Theirs"))
    gm = await join(table.battle, table.gm)
    theirs = {
        "ship": row.key,
        "design": row.source_id,
        "character": officer.key,
        "monster": monster.pk,
    }
    for kind, key in theirs.items():
        refusal = (await gm.send("add", source=f"{kind}:{key}", side="party")).refusal
        assert refusal == "That is no longer in the campaign."
    assert (await gm.send("bring-in", side="party", creatures=[])).refusal


@live
async def test_a_creature_is_made_up_on_the_spot(table):
    gm = await join(table.battle, table.gm)
    typed = {"name": "Ogre", "hp": "59", "to_hit": "+6", "damage": "2d8+4 bludgeoning", "fly": ""}
    [key] = await add(gm, "sketch", **{f"sketch.{name}": value for name, value in typed.items()})
    ogre = (await state_of(table)).creatures[key]
    [attack] = ogre.sheet.powers
    assert (ogre.hp, attack.to_hit, attack.damage) == (
        59,
        6,
        (Damage(Roll(2, 8, 4), "bludgeoning"),),
    )


def test_the_lists_are_searched(table):
    for number in range(60):
        table.campaign.monsters.create(sheet=Sheet(f"Imp {number}"))
    table.campaign.monsters.create(sheet=Sheet("Young Red Dragon"))
    table.campaign.characters.create(sheet=Sheet("Ondine"))
    assert len(offers(table, "monster")) == 40
    assert offers(table, "monster", " dragon  RED") == ["Young Red Dragon"]
    assert offers(table, "ship", "wren") == ["Wren"]
    assert offers(table, "character") == ["Ondine"]


@pytest.mark.parametrize(
    ("fields", "dice", "hp"),
    [
        ({"kind": "damage", "amount": " 12 "}, [], 8),
        ({"kind": "damage", "amount": "1d6 + 1 Fire + 2 cold"}, [4], 13),
        ({"kind": "damage", "amount": "1d4", "type": "healing"}, [3], 23),
        ({"kind": "attack", "amount": "5", "to_hit": "+30"}, [2], 15),
        ({"kind": "attack", "amount": "5", "to_hit": "+30"}, [1], 20),
        (
            {
                "kind": "save",
                "amount": "9",
                "save.dc": "2",
                "save.ability": "str",
                "save.half": "on",
            },
            [15],
            16,
        ),
        ({"kind": "save", "amount": "9", "save.dc": "40", "save.ability": "str"}, [15], 11),
    ],
)
@live
async def test_quick_harm_and_help(table, faces, fields, dice, hp):
    gm = await join(table.battle, table.gm)
    await gm.do("set-number", target="brannock", number="hp", value=20)
    faces += dice
    await gm.do("quick", targets=["brannock"], **fields)
    assert (await state_of(table)).creatures["brannock"].hp == hp


@live
async def test_quick_effects(table):
    gm = await join(table.battle, table.gm)
    await gm.do(
        "quick", kind="effect", targets=["tamsin", "sefa"], **{"effect.conditions": "prone"}
    )
    bless = {"effect.name": "Bless", "effect.0.change": "bonus", "effect.0.amount": "1d4"}
    await gm.do("quick", kind="effect", targets=["sefa"], **bless)
    prone, blessed = (e.charm for e in (await state_of(table)).creatures["sefa"].effects[-2:])
    assert (prone.name, prone.conditions) == ("Prone", ("prone",))
    assert [(m.change, m.amount) for m in blessed.modifiers] == [("bonus", Roll(1, 4))]
    assert "Tap a target" in (await gm.send("quick", kind="damage", amount="3")).refusal


@pytest.mark.parametrize("key", ["grudge", "sefa"])
@live
async def test_every_control_of_the_edit_drawer_is_accepted(table, settings, key):
    settings.COMMANDS_A_SECOND = 100_000
    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    await gm.do("focus", drawer="edit", selected=[key])
    drawer = (await gm.news()).partition('id="drawer-edit"')[2].partition("</section>")[0]
    controls = re.findall(r"<(?:button|input) ([^>]*)data-(?:command|send)='([^']*)'", drawer)
    assert len(controls) > 30
    for number, (attributes, command) in enumerate(controls):
        field = re.search(r'name="(\w+)" value="([^"]*)"', attributes)
        typed = {field[1]: html.unescape(field[2]) or "7"} if field else {}
        await gm.do(cid=f"step{number}", **json.loads(command), **typed)
        await gm.do("undo", step=f"step{number}")


@live
async def test_the_head_says_who_is_awaited_and_asks_about_a_wreck(table):
    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    for actor in "isolde", "sefa":
        frame = await gm.do("end-turn", actor=actor)
    assert "Waiting on Tamsin</b><small>Gil · Gunner" in frame.html
    await gm.do("quick", kind="damage", targets=["grudge"], amount="9999")
    assert "Grudge’s hull is wrecked" in await gm.news()


@live
async def test_a_player_gets_no_drawer(table):
    gunner = await join(table.battle, table.gunner)
    await gunner.do("focus", drawer="edit", selected=["grudge"])
    assert "drawer-edit" not in await gunner.news()


def test_a_sheet_in_words():
    fire = (Damage(Roll(6, 6), "fire"),)
    breath = Power(
        "Breath",
        "action",
        save=Save("dex", 14, True),
        area=Area("cone", 30),
        damage=fire,
        recharge=5,
    )
    sheet = Sheet(
        "Drake", "large", saves=("con",), stated=(("stealth", 4),), immune_to=("prone",),
        defences=(Defence("resistance", "slashing", True),), powers=(breath,),
        traits=(Trait("Airless", "It needs no air."),),
    )  # fmt: skip
    assert statblock.lines(sheet) == [
        ("Size", "Large"),
        ("Saves", "Con +2"),
        ("Skills", "Stealth +4"),
        ("Resists", "slashing (nonmagical)"),
        ("Immune to", "prone"),
        ("Airless", "It needs no air."),
        ("Breath", "Action · recharge 5–6 · 30-ft cone · 6d6 fire · DC 14 Dexterity for half."),
    ]


@live
async def test_undoing_an_arrival_frees_it_for_another_battle_but_removing_it_does_not(table):
    row, _ = await db(in_service, table.campaign)
    gm = await join(table.battle, table.gm)
    await add(gm, f"ship:{row.key}", cid="arrival", side="party")
    await gm.do("remove", cid="removal", targets=[row.key])
    await gm.do("rename", cid="later", target="heron", name="Egret")
    await gm.do("undo", step="later")
    assert await db(table.battle.claims.count) == 2
    await gm.do("undo", step="arrival", through="removal")
    assert not await db(Claim.objects.exists)
