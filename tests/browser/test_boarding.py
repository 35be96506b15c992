"""A ship fight that ends on the enemy's deck, with a monster in it, across three browsers."""

import re

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.officers import Bridge, act, choose, command, manoeuvre
from tests.browser.test_officers import roll_by_hand


def on(ship, x, y):
    return {"ship": ship, "deck": 0, "x": x, "y": y}


def set_the_scene(gm):
    """Grudge lies across Heron's bow, 30 ft off, with only her officers aboard."""
    crew = gm.locator("#aboard-grudge [id^=token-grudge]")
    command(gm, op="remove", targets=[hand.get_attribute("data-piece") for hand in crew.all()])
    command(gm, op="put", targets=["grudge"], to=on("", 110, 0), heading=2)
    command(gm, op="put", targets=["tamsin"], to=on("heron", 17, 2))  # clear of the impact
    # The server rolls the hull table. This keeps it from the Core, and its victim alive.
    command(gm, op="set-number", target="grudge", number="temporary", value=200)
    command(
        gm, op="quick", kind="damage", type="temporary", amount="200", targets=["morrow", "skarn"]
    )
    gm.get_by_role("button", name="Roll initiative", exact=True).click()


def answer(page, *faces):
    """Type the dice that the server asks for."""
    boxes = page.locator("#question input")
    expect(boxes).to_have_count(len(faces))
    boxes.first.fill(" ".join(map(str, faces)))
    boxes.first.press("Enter")


def last_card(page):
    return page.locator("#log .card").last


def fit(*boards):
    for board in boards:
        board.page.get_by_role("button", name="Fit the battle").click()


def test_a_ram_a_boarding_a_melee_a_spell_a_monster_and_an_undo(server, new_page):
    bridge = Bridge(server)
    gm, sefa, tamsin = boards = [
        Board(bridge.enter(new_page(), who)) for who in ("gm", "sefa", "tamsin")
    ]
    set_the_scene(gm.page)

    # The ram: 39 tons at 40 ft a round is 156 damage.
    sefa.page.get_by_label("Use my own dice").check()
    manoeuvre(sefa.page, "Ram")
    roll_by_hand(sefa.page, 20)
    act(sefa.page, "Ram")
    answer(sefa.page, 1, 1, 1, 1)  # for the hand who stands in the bow
    for board in boards:
        board.shows_ship("heron", 30, 0, 0)
        expect(board.page.locator("#log")).to_contain_text("takes 156")
    expect(tamsin.page.locator(".crossing")).to_have_count(2)

    # The next round, Tamsin crosses at the bow.
    command(gm.page, op="put", targets=["tamsin"], to=on("heron", 25, 3))
    command(gm.page, op="put", targets=["morrow"], to=on("grudge", 8, 3))
    for turn in "Grudge’s turn", "Waiting on":
        gm.page.get_by_role("button", name="Next turn").click()
        expect(gm.page.locator("#gm-head")).to_contain_text(turn)
    fit(*boards)
    tamsin.drag(tamsin.token("tamsin"), tamsin.square("grudge", 10, 3))
    for board in boards:
        board.shows("tamsin", "grudge", 10, 3)

    # The mast is squarely between her and Morrow, until she steps round it.
    tamsin.page.get_by_label("Use my own dice").check()
    choose(tamsin.page, "Crossbow")
    tamsin.tap(tamsin.token("morrow"))
    expect(tamsin.page.locator("#act")).to_contain_text("Total cover")
    tamsin.drag(tamsin.token("tamsin"), tamsin.square("grudge", 9, 4))
    gm.shows("tamsin", "grudge", 9, 4)
    choose(tamsin.page, "Rapier")
    expect(tamsin.page.locator("#target")).to_contain_text("Morrow")
    roll_by_hand(tamsin.page, 8)  # with +7, just his AC of 15
    act(tamsin.page, "Rapier")
    answer(tamsin.page, 5)
    for board in boards:
        expect(last_card(board.page)).to_contain_text("Morrow takes 9")
    expect(last_card(gm.page)).to_contain_text("AC 15")
    expect(last_card(tamsin.page)).not_to_contain_text("AC 15")

    # Sefa leaves the helm to throw a fireball at the pirate's bow, where Skarn stands alone.
    command(gm.page, op="put", targets=["sefa"], to=on("heron", 25, 3))
    sefa.page.locator("#page-attacks").click()
    choose(sefa.page, "Fireball")
    sefa.tap(sefa.square("grudge", 18, 1))
    expect(sefa.page.locator("#aim")).to_contain_text("Catches")
    act(sefa.page, "Fireball")
    answer(sefa.page, *[3] * 8)
    for board in boards:
        expect(last_card(board.page)).to_contain_text(re.compile("Skarn takes (24|12)"))
        expect(last_card(board.page)).not_to_contain_text("Tamsin")

    # An eel comes over the rail, and the GM gives it the next turn.
    gm.page.get_by_role("button", name="Monster").click()
    gm.page.locator(".offers").get_by_text("Void eel").click()
    gm.page.get_by_label("Side", exact=True).select_option(label="A new side…")
    gm.page.get_by_label("The side’s name").fill("Eels")
    gm.tap(gm.square("grudge", 10, 4))
    gm.page.get_by_role("button", name="Order of play").click()
    gm.page.get_by_label("Void eel: initiative").fill("29")
    gm.page.keyboard.press("Enter")
    expect(tamsin.page.locator("#turns")).to_contain_text(re.compile(r"29\s*Void eel"))
    gm.page.get_by_role("button", name="Back to the console").click()
    gm.page.get_by_role("button", name="Next turn").click()
    expect(gm.page.locator("#seat-head")).to_contain_text("Void eel")

    # It bites for 2d6 + 3 + 1d6, and the GM thinks better of it.
    command(gm.page, op="set-number", target="tamsin", number="hp", value=44)
    tamsin.tap(tamsin.token("tamsin"))
    wounds = tamsin.page.locator("#card-tamsin .gauge-head")
    gm.page.get_by_role("button", name="By hand").click()
    gm.page.get_by_label("Use my own dice").check()
    choose(gm.page, "Bite")
    gm.tap(gm.token("tamsin"))
    expect(gm.page.locator("#target")).to_contain_text("Tamsin")
    roll_by_hand(gm.page, 11)
    act(gm.page, "Bite")
    answer(gm.page, 4, 4, 2)
    expect(wounds).to_contain_text("31 / 44")
    last_card(gm.page).get_by_role("button", name="Undo").click()
    expect(wounds).to_contain_text("44 / 44")
    for board in boards:
        expect(board.page.locator("#log .is-undone").last).to_contain_text("Bite at Tamsin")
