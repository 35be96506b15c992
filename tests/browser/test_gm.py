"""The GM's drawers, by mouse, touch and keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.officers import Bridge
from tests.browser.test_officers import NOT_SIZES
from tests.browser.test_pages import WCAG_AA


@pytest.fixture
def enter(server, new_page):
    bridge = Bridge(server)
    return lambda who, **options: Board(bridge.enter(new_page(**options), who))


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def test_an_ambush_is_laid_sprung_and_wrecked(enter):
    gm, tamsin = enter("gm"), enter("tamsin")
    page, contacts = gm.page, tamsin.page.locator("#ships")
    press(page, "Roll initiative")
    press(page, "Ship")
    page.locator(".offers").get_by_text("Bodkin").click()
    page.get_by_label("Hidden", exact=True).check()
    assert not gm.faults()
    gm.tap(gm.square("heron", 12, -6))
    expect(page.locator("#turns")).to_contain_text("Bodkin")
    assert "Bodkin" not in tamsin.page.content()
    press(page, "Reveal", "#ships")
    expect(contacts).to_contain_text("Bodkin")

    press(page, "Damage")
    expect(page.get_by_label("Amount", exact=True)).to_be_focused()
    page.keyboard.type("1000\n")
    expect(tamsin.page.locator("#log")).to_contain_text("Bodkin’s hull takes 1000")
    page.keyboard.press("Escape")
    press(page, "Surrenders", "#gm-head")
    expect(tamsin.page.locator("#log")).to_contain_text("Bodkin surrenders")

    press(page, "Act for them")
    expect(page.locator("#seat-head h2")).to_have_text("Isolde")
    expect(page.locator("#act")).to_be_visible()
    press(page, "Drafted turn")
    expect(page.locator("#act")).to_be_hidden()


def test_several_targets_and_every_drawer_on_a_phone(enter):
    gm, tamsin = enter("gm", phone=True), enter("tamsin")
    page, log = gm.page, tamsin.page.locator("#log")
    press(page, "Effect")
    page.get_by_label("Add a target").select_option(label="Tamsin")
    page.get_by_label("Tap several").check()
    page.touchscreen.tap(*gm.square("grudge", 11, 1))
    expect(page.locator("#picked li")).to_have_count(2)
    press(page, "Invisible")
    expect(log).to_contain_text("Tamsin: Invisible")
    page.locator("#picked li").last.get_by_role("button").click()
    for drawer in "Attack", "Save", "Effect", "Edit":
        press(page, drawer, ".drawer-head")
        expect(page.get_by_role("region", name=drawer)).to_be_visible()
        results = Axe().run(page, context="#drawer", options=WCAG_AA | NOT_SIZES).response
        assert not results["violations"]
    press(page, "End Invisible", "#drawer")
    page.locator("#drawer").get_by_label("Initiative").fill("12")
    page.keyboard.press("Enter")
    expect(log).to_contain_text("The GM ends Invisible")
    expect(log).to_contain_text("Tamsin’s initiative to 12")


def test_notes_and_the_link_for_a_tv(enter, new_page):
    gm, tamsin = enter("gm").page, enter("tamsin").page
    press(gm, "Menu")
    press(gm, "Campaign notes")
    gm.get_by_label("Shared notes").fill("Make for the Cinders")
    gm.get_by_label("Secret notes").fill("It is a trap")
    press(gm, "Save", "#dialog")
    expect(gm.get_by_role("dialog")).to_contain_text("The notes are saved")
    press(tamsin, "Menu")
    press(tamsin, "Campaign notes")
    expect(tamsin.get_by_role("dialog")).to_contain_text("Make for the Cinders")
    assert "trap" not in tamsin.locator("#dialog").inner_html()

    press(gm, "Close")
    press(gm, "Menu")
    press(gm, "Share a link for a TV")
    tv = new_page()
    tv.goto(gm.get_by_label("Spectator link").input_value())
    tv.get_by_label("Your name").fill("Telly")
    tv.keyboard.press("Enter")
    tv.wait_for_selector("body.is-live.as-spectator")
