"""The sample battle on a real server, with a player at each of Heron's posts."""

import json
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

OFFICERS = ("isolde", "sefa", "quill", "brannock", "tamsin")
LAST_SENT = WeakKeyDictionary()
SET_UP = f"""
import json
from combat.rooms.realtime import live
from combat.rules.actions import parse
from tests.cast import client_of, make_gm
from tests.rooms.tables import sample_table

gm = make_gm(Campaign.objects.create(name="Wildspace"), "Gwen")
table = sample_table(gm, seats={{key.capitalize() + "’s player": key for key in {OFFICERS}}})
for ship, initiative in ("heron", 30), ("grudge", 1):
    order = {{"op": "set-initiative", "target": ship, "initiative": initiative}}
    live.push(table.battle, parse(order))
members = {{c.key: c.player for c in gm.campaign.characters.all()}} | {{"gm": gm}}
cookies = {{
    key: {{c.key: c.value for c in client_of(m).cookies.values()}} for key, m in members.items()
}}
print(json.dumps([table.battle.pk, cookies]))
"""


class Bridge:
    """Heron goes first, once the GM rolls initiative."""

    def __init__(self, server):
        self.server = server
        self.battle, self.cookies = json.loads(server.run(SET_UP))

    def enter(self, page, who):
        cookies = self.cookies[who].items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": self.server.url} for name, value in cookies]
        )
        page.goto(f"{self.server.url.rstrip('/')}/battles/{self.battle}/")
        page.wait_for_selector("body.is-live")
        return page


def command(page, **fields):
    """Send what some other panel would."""
    script = """async (fields) => {
        const main = document.querySelector("script[src*='room/main']").src;
        const [, socket] = (await (await fetch(main)).text()).match(/"(\\S*socket\\S*js)"/);
        return (await import(new URL(socket, main))).send(fields);
    }"""
    if LAST_SENT.get(page) == fields:
        page.wait_for_timeout(600)  # or the server would take the two for a double click
    LAST_SENT[page] = fields
    answer = page.evaluate(script, fields)
    assert answer["ok"], answer


def choose(page, label):
    page.locator("#tiles").get_by_role("button", name=label).first.click()
    expect(page.locator("#act b")).to_have_text(label)


def manoeuvre(page, label):
    """The helm's console may have opened on moving the ship."""
    tab = page.locator("#page-manoeuvres")
    tab.click() if tab.is_visible() else page.locator("#page-picker").select_option("manoeuvres")
    choose(page, label)


def act(page, label):
    expect(page.locator("#act.primary b")).to_have_text(label)
    page.locator("#act").click()
