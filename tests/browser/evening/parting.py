"""After the fight: the summary, a voyage, and the next evening."""

from tests.launcher import PASSWORD


def end_the_battle(table):
    """The scan, the Empower and the Overload cost a charge each."""
    gm = table.gm
    gm.follow("End combat")
    for change in "Hull 300 → 267", "Charges 20 → 17", "40 → 31":
        gm.reads(change)
    gm.look("the review")
    gm.submit("End the battle")
    gm.look("what was kept")
    table.helm.reads("The battle is over.")
    table.helm.look("an ended battle")
    table.helm.follow("Summary")
    table.helm.look("the summary")


def travel_and_repair(gm):
    gm.follow("Sail on with Marigold")
    gm.field("Distance").fill("100 million miles")
    gm.field("Bound for").fill("Cinder Rock")
    gm.reads("for 10 charges")
    gm.look("the voyage")
    gm.press("Set out")
    gm.reads("7 / 20")
    gm.reads("33 days and 660 gp")
    gm.press("Repair in berth")
    gm.reads("300 / 300")
    gm.look("a mended ship")


def come_back(table, server):
    """The players' browsers remember them. The GM's has forgotten, so they sign in."""
    gm, gunner = table.gm, table.gunner
    for person in table:
        person.page.goto("about:blank")
    gm.page.context.clear_cookies()
    server.restart()

    gunner.page.goto("/")
    gunner.look("a player’s front page")
    gunner.follow("The Long Dark")
    gunner.reads("Cinder Rock")
    gunner.look("a player’s home, with a ship")

    gm.page.goto("/")
    gm.look("the welcome")
    gm.follow("Sign in")
    gm.look("the sign-in")
    gm.page.get_by_label("name").fill(gm.name)
    gm.field("Password").fill(PASSWORD)
    gm.submit("Sign in")
    gm.follow("The Long Dark")
    gm.follow("New battle")
    gm.reads("hull 300 / 300 · 7 charges")
    gm.submit("Start the battle")
    gunner.arrives()
    gunner.reads("Vane", "#seat-head")
