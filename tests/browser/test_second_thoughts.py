"""Double clicks, reloads, and a GM who edits in mid-roll, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.officers import Bridge, command
from tests.launcher import PASSWORD
from tests.slow_link import SlowLink

NEW = "phlogiston-77"
STEPS = "print([step.command['op'] for step in Step.objects.filter(version__gt=3)])"
NEXT_BATTLE = """
from combat.content.sample import sample_battle
from combat.rooms.storage import journal
journal.open_battle(Campaign.objects.get(), "Round two", sample_battle())
"""


@pytest.fixture
def bridge(server):
    return Bridge(server)


def double_click(page, button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    # From inside the page's own clock, so that a busy machine can't stretch the gap.
    session, at = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for gap in 0, 0.14:
        page.wait_for_timeout(gap * 1000)
        for kind in "mousePressed", "mouseReleased":
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at + gap}
            session.send("Input.dispatchMouseEvent", event | place)
    page.wait_for_timeout(500)


@pytest.mark.parametrize("lag", [0, 0.25])
def test_a_double_click_is_one_deed(server, bridge, new_page, lag):
    gm = bridge.enter(new_page(), "gm")
    with SlowLink(server.port, lag) as link:
        gm.goto(f"{link.url}/battles/{bridge.battle}/")
        gm.wait_for_selector("body.is-live")
        double_click(gm, gm.locator("#roll-initiative"))
        double_click(gm, gm.locator("#next-turn"))
        command(gm, op="focus", selected=["tamsin"], drawer="damage")
        gm.get_by_label("Amount").fill("3")
        double_click(gm, gm.get_by_role("button", name="Apply"))
        command(gm, op="say", text="Done")
        gm.close()
    assert server.run(STEPS) == str(["roll-initiative", "next-turn", "inflict"])


def test_typed_dice_and_chat_outlast_edits_and_a_reload(bridge, new_page):
    gm, gunner = bridge.enter(new_page(), "gm"), bridge.enter(new_page(), "tamsin")
    command(gunner, op="prefer", own_dice=True, reactions="ask")
    command(gm, op="roll-initiative")
    command(gm, op="hold-course", actor="sefa", faces=[20])
    command(gunner, op="fire", actor="tamsin", weapon="w1", target="grudge", faces=[20])
    boxes = gunner.locator("#question input")
    expect(boxes).to_have_count(6)
    boxes.first.fill("7")
    gunner.get_by_label("Who hears it").select_option("gm")
    gunner.get_by_label("Message").fill("Between us")

    command(gm, op="set-number", target="heron", number="fish", value=41)
    expect(gunner.get_by_role("log")).to_contain_text("41")
    expect(boxes.first).to_have_value("7")
    gunner.reload()
    gunner.wait_for_selector("body.is-live")
    expect(gunner.get_by_label("Message")).to_have_value("Between us")
    expect(gunner.get_by_label("Who hears it")).to_have_value("gm")

    gm.locator("#next-turn").click()
    gm.get_by_role("button", name="Cancel it and go on").click()
    expect(gunner.get_by_role("log")).to_contain_text("none of it takes effect")
    gm.get_by_role("button", name="Undo the last step").click()
    expect(boxes).to_have_count(6)

    # The GM ponders the offer while the table finishes that turn.
    gm.locator("#next-turn").click()
    expect(gm.get_by_role("button", name="Cancel it and go on")).to_be_visible()
    gunner.get_by_role("button", name="Roll for me").click()
    expect(boxes).to_have_count(0)
    command(bridge.enter(new_page(), "gm"), op="next-turn")
    expect(gm.locator("#turn-name")).to_have_text("1 grudge")
    gm.wait_for_timeout(600)  # or the server would take the two for a double click
    gm.get_by_role("button", name="Cancel it and go on").click()
    expect(gm.locator("#toast")).to_contain_text("That turn has already ended.")


def test_an_ended_room_goes_along_to_the_next_battle(server, bridge, new_page):
    server.run("from django.utils import timezone; Battle.objects.update(ended=timezone.now())")
    gunner = bridge.enter(new_page(), "tamsin")
    gunner.get_by_label("Message").fill("Half a thought")
    server.run(NEXT_BATTLE)
    expect(gunner).to_have_title("Round two · Spelljam")
    expect(gunner.get_by_label("Message")).to_have_value("Half a thought")
    gunner.goto(f"/battles/{bridge.battle}/")
    gunner.wait_for_selector("body.is-live")
    expect(gunner.get_by_role("link", name="Next battle")).to_be_visible()


def test_a_new_password_shuts_out_every_browser_but_the_one_that_set_it(server, bridge, new_page):
    room, thief = bridge.enter(new_page(), "gm"), new_page(expected_errors=["403", "404"])
    thief.goto(f"/battles/{bridge.battle}/")
    thief.get_by_role("link", name="Sign in").click()
    thief.get_by_label("name").fill("Gwen")
    thief.get_by_label("Password").fill(PASSWORD)
    thief.get_by_label("Password").press("Enter")
    thief.wait_for_selector("body.is-live")

    account = room.context.new_page()
    account.goto("/admin/password_change/")
    for name, text in ("old_password", PASSWORD), ("new_password1", NEW), ("new_password2", NEW):
        account.locator(f"[name={name}]").fill(text)
    account.locator("[name=new_password2]").press("Enter")
    expect(thief.get_by_text("You are no longer at this table")).to_be_visible()
    command(room, op="say", text="Still mine")
