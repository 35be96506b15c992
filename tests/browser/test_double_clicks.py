"""Two clicks 140 ms apart on each button that makes something, with and without lag."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.launcher import PASSWORD, Server
from tests.slow_link import SlowLink

INVITE = """
campaign = Campaign.objects.get(name="Deep Dark")
print(campaign.invitations.create().link, campaign.invitations.create(kind="co-gm").link)
"""
COUNT = """
campaign = Campaign.objects.get(name="Deep Dark")
kinds = campaign.members, campaign.characters, campaign.designs, campaign.ships, campaign.battles
legs = campaign.ships.first().log.filter(text__contains="Bral")
print(*(rows.count() for rows in (*kinds, legs)))
"""


def double_click(page, name, leads_to):
    button = page.get_by_role("button", name=name, exact=True).first
    button.hover()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    posts = []
    page.on("request", note := lambda request: request.method == "POST" and posts.append(request))
    page.clock.set_fixed_time(time.time())  # so that a busy machine doesn't part the clicks
    page.mouse.click(*spot)
    time.sleep(0.14)
    page.mouse.click(*spot)
    expect(page).to_have_url(re.compile(leads_to))
    page.wait_for_load_state()
    page.clock.set_fixed_time(time.time() + 1)
    page.remove_listener("request", note)
    return len(posts)


@pytest.mark.parametrize("lag", [0, 0.25])
def test_a_double_click_does_one_thing(server, new_page, lag):
    with SlowLink(server.port) as link:
        gm, player, co_gm = (new_page(base_url=link.url) for _ in range(3))
        server.claim(gm)
        sent = []

        def twice(page, name, leads_to):
            link.lag = lag
            sent.append(double_click(page, name, leads_to))
            link.lag = 0

        gm.goto("/")
        gm.get_by_label("Campaign name").fill("Deep Dark")
        twice(gm, "Create campaign", r"/campaigns/\d+/$")
        home = gm.url
        for_players, for_a_gm = server.run(INVITE).split()

        player.goto(for_players)
        player.get_by_label("Your name").fill("Olu")
        twice(player, "Join", "/characters/new/$")
        player.get_by_label("Name").first.fill("Pike")
        twice(player, "Save", f"{home}$")
        expect(player.get_by_text("Olu · Player")).to_be_visible()

        co_gm.goto(for_a_gm)
        co_gm.get_by_label("Your name").fill("Nia")
        co_gm.get_by_label("Password").fill(PASSWORD)
        twice(co_gm, "Accept", f"{home}$")
        expect(co_gm.get_by_text("Nia · GM")).to_be_visible()

        gm.goto(home + "shipyard/")
        gm.get_by_label("Name").fill("Egret")
        twice(gm, "Build this hull", r"/shipyard/\d+/")
        gm.get_by_role("button", name="Launch").first.click()
        twice(gm, "Launch her", r"/battles/new/\?ship=")
        setup = gm.url

        gm.goto(f"{home}ships/{setup.split('=')[1]}/")
        reckoning = gm.locator("#travel-reckoning")
        blank = reckoning.text_content()
        gm.get_by_label("Distance").fill("1 day")
        gm.get_by_label("Bound for").fill("Bral")
        expect(reckoning).not_to_have_text(blank)  # it moves the button down
        twice(gm, "Set out", "/ships/")
        expect(gm.locator(".notice.is-success")).to_contain_text("to Bral")

        gm.goto(setup)
        twice(gm, "Start the battle", r"/battles/\d+/$")
        for page in (gm, player, co_gm):
            page.close()  # before the link, or what they are loading fails
    assert server.run(COUNT) == "3 1 1 1 1 1"
    assert not lag or 2 in sent, "The server met no repeat."


def test_two_workers_that_are_sent_one_request_at_once_do_it_once(server, new_page):
    gm = new_page()
    server.claim(gm)
    gm.goto("/")
    token = gm.locator("[name=csrfmiddlewaretoken]").first.input_value()
    headers = {
        "Cookie": "; ".join(f"{c['name']}={c['value']}" for c in gm.context.cookies()),
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def send(worker):
        with closing(HTTPConnection("127.0.0.1", worker.port)) as connection:
            body = urlencode({"csrfmiddlewaretoken": token})
            connection.request("POST", "/campaigns/sample/", body, headers)
            return connection.getresponse().headers["Location"]

    with Server(server.folder) as second, ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, [server, second] * 3)) == {"/battles/2/"}
    assert server.run("print(Battle.objects.count())") == "2"
