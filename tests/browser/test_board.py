"""The room's board in Chromium, by mouse, touch and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board, Fingers, put
from tests.browser.officers import Bridge, choose, command


@pytest.fixture
def enter(server, new_page):
    bridge = Bridge(server)
    return lambda who, **options: Board(bridge.enter(new_page(**options), who))


def test_a_drag_shows_its_cost_and_stops_at_the_speed(enter):
    gm, isolde = enter("gm"), enter("isolde")
    command(gm.page, op="roll-initiative")
    expect(isolde.page).to_have_title(re.compile("Your turn"))
    isolde.hold(isolde.token("isolde"), isolde.square("heron", 1, 3))
    expect(isolde.page.locator("#plot")).to_contain_text("10 ft · 20 left")
    isolde.page.mouse.up()
    gm.shows("isolde", "heron", 1, 3)

    isolde.hold(isolde.token("isolde"), isolde.square("heron", 17, 2))
    expect(isolde.page.locator("#hint")).to_contain_text("Isolde has 20 left")
    isolde.page.mouse.up()
    expect(isolde.page.locator("#toast")).to_contain_text("Isolde has 20 left")
    gm.shows("isolde", "heron", 1, 3)

    gm.drag(gm.token("isolde"), gm.square("heron", 17, 2))  # the GM is never blocked
    isolde.shows("isolde", "heron", 17, 2)


def test_doors_stairs_and_the_deck_that_follows(enter):
    sefa = enter("sefa")
    page, door = sefa.page, "#art-heron-door-0-7-3-7-4"
    sefa.tap(sefa.middle(f"{door} .door-reach"))
    expect(page.locator("#toast")).to_contain_text("must be beside the door")
    sefa.drag(sefa.token("sefa"), sefa.square("heron", 6, 3))
    sefa.shows("sefa", "heron", 6, 3)
    sefa.tap(sefa.middle(f"{door} .door-reach"))
    expect(page.locator(f"{door} title")).to_have_text("Door, open")

    sefa.drag(sefa.token("sefa"), sefa.square("heron", 3, 0))
    page.get_by_role("button", name="Go down: Below").click()
    expect(page.get_by_label("Below", exact=True)).to_be_checked()
    expect(page.locator("#token-isolde")).to_be_hidden()

    page.get_by_text("Main deck", exact=True).click()  # her faint token can be dragged up
    sefa.drag(sefa.token("sefa"), sefa.square("heron", 9, 0))
    sefa.shows("sefa", "heron", 9, 0)
    expect(page.locator("#token-sefa")).to_have_attribute("data-views", "0")


def test_riders_keep_their_squares(enter):
    gm = enter("gm")
    for turn in range(1, 81):
        command(gm.page, op="put", targets=["heron"], heading=turn % 8, to=SPACE | {"y": 100})
    command(gm.page, op="sail", actor="sefa", heading=2, feet=20)
    gm.shows_ship("heron", 0, 120, 2)
    gm.shows("tamsin", "heron", 22, 2)
    # Square 22, 2 is 47.5 ft ahead of the middle and 2.5 ft to port, and she now heads south.
    assert gm.page.evaluate(WHERE, "token-tamsin") == pytest.approx([2.5, 167.5], abs=0.1)


SPACE = {"ship": "", "deck": 0, "x": 0, "y": 0}
WHERE = """(id) => {
    const world = document.querySelector(".world").getScreenCTM().inverse();
    const { e, f } = world.multiply(document.getElementById(id).getScreenCTM());
    return [e / 4, f / 4];
}"""


def test_picking_takes_the_smallest_thing(enter):
    tamsin = enter("tamsin")
    page = tamsin.page
    tamsin.tap(tamsin.token("grudge23"))
    tamsin.selects("token-grudge23")
    tamsin.tap(tamsin.station("grudge", "wheel"))
    expect(page.locator("#console")).to_contain_text("Grudge’s Wheel")
    expect(page.locator("#aim")).to_contain_text("¾ cover · +5 AC")
    expect(page.locator("#aim .sight-line")).to_have_count(4)
    tamsin.tap(tamsin.square("grudge", 9, 0))
    tamsin.selects("hull-grudge")
    expect(page.locator("#aim")).not_to_contain_text("cover")

    tamsin.tap(tamsin.token("isolde"))
    expect(page.locator("#card-isolde")).to_be_visible()
    expect(page.locator("#shading [data-cover='3']")).to_be_visible()
    assert not tamsin.faults()


def test_touch(enter):
    gm, phone = enter("gm"), enter("tamsin", phone=True)
    page, fingers = phone.page, Fingers(phone.page)
    fingers.down(phone.token("tamsin"))
    fingers.move(phone.square("heron", 20, 2))
    fingers.move(phone.square("heron", 17, 3))
    fingers.up()
    gm.shows("tamsin", "heron", 17, 3)
    phone.shows("tamsin", "heron", 17, 3)

    (x, y), before = phone.token("tamsin"), page.locator("#hull-heron").bounding_box()["width"]
    fingers.down((x, y))
    fingers.move((x - 12, y))
    fingers.down((x - 12, y), (x + 30, y))
    for spread in 20, 40:
        fingers.move((x - 12 - spread, y), (x + 30 + spread, y))
    fingers.up()
    expect(page.locator("#plot > *")).to_have_count(0)
    page.wait_for_timeout(200)
    assert page.locator("#hull-heron").bounding_box()["width"] > 2 * before

    fingers.down(phone.token("tamsin"))
    expect(page.locator("#piece-menu")).to_contain_text("Tamsin")
    fingers.up()
    page.locator("#piece-menu").get_by_role("button", name="Ping").tap()
    expect(gm.page.locator("#signals .ping")).to_contain_text("Tamsin’s player")
    gm.shows("tamsin", "heron", 17, 3)
    assert not phone.faults()


def test_the_spelljammer_leads_the_ship_by_its_handle(enter):
    gm, sefa = enter("gm"), enter("sefa")
    command(gm.page, op="roll-initiative")
    sefa.hold(sefa.ahead_of_handle("heron", 0), sefa.ahead_of_handle("heron", 3))
    expect(sefa.page.locator("#plot")).to_contain_text("15 ft E")
    expect(sefa.page.locator("#plot .ship-ghost")).to_be_visible()
    sefa.page.mouse.move(*sefa.ahead_of_handle("heron", 20))
    expect(sefa.page.locator("#plot")).to_contain_text("40 ft E")  # her speed
    sefa.page.mouse.up()
    gm.shows_ship("heron", 40, 0, 0)


def test_boarding_and_an_area(enter):
    gm, sefa = enter("gm"), enter("sefa")
    expect(sefa.page.locator(".crossing")).to_have_count(0)
    put(gm, "grudge", 0, -30, ship="", heading=0)
    expect(sefa.page.locator(".crossing")).to_have_count(2)
    sefa.hold(sefa.token("sefa"), sefa.square("grudge", 10, 5))
    expect(sefa.page.locator("#hint")).to_have_text("Board Grudge")
    sefa.page.mouse.up()
    gm.shows("sefa", "grudge", 10, 5)

    command(gm.page, op="roll-initiative")
    choose(sefa.page, "Fireball")
    sefa.tap(sefa.square("grudge", 18, 3))
    expect(sefa.page.locator("#aim .area")).to_be_visible()
    expect(sefa.page.locator("#aim")).to_contain_text("Catches")


def test_the_gm_moves_several_and_types_over_a_number(enter):
    gm, quill = enter("gm"), enter("quill")
    gm.page.keyboard.down("Shift")
    gm.drag(gm.square("heron", 0.2, 0.3), gm.square("heron", 1.4, 4.6))
    gm.page.keyboard.up("Shift")
    expect(gm.page.locator(".token.is-selected")).to_have_count(2)
    gm.drag(gm.token("isolde"), gm.square("grudge", 9, 0))
    quill.shows("isolde", "grudge", 9, 0)
    expect(quill.page.locator("#aboard-grudge #token-quill")).to_be_visible()

    gm.page.locator("#contacts").get_by_role("button", name="Heron").click()
    gm.page.get_by_label("Heron: Helm").fill("25")
    gm.page.keyboard.press("Enter")
    expect(quill.page.locator("#art-heron-helm")).to_have_class("station is-damaged")
    expect(quill.page.locator("#card-heron .part", has_text="Helm")).to_contain_text("Damaged")
    assert not gm.faults()


def test_the_gm_carries_a_selected_ship_or_body_and_otherwise_pans(enter):
    gm = enter("gm")
    command(gm.page, op="add-body", to=SPACE | {"x": 60, "y": -55}, radius=10)
    gm.drag(gm.square("heron", 11, 0), gm.square("heron", 10, 0))
    gm.tap(gm.square("heron", 11, 0))
    gm.selects("hull-heron")
    gm.shows_ship("heron", 0, 0, 0)
    gm.drag(gm.square("heron", 11, 0), gm.square("heron", 13, -1))
    gm.shows_ship("heron", 10, -5, 0)

    body = gm.page.locator(".body")
    gm.tap(gm.middle(".body-edge"))
    expect(body).to_have_class("body is-selected")
    gm.drag(gm.middle(".body-edge"), gm.square("heron", 22.5, -9.5))
    expect(body).to_have_attribute("transform", "translate(240.0 -260.0)")


def test_shots_fly_unless_motion_is_reduced(enter):
    gm, watcher = enter("gm"), enter("quill")
    watcher.page.emulate_media(reduced_motion="no-preference")
    for board in gm, watcher:
        board.page.evaluate(
            "addEventListener('animationstart', (e) => window[e.animationName] = 1)"
        )
    command(gm.page, op="fire", actor="tamsin", weapon="w1", target="grudge", force=True)
    watcher.page.wait_for_function("() => window.bolt")
    expect(watcher.page.locator("#signals .shot")).to_have_count(0)
    assert not gm.page.evaluate("window.bolt")


def test_by_keyboard_and_by_list(enter):
    gm, quill = enter("gm"), enter("quill")
    page = quill.page
    page.locator("#map").press("f")
    quill.selects("token-quill")
    page.keyboard.press("ArrowUp")
    gm.shows("quill", "heron", 1, 3)
    page.keyboard.press("ArrowRight")  # a shipmate stands there
    expect(page.locator("#hint")).to_contain_text("no room")
    page.keyboard.press("ArrowRight")
    gm.shows("quill", "heron", 3, 3)

    page.keyboard.press("l")
    expect(page.get_by_role("dialog")).to_contain_text("Distances are from Quill")
    assert not quill.faults()
    page.get_by_role("dialog").get_by_role("button", name="Grudge’s hull").press("Enter")
    quill.selects("hull-grudge")
    page.locator("#map").press("n")
    expect(page.locator("#hint")).to_have_text("Grudge’s Wheel")


def test_the_ruler_is_shared_and_rings_are_not(enter):
    gm, tamsin = enter("gm"), enter("tamsin")
    tamsin.tool("Ruler")
    tamsin.drag(tamsin.square("heron", 11, 0), tamsin.square("heron", 18, 3))
    expect(gm.page.locator("#signals .ruler")).to_contain_text("35 ft")
    tamsin.tool("Select and move")
    expect(gm.page.locator("#signals .ruler")).to_have_count(0)
    tamsin.tool("Range rings")
    expect(tamsin.page.locator("#shading")).to_contain_text("Ballista 120 ft")
    expect(gm.page.locator("#shading .ring")).to_have_count(0)
