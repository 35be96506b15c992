import pytest

from tests.cast import client_of
from tests.rooms.sockets import db, join, live
from tests.rooms.tables import start_fight

ROLES = "gm", "gunner", "pilot", "captain", "opponent", "spectator"


def page_of(table, role, query=""):
    return client_of(getattr(table, role)).get(table.battle.get_absolute_url() + query).text


class Talk:
    @classmethod
    async def at(cls, table):
        talk, pages = cls(), await join(table.battle, *(getattr(table, role) for role in ROLES))
        talk.table, talk.pages = table, dict(zip(ROLES, pages, strict=True))
        return talk

    async def hearers(self, words):
        """Who was sent the words. A reload must show them to the same people."""
        sent = {role for role, page in self.pages.items() if words in await page.news()}
        assert sent == {role for role in ROLES if words in await db(page_of, self.table, role)}
        return sent


@pytest.mark.parametrize(
    ("text", "hearers"),
    [
        ("xyzzy", set(ROLES)),
        ("/w gm xyzzy", {"gunner", "gm"}),
        ("/whisper Gwen: xyzzy", {"gunner", "gm"}),
        ("/W pia xyzzy", {"gunner", "pilot"}),
        ("/gr d20 xyzzy", {"gunner", "gm"}),
        ("/w Pia /r d20 xyzzy", {"gunner", "pilot"}),
    ],
)
@live
async def test_who_hears(table, text, hearers):
    talk = await Talk.at(table)
    await talk.pages["gunner"].do("say", text=text)
    assert await talk.hearers("xyzzy") == hearers


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "/w Nobody xyzzy"}, "Whisper to whom?"),
        ({"text": "/wisper Pia xyzzy"}, "The commands are"),
        ({"text": "/r 201d6 xyzzy"}, "200"),
        ({"text": "xyzzy" * 401}, "2,000 characters"),
        ({"text": "xyzzy", "channel": "spokes grudge"}, "closed"),
        ({"text": "xyzzy", "channel": "hail heron grudge"}, "closed"),
    ],
)
@live
async def test_what_is_refused_is_not_said(table, fields, reason):
    talk = await Talk.at(table)
    assert reason in (await talk.pages["gunner"].send("say", **fields)).refusal
    assert await talk.hearers("xyzzy") == set()


@pytest.mark.rule("spokes")
@live
async def test_the_spokes_are_heard_by_those_linked_and_near_at_the_time(table):
    talk = await Talk.at(table)
    gm, gunner = talk.pages["gm"], talk.pages["gunner"]
    await gm.do("put", cid="away", targets=["sefa"], to={"ship": "", "deck": 0, "x": 0, "y": 900})
    await gunner.do("say", text="xyzzy", channel="spokes heron")
    await gm.do("undo", step="away")
    assert await talk.hearers("xyzzy") == {"gm", "gunner", "captain"}
    await gunner.do("say", text="plugh", channel="spokes heron")
    assert await talk.hearers("plugh") == {"gm", "gunner", "captain", "pilot"}
    await gm.do("set-number", target="heron.wheel", number="hp", value=0)
    assert (await gunner.send("say", text="Hello?", channel="spokes heron")).refusal


@pytest.mark.rule("hailing")
@live
async def test_an_accepted_hail_joins_the_two_captains(table):
    talk = await Talk.at(table)
    captain, opponent = talk.pages["captain"], talk.pages["opponent"]
    await start_fight(talk.pages["gm"])
    await captain.do("hail", actor="isolde", target="grudge")
    await opponent.send("hail", actor="morrow", target="heron")
    assert "Heron hails Grudge" in await captain.news() + await db(page_of, table, "captain")
    await captain.do("say", text="xyzzy", channel="hail heron grudge")
    assert await talk.hearers("xyzzy") == {"gm", "captain", "opponent"}


@live
async def test_a_typed_roll_shows_each_die_and_its_sum_and_a_resend_rolls_nothing(table, faces):
    gunner = await join(table.battle, table.gunner)
    faces += [4, 17, 20, 20]
    for _ in range(2):
        await gunner.do("say", cid="same", text="/r d20+5 adv")
    news = await gunner.news()
    assert news.count('<span class="sum">22</span>') == news.count("<li id=") == 1
    assert news.count("is-dropped") == 1


@live
async def test_markup_stays_text(table):
    gm = await join(table.battle, table.gm)
    await gm.do("say", text='</hx-partial><img src=x onerror="alert(1)">')
    assert "&lt;/hx-partial&gt;&lt;img" in await gm.news()
    assert "<img src=x" not in await db(page_of, table, "gm")


@live
async def test_who_is_online(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await join(table.battle, table.pilot, table.pilot)
    assert "3 at the table" in await gm.news()
    await gunner.leave()
    news = await gm.news()
    assert ("2 at the table" in news, "Pia" in news, "Gil" in news) == (True, True, False)
