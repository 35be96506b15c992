"""Questions, preferences and saved buttons, over the room's socket."""

from combat.rules.sheets import Power
from tests.rooms.sockets import db, join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action


@live
async def test_own_dice_are_asked_for_and_everyone_sees_who_is_awaited(table):
    pages = await join(table.battle, table.gm, table.gunner, table.captain, table.spectator)
    gm, gunner, captain, spectator = pages
    await clear_for_action(gm)
    await gunner.do("prefer", own_dice=True, reactions="never")
    await db(table.gunner.refresh_from_db)
    assert (table.gunner.own_dice, table.gunner.reactions) == (True, "never")

    asked = await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge", faces="19")
    prompt = asked.html + await gunner.news()
    assert prompt.count("a d10") == 3
    assert "Roll for me" in prompt
    assert "Roll for them" in await gm.news()
    for page in captain, spectator:
        news = await page.news()
        assert "Waiting for <b>Gil</b>" in news
        assert "data-question" not in news

    question = room_of(table.battle).moment.pending.question.id
    assert (
        "can’t show 11" in (await gunner.send("answer", question=question, faces="1 2 11")).refusal
    )
    await gunner.do("answer", question=question, faces="1 2 3")
    hull = (await moment_of(table.battle)).state.ships["grudge"]
    assert hull.parts["hull"].hp == hull.design.hull.hp - 6


@live
async def test_a_saved_button_reaches_the_character(table):
    gunner = await join(table.battle, table.gunner)
    power = {"name": "Dagger", "to_hit": 7, "reach": 5}
    assert (await gunner.send("save-button", actor="sefa", power=power)).refusal
    await gunner.do("save-button", actor="tamsin", power=power)
    saved = Power("Dagger", to_hit=7, reach=5)
    assert saved in (await moment_of(table.battle)).state.creatures["tamsin"].sheet.powers
    rows = await db(lambda: dict(table.campaign.characters.values_list("key", "sheet")))
    assert [key for key, sheet in rows.items() if saved in sheet.powers] == ["tamsin"]
