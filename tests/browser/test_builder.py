import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.drawing_board import DrawingBoard, open_shipyard
from tests.browser.officers import command
from tests.shipyard.yard import png


def begin(server, page, start):
    open_shipyard(server, page)
    page.get_by_role("button", name=start).click()
    return DrawingBoard(page)


def test_a_ship_drawn_from_nothing_sails_and_her_wall_gives_cover(server, new_page):
    page = new_page()
    board = begin(server, page, "Start from nothing")
    problems = page.locator("#problems")

    # The mirror is on, so the port half is enough.
    board.drag("hull", (2.5, 7.5), (17.5, 9.5), rectangle=True)
    board.drag("hull", (18.5, 9.5), (20.5, 9.5))
    expect(page.locator("#figures")).to_contain_text("102 squares · 95 × 30 ft")
    board.press("Add a deck")
    board.press("Below, empty")
    board.drag("hull", (3.5, 7.5), (14.5, 9.5), rectangle=True)
    board.drag("stairs", (13.5, 7.5))
    board.drag("wall", (4, 8), (8, 12), rectangle=True)
    board.drag("helm", (6, 10))
    board.drag("core", (11, 10))

    problems.get_by_role("button", name="The Helm is walled in").click()
    board.press("Launch")
    expect(page.locator(".drawer")).to_contain_text("Only a ship with no errors sails")
    board.press("Close")
    board.drag("door", (8, 9.5))
    expect(problems).to_contain_text("0 to fix")

    board.press("Main deck")
    board.press("Fit the ship")
    board.drag("wall", (10, 8), (10, 12))
    board.drag("weapon0", (16, 8))
    expect(page.locator(".piece", has_text="Ballista")).to_contain_text("× 2")
    board.press("Launch")
    page.get_by_role("button", name="Launch her").click()
    page.get_by_role("button", name="Start the battle").click()
    page.wait_for_selector("body.is-live")

    def piece(name):
        return page.locator(".token", has_text=name).get_attribute("data-piece")

    ship = page.get_by_role("button", name="New ship").first.get_attribute("data-pick")
    gunner, boarder = piece("New ship’s Gunner"), piece("Grudge’s Captain")

    def stand(creature, x, y):
        command(page, op="put", targets=[creature], to={"ship": ship, "deck": 0, "x": x, "y": y})

    stand(gunner, 12, 9)
    stand(boarder, 8, 9)
    page.locator(f"#token-{gunner}").click()
    expect(page.locator("#console-form")).to_have_attribute("data-actor", gunner)
    page.get_by_role("button", name="Attacks").click()
    page.locator(f"#token-{boarder}").click()
    expect(page.locator("#target")).to_contain_text("Total cover")
    stand(boarder, 10, 9)  # on the Gunner's side of the wall
    expect(page.locator("#target")).to_contain_text("No cover")

    command(page, op="set-initiative", target=ship, initiative=30)
    command(page, op="roll-initiative")
    blow = {"op": "use", "actor": gunner, "power": "Cutlass", "targets": [boarder]}
    stand(boarder, 9, 9)
    stand(gunner, 10, 9)  # within reach, but for the wall
    with pytest.raises(AssertionError, match=r"(?i)total cover"):
        command(page, **blow)
    stand(boarder, 11, 9)
    command(page, **blow)
    expect(page.locator("#log")).to_contain_text("Cutlass")


def test_undo_survives_a_reload(server, new_page):
    page = new_page()
    board = begin(server, page, "Start from Heron")
    hp = page.get_by_label("Hull HP")
    before = hp.input_value()
    hp.fill("123")
    hp.press("Tab")
    board.saved()
    page.reload()
    DrawingBoard(page).press("Undo")
    expect(hp).to_have_value(before)


