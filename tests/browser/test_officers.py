"""Five players at their consoles, in real browsers."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.officers import OFFICERS, Bridge, act, choose, command, manoeuvre
from tests.browser.test_pages import WCAG_AA

# axe counts a control that is part scrolled out of sight as small, so sizes are measured here.
NOT_SIZES = {"rules": {"target-size": {"enabled": False}}}
SMALL_TARGETS = """[...document.querySelectorAll("#console :is(a, button, select, input)")]
    .map((control) => control.closest("label") ?? control)
    .filter((control) => control.offsetParent && control.offsetHeight < 44)
    .map((control) => control.outerHTML.slice(0, 80))"""


def roll_by_hand(page, *faces):
    """Type them for the main button's roll."""
    boxes = page.locator("#commit input")
    expect(boxes).to_have_count(len(faces))
    boxes.first.click()
    page.keyboard.type(" ".join(map(str, faces)))


def test_five_officers_play_a_round(server, new_page):
    bridge = Bridge(server)
    gm = bridge.enter(new_page(), "gm")
    players = [bridge.enter(new_page(phone=key == "quill"), key) for key in OFFICERS]
    captain, helm, navigator, mechanic, gunner = players
    log = captain.locator("#log")
    gm.get_by_role("button", name="Roll initiative", exact=True).click()
    expect(gunner.locator("#act")).to_contain_text("The helm must manoeuvre")

    helm.get_by_label("Use my own dice").check()
    manoeuvre(helm, "Offensive")
    roll_by_hand(helm, 18)
    act(helm, "Offensive")
    expect(log).to_contain_text("Offensive manoeuvre")

    choose(captain, "Encourage")
    captain.locator("#inputs").get_by_label("Tamsin").check()
    act(captain, "Encourage")
    expect(log).to_contain_text("Isolde encourages Tamsin")

    navigator.get_by_label("On a win, learn").select_option("durability")
    navigator.get_by_label("Pay the charge with").select_option("brannock:1")
    act(navigator, "Scan")
    expect(captain.locator("#question")).to_contain_text("Waiting for Brannock’s player")
    mechanic.get_by_role("button", name="Give a 1st-level slot").click()
    expect(log).to_contain_text("Quill scans Grudge")

    choose(mechanic, "Empower")
    mechanic.locator("#components").get_by_text("Bow ballista").click()
    act(mechanic, "Empower")
    expect(log).to_contain_text("Brannock alters the ship: Empower")

    gunner.get_by_label("Use my own dice").check()
    gunner.locator("#weapons").get_by_text("Bow ballista").click()
    gunner.locator("#target").click()
    gunner.locator("#target-list").get_by_text("Grudge’s Bow ballista", exact=True).click()
    expect(gunner.locator("#target")).to_contain_text("Grudge’s Bow ballista")
    expect(gunner.locator("#solution")).to_contain_text("Double advantage")
    roll_by_hand(gunner, 3, 17, 9)
    act(gunner, "Fire")
    expect(gunner.locator("#question input")).to_have_count(3)
    server.restart()
    gunner.reload()
    gunner.wait_for_selector("body.is-live")
    gunner.keyboard.type("9 5 8\n")  # the prompt has the keyboard
    shot = log.locator(".card").last
    expect(shot).to_contain_text("Tamsin’s Bow ballista at Grudge’s Bow ballista", timeout=10_000)
    expect(shot).to_contain_text("force")
    expect(shot.get_by_label("Own dice, typed in")).to_have_count(2)

    for player in players:
        player.get_by_role("button", name="End turn", exact=True).click()
    expect(log).to_contain_text("Grudge’s turn")
    gm.get_by_role("button", name="By hand").click()
    expect(gm.locator("#seat-head h2")).to_have_text("Vesk", timeout=10_000)
    gm.get_by_label("Use my own dice").check()
    manoeuvre(gm, "Hold course")
    roll_by_hand(gm, 15)
    act(gm, "Hold course")
    expect(log).to_contain_text("Grudge holds course")
    gm.get_by_label("Act for").select_option("skarn")
    expect(gm.locator("#target")).to_contain_text("Heron’s hull")
    roll_by_hand(gm, 13)  # 18 hits AC 15, but not 20
    act(gm, "Fire")
    expect(gunner.locator("#question")).to_contain_text("Waiting for Sefa’s player")
    helm.locator("#question").get_by_role("button", name="shield").click()
    expect(log.locator(".card").last).to_contain_text("Miss")
    expect(log.locator(".card").last).to_contain_text("Sefa casts shield")


def test_typing_survives_the_gm_and_ends_as_a_button(server, new_page):
    bridge = Bridge(server)
    gm, player = bridge.enter(new_page(), "gm"), bridge.enter(new_page(), "tamsin")
    command(gm, op="show", targets=["morrow"], show="hidden")
    player.locator("#page-attacks").click()
    choose(player, "Attack or spell")
    player.get_by_label("To hit", exact=True).fill("+7")
    name = player.locator("#power-form").get_by_label("Name")
    name.press_sequentially("Dager")
    name.press("ArrowLeft")
    name.press("ArrowLeft")
    command(gm, op="show", targets=["morrow"], show="revealed")
    command(gm, op="roll-initiative")
    expect(player.locator("#seat-head")).to_contain_text("2 of 2 attacks left")
    expect(name).to_be_focused()
    player.keyboard.type("g")
    expect(name).to_have_value("Dagger")
    expect(player.get_by_label("To hit", exact=True)).to_have_value("+7")
    player.get_by_role("button", name="Save as a button").click()
    expect(player.locator("#tiles")).to_contain_text("Dagger")


def test_the_captain_gives_orders_by_dragging_and_by_keyboard(server, new_page):
    captain = Bridge(server).enter(new_page(), "isolde")
    choose(captain, "To Your Stations")
    captain.locator("#hand-quill").drag_to(captain.locator("#berth-core"))
    expect(captain.locator("#berth-core")).to_contain_text("Quill")
    captain.locator("#hand-tamsin").press("Enter")
    expect(captain.locator("#send-spellglass")).to_be_enabled()
    captain.locator("#send-spellglass").press("Enter")
    expect(captain.locator("#berth-spellglass #hand-tamsin")).to_be_focused()
    act(captain, "To Your Stations")
    expect(captain.locator("#log")).to_contain_text("Isolde sends all hands to their stations")


def test_every_page_of_every_console_is_accessible_on_a_phone(server, new_page):
    bridge, found = Bridge(server), []
    command(bridge.enter(page := new_page(phone=True), "gm"), op="roll-initiative")
    for key in OFFICERS:
        picker = bridge.enter(page, key).get_by_role("combobox", name="Kind of action")
        names = [option.get_attribute("value") for option in picker.locator("option").all()]
        for name in names if key == "sefa" else names[:1]:
            picker.select_option(name)
            expect(page.locator("#console-form")).to_have_attribute("data-page", name)
            results = Axe().run(page, context=".console", options=WCAG_AA | NOT_SIZES).response
            found += [(key, name, v["id"], v["nodes"][0]["html"]) for v in results["violations"]]
            found += [(key, name, "small", html) for html in page.evaluate(SMALL_TARGETS)]
            expect(page.locator("#act")).to_be_in_viewport(ratio=1)
    assert not found
