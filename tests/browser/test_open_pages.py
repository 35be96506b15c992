"""Pages that stay open while someone else saves."""

from playwright.sync_api import expect

from tests.launcher import PASSWORD

JOIN = """
from datetime import UTC, datetime
campaign = Campaign.objects.get()
campaign.battles.create(name="Old", ended=datetime(2026, 3, 1, 2, 30, tzinfo=UTC))
print(campaign.members.create(name="Olu").link)
"""


def open_notes(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Campaign notes").click()
    return page.locator("#dialog")


def test_notes_update_for_readers_and_merge_for_writers(server, new_page):
    gm, desk, player = new_page(), new_page(), new_page(phone=True)
    server.claim(gm)
    player.goto(server.run(JOIN))
    reading = open_notes(player)
    desk.goto("/admin/campaigns/campaign/1/change/")
    desk.get_by_label("Your name").fill("Gwen")
    desk.get_by_label("Password").fill(PASSWORD)
    desk.get_by_label("Password").press("Enter")
    desk.get_by_label("Shared notes").fill("From the desk")

    writing = open_notes(gm)
    writing.get_by_label("Shared notes").fill("From the room")
    writing.get_by_label("Secret notes").fill("Hush")
    writing.get_by_role("button", name="Save").click()
    expect(reading).to_contain_text("From the room")
    expect(desk.get_by_label("Secret notes")).to_have_value("Hush")
    expect(desk.get_by_role("status")).to_contain_text("From the room")
    expect(desk.get_by_label("Shared notes")).to_have_value("From the desk")

    player.goto("/campaigns/1/?")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(writing.get_by_label("Shared notes")).to_have_value("From the room\nFrom the desk")
    writing.get_by_label("Shared notes").fill("From the room\nRewritten")
    writing.get_by_role("button", name="Save").click()
    expect(player.get_by_text("Rewritten")).to_be_visible()
    assert "Hush" not in player.content()


def test_a_browsers_first_page_has_dates_in_its_own_time_zone(server, new_page):
    server.claim(new_page())
    player = new_page(timezone_id="America/Los_Angeles")
    player.goto(server.run(JOIN + "campaign.battles.filter(ended=None).delete()"))
    expect(player.locator("time")).to_have_text("28 February 2026")
    assert "28 February 2026" in player.request.get(player.url).text()


def test_a_double_click_doesnt_press_what_its_first_half_brought(server, new_page):
    gm = new_page()
    server.claim(gm)
    server.run("Character.objects.update(player=Member.objects.get())")
    gm.goto("/campaigns/1/seat/")
    gm.clock.set_fixed_time(0)  # however busy the machine is, the clicks are close together
    leave = gm.get_by_role("button", name="Leave")
    leave.first.click()  # its message moves the list down, and the next ones don't
    expect(leave).to_have_count(4)
    leave.first.click()
    expect(leave).to_have_count(3)
    leave.first.click()  # the next seat's button is now under the pointer
    gm.clock.set_fixed_time(1000)
    with gm.expect_response(lambda response: response.request.method == "POST"):
        gm.get_by_label("Use my own dice").check()
    gm.reload()
    expect(leave).to_have_count(3)


def test_a_press_after_back_is_new_unless_the_last_was_never_answered(server, new_page):
    gm = new_page(expected_errors=["ERR_FAILED"])
    server.claim(gm)
    gm.goto("/")

    def create():
        gm.get_by_label("Campaign name").fill("Deep Dark")
        gm.get_by_role("button", name="Create campaign").click()

    for number in (2, 3):
        create()
        gm.wait_for_url(f"**/campaigns/{number}/")
        gm.go_back()

    gm.reload()
    gm.route("**/new/", lambda route: route.fetch(max_redirects=0) and route.abort(), times=1)
    with gm.expect_event("framenavigated"):
        create()
    # Back fails until the browser's own error page has taken the old one's place.
    gm.wait_for_selector("body.neterror", state="attached")
    gm.wait_for_load_state()
    gm.go_back()
    create()
    gm.wait_for_url("**/campaigns/4/")


def test_a_save_that_fails_keeps_what_was_typed(server, new_page):
    gm = new_page(expected_errors=["404", "ERR_FAILED", "Failed to fetch"])
    server.claim(gm)
    dialog = open_notes(gm)
    notes, save = dialog.get_by_label("Shared notes"), dialog.get_by_role("button", name="Save")
    notes.fill("An hour’s work")

    cookies = gm.context.cookies()
    gm.context.clear_cookies(name="spelljam_session")
    save.click()
    expect(dialog.get_by_role("alert")).to_contain_text("GMs sign in")
    gm.context.add_cookies(cookies)

    gm.route("**/notes/", lambda route: route.abort(), times=1)
    save.click()
    expect(dialog.get_by_role("alert")).to_contain_text("didn’t answer")

    save.click()
    expect(dialog).to_contain_text("The notes are saved.")
    expect(notes).to_have_value("An hour’s work")
    expect(dialog.get_by_role("alert")).to_have_count(0)
