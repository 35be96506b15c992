"""From a battle's last edits to the voyage, as a GM's hands do it."""

from playwright.sync_api import expect

from tests.browser.officers import Bridge, command


def test_numbers_are_typed_over_kept_and_sailed_with(server, new_page):
    bridge = Bridge(server)
    gm = bridge.enter(new_page(), "gm")
    gm.locator("#ships [data-pick]", has_text="Heron").first.click()
    hull = gm.get_by_label("Heron: Hull", exact=True)
    for typed, stored in ("-50", "350"), ("+5", "355"), ("999", "400"), ("235", "235"):
        hull.fill(typed)
        hull.press("Enter")
        expect(hull).to_have_value(stored)
    expect(gm.locator("#log")).to_contain_text("Heron’s HP to 400")

    for key in "sefa", "tamsin":
        command(gm, op="set-number", target=key, number="ac", value=27)

    gm.goto(f"/battles/{bridge.battle}/summary/")
    gm.get_by_label("Keep these statistics too: Sefa").check()
    gm.get_by_role("button", name="End the battle and keep").click()
    gm.get_by_role("link", name="Sail on with Heron").click()
    distance, set_out = gm.get_by_label("Distance"), gm.get_by_role("button", name="Set out")
    distance.fill("far")
    set_out.click()
    expect(gm.get_by_role("alert")).to_contain_text("Give a distance such as")
    gm.wait_for_load_state()
    distance.fill("50 million")
    expect(gm.get_by_role("alert")).to_have_count(0)
    expect(gm.locator("#travel-reckoning")).to_contain_text("5 charges")
    set_out.dblclick(delay=70)
    expect(gm.get_by_role("status")).to_contain_text("Sailed 50 million miles")
    expect(gm.locator(".is-core")).to_contain_text("15 / 20")
    expect(gm.locator(".is-hull")).to_contain_text("235 / 400")
    assert (
        server.run("print(*(c.key for c in Character.objects.all() if c.sheet.ac == 27))") == "sefa"
    )
