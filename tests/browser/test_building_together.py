import re
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.drawing_board import DrawingBoard, open_shipyard

PARTS = re.compile(r"/parts\?")
INVITE = """
member = ShipDesign.objects.latest("pk").campaign.members.create(name="Olu", role="player")
ShipDesign.objects.update(shared=True)
print(member.link)
"""


def barge(server, page):
    """A bare deck from (2, 7) to (15, 12)."""
    open_shipyard(server, page)
    page.get_by_role("button", name="Start from nothing").click()
    board = DrawingBoard(page)
    board.drag("hull", (2.5, 7.5), (15.5, 9.5), rectangle=True)
    return board


def test_two_people_build_at_once(server, new_page):
    mine, theirs = new_page(), new_page()
    gwen = barge(server, mine)
    theirs.add_init_script("setInterval = () => {}")  # no polling: only the socket brings news
    theirs.goto(server.run(INVITE))
    theirs.goto(mine.url)
    olu = DrawingBoard(theirs)

    gwen.drag("crate", (4.5, 8.5))
    expect(theirs.locator("#plan .crate")).to_have_count(1)
    olu.drag("wall", (6, 7), (6, 10))
    expect(mine.locator("#plan .wall")).to_have_count(1)
    mine.keyboard.press("Control+z")
    expect(theirs.locator("#plan .crate")).to_have_count(0)
    expect(theirs.locator("#plan .wall")).to_have_count(1)

    # In the middle of Olu's stroke the sheet grows astern, and a deck is added on top.
    olu.take("barrel")
    theirs.mouse.move(*olu.at((8.5, 8.5)))
    theirs.mouse.down()
    gwen.drag("hull", (2.5, 9.5), (-0.5, 9.5))
    gwen.press("Add a deck")
    gwen.press("Above")
    expect(theirs.get_by_role("button", name="Upper deck", exact=True)).to_be_visible()
    theirs.mouse.up()
    olu.saved()
    row = "print(ShipDesign.objects.latest('pk').design.decks[1].rows[8].index('b'))"
    assert server.run(row) == "9"

    hp = theirs.get_by_label("Hull HP")
    hp.fill("222")
    for label, value in (("Hull HP", "111"), ("Threshold", "7")):
        mine.get_by_label(label).fill(value)
        mine.keyboard.press("Tab")
    expect(theirs.get_by_label("Threshold")).to_have_value("7")
    hp.press("Tab")
    expect(theirs.locator("#notices")).to_contain_text(re.compile("111.*222"))
    expect(theirs.locator(".when-saved")).to_be_hidden()
    olu.drag("crate", (10.5, 8.5))
    theirs.reload()
    DrawingBoard(theirs).press("Use mine")
    expect(mine.get_by_label("Hull HP")).to_have_value("222")
    expect(theirs.locator(".when-saved")).to_be_visible()

    # The deck goes while Olu is typing its name. The name is sent once, and refused once.
    for page in mine, theirs:
        page.goto(page.url.split("?")[0] + "?deck=0&drawer=deck")
        DrawingBoard(page)
    theirs.get_by_label("Name", exact=True).fill("Crow’s nest")
    methods = []
    theirs.on("request", lambda request: methods.append(request.method))
    gwen.press("Remove this deck")
    expect(theirs.locator("#notices .notice")).to_have_text(["That deck has been removed."])
    olu.saved()
    assert methods.count("POST") == 1


def test_no_edit_is_lost_or_doubled_by_a_bad_gateway_or_a_reload(server, new_page):
    page = new_page(expected_errors=("502", "404", "409", "507"))
    page.on("dialog", lambda dialog: dialog.accept())
    board = barge(server, page)
    posts, fault = [], {"status": 502}

    def gateway(route):
        """Passes each edit on, and gives `fault` in place of the answer."""
        answer = dict(fault)
        if not answer or (answer["status"] == 409 and route.request.method == "GET"):
            route.continue_()
            return
        if route.request.method == "POST" and answer["status"] != 507:
            route.fetch()
            posts.append(route.request)
        with suppress(Error):  # the page has been reloaded meanwhile
            route.fulfill(**answer | ({"status": 404} if len(posts) == 2 else {}))

    board.press("Add a deck")
    above = page.get_by_role("button", name="Above")
    above.wait_for()
    page.route(PARTS, gateway)
    above.dblclick()
    expect(page.get_by_text("Offline.")).to_be_visible()
    expect(page.locator(".when-saved")).to_be_hidden()
    while len(posts) < 3:
        page.wait_for_event("response")
    page.reload()
    fault.clear()
    expect(page.locator(".when-saved")).to_be_visible()
    expect(page.locator(".deck-tabs button")).to_have_text(["Upper deck", "Main deck"])

    DrawingBoard(page).press("Rename")
    page.get_by_label("About her").fill("Slow, but dry.")
    page.reload()
    expect(page.get_by_label("About her")).to_have_value("Slow, but dry.")
    expect(page.locator(".when-saved")).to_be_visible()
    expect(page.locator("#notices .notice")).to_have_count(0)
    assert server.run("print(ShipDesign.objects.latest('pk').design.blurb)") == "Slow, but dry."

    # The disk is full; then the server stores the edit, and stops before it can answer.
    fault.update(status=507)
    page.get_by_label("Name", exact=True).fill("Dry Martha")
    page.keyboard.press("Tab")
    expect(page.get_by_text("disk is full")).to_be_visible()
    fault.update(status=409, headers={"Already-Stored": "yes"})
    expect(page.locator(".when-saved")).to_be_visible()
    expect(page.get_by_text("disk is full")).to_be_hidden()
    expect(page.get_by_role("heading", level=1)).to_have_text("Dry Martha")