def test_paint_shows_at_once_and_waits_for_a_server_that_is_away(server, new_page):
    page = new_page()
    board = begin(server, page, "Start from nothing")
    page.context.set_offline(True)
    for x in (4.5, 5.5):
        page.mouse.click(*board.at((x, 9.5)))
    expect(page.locator(".wet")).to_have_count(2)
    expect(page.get_by_text("Offline.")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#figures")).to_contain_text("4 squares", timeout=10_000)


def test_the_sheet_grows_astern_and_the_ship_seems_to_stay(server, new_page):
    page = new_page()
    board = begin(server, page, "Start from nothing")
    expect(page.locator(".guide")).to_be_visible()
    board.drag("hull", (0.5, 9.5), (3.5, 9.5))
    stern = board.at((0, 9))
    board.drag("hull", (0.5, 9.5), (-1.5, 9.5))
    expect(page.locator("#figures")).to_contain_text("12 squares · 30 × 10 ft")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert board.at((2, 9)) == pytest.approx(stern, abs=0.1)


def test_the_keyboard_alone_can_build(server, new_page):
    page = new_page()
    board = begin(server, page, "Start from nothing")
    page.locator(".map").focus()
    for key in ("m", "h", "Space", "ArrowRight", "ArrowRight", "Shift+ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#figures")).to_contain_text("6 squares")
    for key in ("c", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#plan .crate")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(page.locator("#plan .crate")).to_have_count(0)
    board.press("Crew")
    for address in (page.url, page.url.split("?")[0] + "sheet/", re.sub(r"\d+/\?.*", "", page.url)):
        page.goto(address)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()


def test_on_a_phone_one_finger_paints_and_two_zoom(server, new_page):
    page = new_page(phone=True)
    board = begin(server, page, "Start from nothing")
    session = page.context.new_cdp_session(page)

    def touch(phase, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    (left, y), (right, _) = board.at((8.5, 9.5)), board.at((12.5, 9.5))
    touch("Start", (left, y))
    touch("Move", (right, y))
    touch("End")
    expect(page.locator("#figures")).to_contain_text("10 squares")

    touch("Start", (left, y + 60))
    touch("Start", (left, y + 60), (right, y + 60))
    touch("Move", (left, y + 60), (2 * right - left, y + 60))
    touch("End")
    page.evaluate("new Promise(requestAnimationFrame)")
    board.saved()
    assert board.at((12.5, 9.5))[0] - board.at((8.5, 9.5))[0] > 1.9 * (right - left)
    expect(page.locator("#figures")).to_contain_text("10 squares")


def test_hints_are_in_sight_on_a_laptop_and_nothing_covers_the_plan_in_landscape(server, new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    begin(server, page, "Start from Heron")
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 667, "height": 375})
    plan = page.locator(".map").bounding_box()
    bar, zoom = (page.locator(name).bounding_box() for name in (".board-bar", ".zoom"))
    assert bar["y"] + bar["height"] <= plan["y"]
    assert plan["x"] + plan["width"] <= zoom["x"]
    assert plan["height"] > 250


def test_stations_move_rooms_get_names_and_walls_come_down(server, new_page, tmp_path):
    page = new_page()
    board = begin(server, page, "Build this hull")
    gun = page.locator(".handle[data-station=w1]")
    x, y = (int(gun.get_attribute(f"data-{axis}")) for axis in "xy")
    board.drag("select", (x + 0.5, y + 0.5), (x - 2.5, y + 0.5))
    expect(gun).to_have_attribute("data-x", str(x - 3))
    gun.click()
    page.get_by_label("Superior").fill("1")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Standard")).to_have_value("2")
    board.press("Remove")
    expect(gun).to_have_count(0)

    board.drag("label", (8.5, 8.5))
    expect(page.locator(".drawer input")).to_be_focused()
    page.keyboard.type("Galley\n")
    expect(page.locator(".room-label")).to_have_text("Galley")

    board.drag("wall", (7, 7), (7, 11))
    page.get_by_label("Cover map").check()
    page.get_by_label("Where the shot comes from").select_option("square")
    page.mouse.click(*board.at((9.5, 8.5)))
    expect(page.locator(".shooter")).to_have_attribute("x", "180")
    board.drag("erase", (7, 7.2), (7, 11))
    expect(page.locator("#plan .wall")).to_have_count(0)

    board.press("name and art")
    (tmp_path / "deck.png").write_bytes(png())
    page.get_by_label("Art for this deck").set_input_files(tmp_path / "deck.png")
    board.press("Drag to align")
    page.mouse.move(*board.at((10, 9)))
    page.mouse.down()
    page.mouse.move(*board.at((13, 9)))
    page.mouse.up()
    expect(page.get_by_label("From the left")).to_have_value(re.compile(r"^(5\.0|4\.9)"))
