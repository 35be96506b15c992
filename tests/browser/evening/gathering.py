"""Before the fight: a campaign, five officers, a ship and a battle."""

from playwright.sync_api import expect

from tests.browser.drawing_board import DrawingBoard
from tests.launcher import PASSWORD


def found_a_campaign(gm, server):
    """Returns the invitation."""
    gm.page.goto(server.owner_link)
    gm.look("the owner’s link")
    gm.field("Your name").fill(gm.name)
    gm.field("Password").fill(PASSWORD)
    gm.submit("Start")
    gm.arrives()
    gm.look("the sample battle")
    gm.follow("Spelljam")
    gm.look("the sample campaign")
    gm.follow("Spelljam")
    gm.look("the front page")
    gm.field("Campaign name").fill("The Long Dark")
    gm.submit("Create campaign")
    gm.look("an empty campaign")
    gm.follow("Invitations and seats")
    gm.look("the invitations")
    return gm.field("Invitation link").input_value()


def join(player, invitation, character, post, numbers=None, look=False):
    player.page.goto(invitation)
    if look:
        player.look("the invitation")
    player.field("Your name").fill(player.name)
    player.submit("Join")
    player.field("Name").fill(character)
    player.field("Post").select_option(label=post)
    for label, number in {"Hit points": 40, **(numbers or {})}.items():
        player.field(label).fill(str(number))
    if post == "Spelljammer":
        player.hit(player.page.get_by_text("Spell slots and ship spells"))
        player.field("Spellcasting ability").select_option(label="Intelligence")
    if look:
        player.look("a new character")
    player.submit("Save")
    player.reads("you join the next battle as it starts")
    if look:
        player.look("a player’s home")


def gather(table, invitation):
    join(table.helm, invitation, "Ilsa", "Spelljammer", look=True)
    join(table.captain, invitation, "Oakhollow", "Captain")
    join(table.navigator, invitation, "Fenn", "Navigator", {"Int": 20})
    join(table.mechanic, invitation, "Grit", "Mechanic")
    join(table.gunner, invitation, "Vane", "Gunner", {"Attacks": 2, "Speed, ft": 40})


def build_a_ship(player):
    """100 by 30 ft, so 30 tons, with 300 HP, a speed of 40 and two ballistae."""
    player.follow("Shipyard")
    player.look("the shipyard")
    player.field("Name").fill("Marigold")
    player.submit("Build this hull")
    plan = DrawingBoard(player.page)
    plan.drag("crate", (5.5, 7.5))
    expect(player.page.get_by_role("button", name="Undo")).to_be_enabled()
    player.press("Launch into a room")
    player.page.get_by_role("button", name="Ask the GM").wait_for()
    player.look("the builder")
    player.press("Ask the GM")
    player.reads("The GM will find your request")
    player.follow("Back to the shipyard")
    player.follow("The Long Dark")


def start_a_battle(table):
    """Grudge lies 30 ft ahead, with an eel beside her."""
    gm = table.gm
    gm.follow("The Long Dark")
    gm.look("a request to launch")
    gm.follow("Look at her")
    gm.look("a design to launch")
    gm.submit("Launch her")
    party, enemy = (gm.page.get_by_role("region", name=name) for name in ("The party", "The enemy"))
    enemy.get_by_label("Add a ship or a creature").select_option(label="Void eel")
    enemy.get_by_role("button", name="Add", exact=True).click()
    enemy.get_by_role("button", name="Remove Void eel").wait_for()
    party.get_by_label("Weapons loaded and aimed").check()
    gm.field("Starting distance, ft").fill("30")
    gm.look("the set-up")
    gm.submit("Start the battle")
    for person in table:  # the players are brought in from where they wait
        person.arrives()
