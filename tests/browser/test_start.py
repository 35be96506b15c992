"""From the first start to a seated player, as new users would do it."""

from playwright.sync_api import expect


def test_a_gm_invites_a_player_who_comes_back_on_another_device(server, new_page):
    gm, phone, tablet = new_page(), new_page(phone=True), new_page()
    server.claim(gm)
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("The Long Dark")
    gm.get_by_role("button", name="Create campaign").click()
    gm.get_by_role("link", name="Invitations and seats").click()
    expect(gm.get_by_text("These links work only on this computer")).to_be_visible()
    invitation = gm.get_by_label("Invitation link").input_value()
    gm.get_by_role("button", name="Copy").click()
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()

    phone.goto(invitation)
    phone.get_by_label("Your name").fill("Olu")
    phone.get_by_role("button", name="Just watch").click()
    phone.get_by_role("link", name="My seat and link").click()
    personal = phone.get_by_label("Personal link").input_value()

    gm.get_by_role("button", name="Revoke").click()
    expect(gm.get_by_text("That link no longer works")).to_be_visible()
    server.restart()
    assert tablet.request.get(invitation).status == 410
    tablet.goto(personal)
    expect(tablet.get_by_text("Olu · Spectator")).to_be_visible()

    gm.on("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Remove Olu").click()
    expect(gm.get_by_text("Olu is removed")).to_be_visible()
    assert tablet.request.get(tablet.url).status == 404


def test_seats_change_from_the_rooms_dialog_while_players_are_in_it(server, new_page):
    gm, player = new_page(), new_page(phone=True)
    server.claim(gm)
    gm.get_by_role("button", name="Menu", exact=True).click()
    gm.get_by_role("button", name="Invite players").last.click()
    player.goto(gm.get_by_label("Invitation link").input_value())
    player.get_by_label("Your name").fill("Olu")
    player.get_by_label("Tamsin").check()
    player.get_by_role("button", name="Join").click()
    player.locator("body.is-live").wait_for()
    assert player.url == gm.url

    expect(gm.get_by_label("Who runs Tamsin").locator(":checked")).to_have_text("Olu", timeout=9000)
    gm.get_by_label("Who runs Quill").select_option(label="Gwen (GM)")
    expect(gm.get_by_text("Gwen now runs Quill.")).to_be_visible()
    gm.on("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Remove Olu").click()
    expect(player.get_by_text("You are no longer at this table.")).to_be_visible()
    assert player.request.get(player.url).status == 404
