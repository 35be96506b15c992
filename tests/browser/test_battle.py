"""The main job: a GM and two players fight the sample battle, through a server's death."""

import re

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.officers import act, manoeuvre

MOST_ROUNDS = 25


def join(page, link, name, seat):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label(seat).check()
    page.get_by_role("button", name="Join").click()
    page.wait_for_selector("body.is-live")
    return Board(page)


def test_a_battle_goes_on_after_the_server_is_killed(server, new_page):
    gm = Board(new_page())
    server.claim(gm.page)
    gm.page.get_by_role("button", name="Invite", exact=True).click()
    link = gm.page.get_by_role("dialog").get_by_role("textbox").first.input_value()
    gm.page.keyboard.press("Escape")
    pilot, gunner = join(new_page(), link, "Pia", "Sefa"), join(new_page(), link, "Gil", "Tamsin")
    table = gm, pilot, gunner

    gunner.drag(gunner.token("tamsin"), gunner.square("heron", 21, 4))
    for board in table:
        board.shows("tamsin", "heron", 21, 4)
    gunner.drag(gunner.token("tamsin"), gunner.square("heron", 22, 2))
    pilot.lead_ship("heron", squares=4)
    for board in table:
        board.shows_ship("heron", 20, 0, 0)
        board.shows("tamsin", "heron", 22, 2)

    # One hit will now leave the Fins Damaged, or worse, so no run of dice makes this long.
    gm.page.locator("#contacts").get_by_role("button", name="Grudge").click()
    gm.page.get_by_label("Grudge: Fins").fill("26")
    gm.page.keyboard.press("Enter")
    gm.page.get_by_role("button", name="Roll initiative", exact=True).click()
    fins = "#art-grudge-fins"
    for _ in range(MOST_ROUNDS):
        fire_a_round(gm, pilot, gunner, fins)
        if "is-" in gunner.page.locator(fins).get_attribute("class"):
            break
    harm = gunner.page.locator(fins).get_attribute("class")
    assert re.search("damaged|malfunctioning|wrecked", harm)
    for board in table:
        expect(board.page.locator(fins)).to_have_class(harm)

    server.kill()
    for board in table:
        expect(board.page.locator("#offline")).to_be_visible()
    server.start()
    for board in table:
        board.page.wait_for_selector("body.is-live")
        expect(board.page.locator(fins)).to_have_class(harm)
        board.shows_ship("heron", 20, 0, 0)
    gunner.drag(gunner.token("tamsin"), gunner.square("heron", 21, 4))
    for board in table:
        board.shows("tamsin", "heron", 21, 4)
    gunner.page.reload()
    expect(gunner.page.locator("#log")).to_contain_text("at Grudge’s Fins")


def fire_a_round(gm, pilot, gunner, target):
    """From whoever's turn it is to the Gunner's first shot in Heron's next."""
    now = gm.page.locator(".turn.is-now")
    fresh = not gunner.page.locator("#log [data-shot]").count()
    while not (fresh and now.get_attribute("id") == "turn-of-heron"):
        before, fresh = now.get_attribute("id"), True
        gm.page.get_by_role("button", name="Next turn", exact=True).click()
        expect(now).not_to_have_id(before)
    manoeuvre(pilot.page, "Hold course")
    act(pilot.page, "Hold course")
    gunner.tap(gunner.middle(f"{target} .fins"))
    expect(gunner.page.locator("#console")).to_contain_text("Grudge’s Fins")
    shots = gm.page.locator("#log [data-shot]").count()
    act(gunner.page, "Fire")
    for board in gm, gunner:
        expect(board.page.locator("#log [data-shot]")).to_have_count(shots + 1)
