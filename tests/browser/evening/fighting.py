"""The fight. Every roll that decides anything is typed in, as from physical dice."""

import re

from playwright.sync_api import expect

from tests.browser.officers import manoeuvre


def own_dice(person, on=True):
    person.field("Use my own dice").set_checked(on)


def all_read(table, words):
    for person in table:
        person.reads(words, "#log")


def ships(person):
    """Marigold's id, and Grudge's."""
    layers = person["[id^=aboard-]"].all()
    return [layer.get_attribute("id").removeprefix("aboard-") for layer in layers]


def roll_initiative(table):
    gm = table.gm
    gm.press("Order of play")
    for name, place in {"Void eel": 30, "Marigold": 20, "Grudge": 10}.items():
        gm.field(f"{name}: initiative").fill(str(place))
        gm.page.keyboard.press("Enter")
        gm.reads(f"{name}’s initiative to {place}", "#log")
    gm.look("the order of play")
    gm.press("Back to the console")
    gm.press("Roll initiative")
    all_read(table, "Round 1: Void eel’s turn")


def the_eel_bites(table):
    """For 2d6 + 3 + 1d6, with every die a 2."""
    gm = table.gm
    gm.reads("Run Void eel’s turn")
    gm.look("a drafted turn")
    gm.press("By hand")
    gm.drag(gm.token("Void eel"), gm.board.square(ships(gm)[0], 10, 4))
    own_dice(gm)
    gm.choose("Bite")
    gm.board.tap(gm.token("Vane"))
    gm.reads("Vane", "#target")
    gm.look("a monster’s console")
    gm.act("Bite", d20=15)
    gm.roll(2)
    all_read(table, "Vane takes 9")
    own_dice(gm, on=False)
    gm.press("Next turn")
    all_read(table, "Round 1: Marigold’s turn")


def the_captain_encourages(captain):
    captain.choose("Encourage")
    captain.field("Ilsa").check()
    captain.look("the Captain’s console")
    captain.act("Encourage")
    captain.reads("Oakhollow encourages Ilsa", "#log")


def the_helm_rams(table):
    """30 tons at 40 ft a round deal 120, and Grudge's 33 tons come back."""
    helm = table.helm
    own_dice(helm)
    manoeuvre(helm.page, "Ram")
    helm.reads("Encouraged", "#solution")
    helm.look("the helm")
    helm.act("Ram", d20=20)
    answer = helm.page.get_by_role("button", name="Use these")
    expect(answer).to_be_in_viewport(ratio=1)
    helm.look("a question")
    table.gunner.reads(f"Waiting for {helm.name}", "#act")
    helm.roll(1)
    all_read(table, "Grudge’s hull takes 120")
    all_read(table, "Marigold’s hull takes 33")


def the_mechanic_empowers(mechanic):
    mechanic.choose("Empower")
    mechanic.look("the Core")
    mechanic.act("Empower")
    mechanic.reads("Empowered: Port ballista")


def the_navigator_plays_by_keyboard(navigator):
    """A scan, its question, a step and the end of the turn. 20 + 9 beats any roll at +3."""
    keys = navigator.page.keyboard
    navigator.tab_to("Use my own dice")
    keys.press("Space")
    navigator["#commit [name=faces]"].wait_for()
    navigator.tab_to("On a win, learn")
    keys.press("Home")  # choose then
    navigator.tab_to("Die 1")
    keys.type("20")
    keys.press("Enter")
    navigator.reads("What does the scan of Grudge show?", "#question")
    navigator.look("a choice")
    navigator.tab_to("Dimensions")
    keys.press("Enter")
    navigator.reads("AC 15", "#log")

    navigator.tab_to("The board$")
    keys.press("f")
    token = navigator["#map .token.is-selected"]
    stood = token.get_attribute("transform")
    keys.press("ArrowDown")
    expect(token).not_to_have_attribute("transform", stood)
    keys.press("l")
    navigator.reads("Distances are from Fenn")
    navigator.look("the board as a list")
    keys.press("Escape")

    navigator.tab_to("End turn")
    keys.press("Enter")
    navigator.reads("turn ended", "#seat-head")


def the_gunner_fires_twice(table):
    """A ballista's critical hit is 6d10: enough for the eel's 45 HP."""
    gunner = table.gunner
    own_dice(gunner)
    gunner.hit(gunner["#target"])
    gunner["#target-list"].wait_for()
    gunner.look("the list of targets")
    gunner.press("Void eel", exact=True)
    gunner.reads("Void eel", "#target")
    gunner.act("Fire", d20=20)
    gunner.roll(10)
    all_read(table, re.compile(r"Void eel takes \d+.{0,40}Dead", re.DOTALL))

    gunner.reads("Grudge’s hull", "#target")
    gunner.act("Fire", d20=20)
    gunner.roll(10)
    all_read(table, "Grudge’s hull takes 60")


def the_gunner_runs_forward(gunner):
    marigold, _ = ships(gunner)
    gunner.drag(gunner.token("Vane"), gunner.board.square(marigold, 15, 8))
    gunner.sees("Vane", marigold, 15, 8)


def the_round_ends(table):
    for player in table.captain, table.helm, table.mechanic, table.gunner:
        player.hit(player["#end-turn"])
    all_read(table, "Round 1: Grudge’s turn")
    table.gm.press("Next turn")
    all_read(table, "Round 2: Marigold’s turn")


def the_gunner_wrecks_her_and_boards(table):
    """An Overload's critical hit is 12d10, which is all that Grudge has left."""
    gunner = table.gunner
    manoeuvre(table.helm.page, "Hold course")
    table.helm.act("Hold course", d20=15)
    gunner.reads("Fire", "#act.primary")
    gunner.choose("Overload")
    gunner.act("Overload", d20=20)
    gunner.roll(10)
    table.gm.reads("Grudge’s hull is wrecked")

    _, grudge = ships(gunner)
    gunner.drag(gunner.token("Vane"), gunner.board.square(grudge, 21, 2))
    for person in table:
        person.sees("Vane", grudge, 21, 2)
    for tab in "Ship", "Log":
        gunner.hit(gunner[".tabs"].get_by_text(tab))
        gunner.look(f"the {tab} tab")
    table.gm.look("a wreck")
    table.gm.press("Surrenders")
    all_read(table, "Grudge surrenders")
