"""The board stays readable as things move, and a gesture does only what was meant."""

import pytest
from playwright.sync_api import expect

from combat.content.officers import PARTY
from tests.browser.board import Board, put
from tests.browser.officers import Bridge, command

FIREBALL = [power.name for power in PARTY["spelljammer"].powers].index("Fireball")
SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 740}}
WIDER_THAN = "(px) => document.getElementById('hull-heron').getBoundingClientRect().width > px"
NARROWER_THAN = WIDER_THAN.replace("> px", "< px")
NAMES_ARE_WHOLE = """() => {
    const view = document.getElementById("map").getBoundingClientRect();
    const names = [...document.querySelectorAll(".board-label .ship-name")];
    return names.length === 2 && names.map((name) => name.getBoundingClientRect()).every((box) =>
        box.left >= view.left && box.right <= view.right
        && box.top >= view.top && box.bottom <= view.bottom);
}"""
TOKEN_IS_CLEAR = """() => {
    const [a, b] = [".climbs", "#token-sefa .token-halo"].map(
        (selector) => document.querySelector(selector).getBoundingClientRect());
    return a.right < b.left || b.right < a.left || a.bottom < b.top || b.bottom < a.top;
}"""


@pytest.fixture
def enter(server, new_page):
    bridge = Bridge(server)
    return lambda who, **options: Board(bridge.enter(new_page(**options), who))


def test_a_small_phone_follows_the_ships_and_hides_neither_names_nor_token(enter):
    gm, sefa = enter("gm"), enter("sefa", **SMALL_PHONE)
    page = sefa.page
    close = page.locator("#hull-heron").bounding_box()["width"]
    page.wait_for_function(NAMES_ARE_WHOLE)
    put(gm, "grudge", 900, -20, ship="", heading=0)
    page.wait_for_function(NARROWER_THAN, arg=close / 2)
    page.wait_for_function(NAMES_ARE_WHOLE)
    put(gm, "grudge", 5, -125, ship="", heading=1)
    page.wait_for_function(WIDER_THAN, arg=close * 0.9)

    put(gm, "sefa", 3, 0)
    expect(page.get_by_role("button", name="Go down: Below")).to_be_visible()
    (x, y), (left, top) = sefa.middle(".climbs"), sefa.token("sefa")
    sefa.drag((40, 200), (40 + x - left, 200 + y - top))  # pans her under the button
    page.wait_for_function(TOKEN_IS_CLEAR)
    page.wait_for_timeout(5000)
    page.get_by_role("button", name="Go down: Below").tap()
    heron = page.locator("#hulls [data-ship=heron]")
    expect(heron).to_have_attribute("data-show", "1")
    put(gm, "sefa", 9, 0, ship="grudge")
    expect(heron).to_have_attribute("data-show", "0")


def test_the_spelljammers_gestures_do_only_what_was_meant(enter):
    gm, sefa = enter("gm"), enter("sefa")
    page = sefa.page
    command(gm.page, op="roll-initiative")
    command(page, op="focus", action="sail", inputs={"heading": 0, "feet": 40})
    expect(page.locator("#aim .ship-ghost")).to_be_visible()
    sefa.hold(sefa.ahead_of_handle("heron", 0), sefa.ahead_of_handle("heron", 3))
    expect(page.locator("#plot")).to_contain_text("15 ft E")
    expect(page.locator(".ship-ghost:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    page.mouse.up()

    sefa.drag(sefa.token("sefa"), sefa.square("heron", 7, 3))
    expect(page.locator("#toast")).to_contain_text("Leaving the Helm breaks the link")
    gm.shows("sefa", "heron", 4, 1)
    page.get_by_role("button", name="Move anyway").click()
    gm.shows("sefa", "heron", 7, 3)

    door = "#art-heron-door-0-7-3-7-4"
    expect(page.locator(f"{door} title")).to_have_text("Door, open")
    command(page, op="focus", action=f"use:{FIREBALL}")
    expect(page.locator("#act")).to_contain_text("Choose where to aim it")
    sefa.tap(sefa.middle(f"{door} .door-reach"))
    expect(page.locator("#aim .area")).to_be_visible()
    expect(page.locator(f"{door} title")).to_have_text("Door, open")
