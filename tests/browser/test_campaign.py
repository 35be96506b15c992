"""A campaign from its creation to its second battle, and on to another server."""

import re
import shutil

from playwright.sync_api import expect

from tests.browser.officers import act, command
from tests.browser.test_import import choose
from tests.browser.test_pages import faults
from tests.imports import samples
from tests.launcher import Server

SHIP, MONSTER = samples.vehicle(name="Petrel"), samples.monster(name="Hull Biter")
WHOLE = 275


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def number(page, ship, label):
    """The GM's box for one of a ship's numbers."""
    page.locator("#ships [data-pick]", has_text=ship).first.click()
    return page.get_by_role("textbox", name=re.compile(f"{ship}.*{label}", re.IGNORECASE))


def create_and_import(gm):
    gm.goto("/admin/campaigns/campaign/add/")
    gm.get_by_label("Name").fill("The Long Dark")
    press(gm, "Save and continue editing")
    gm.locator("#content").get_by_role("link", name="Home").click()
    follow(gm, "Import a file")
    choose(gm, {"vehicle": [SHIP], "monster": [MONSTER]})
    press(gm, "Import all 2")
    expect(gm.get_by_text("Imported 1 ship design and 1 creature")).to_be_visible()


def take_a_blow(gm):
    """The monster strikes once a round until it hurts the hull. Returns the hull's HP."""
    press(gm, "Roll initiative")
    turn, log = gm.locator("#turn-name"), gm.locator("#log")
    expect(log).to_contain_text("Round 1")
    for _ in range(40):
        if "Hull Biter" in gm.locator(".turn.is-now").inner_text():
            lines = log.locator("> li").count()
            press(gm, "By hand")
            gm.locator("#tiles").get_by_role("button", name="Barb").click()
            act(gm, "Barb")
            expect(log.locator("> li")).not_to_have_count(lines)
            if (hull := int(gm.get_by_label("Petrel: Hull").input_value())) < WHOLE:
                return hull
        now = turn.text_content()
        press(gm, "Next turn")
        expect(turn).not_to_have_text(now)
    raise AssertionError("Twenty attacks have all missed.")


def test_damage_is_carried_from_one_battle_to_the_next(server, new_page):
    gm = new_page()
    server.claim(gm)
    create_and_import(gm)
    follow(gm, "Shipyard")
    follow(gm, "Petrel")
    press(gm, "Launch")
    press(gm, "Launch her")

    press(gm, "Remove Grudge")
    enemy = gm.get_by_role("region", name="The enemy")
    expect(enemy).to_contain_text("Nobody yet")
    enemy.get_by_label("Add a ship or a creature").select_option(label="Hull Biter")
    enemy.get_by_role("button", name="Add").click()
    enemy.get_by_label("Where").select_option(label="In open space")
    gm.get_by_label("Starting distance").fill("5")
    press(gm, "Start the battle")
    gm.wait_for_selector("body.is-live")
    hull = take_a_blow(gm)

    follow(gm, "End combat")
    expect(gm.get_by_text(f"Hull {WHOLE} → {hull}")).to_be_visible()
    press(gm, "End the battle")
    follow(gm, "Sail on with Petrel")
    gm.get_by_label("Distance").fill("250 million")
    expect(gm.get_by_text("would run dry after 200 million miles")).to_be_visible()
    gm.get_by_label("Distance").fill("150 million")
    expect(gm.get_by_text("1 day and 12 hours, for 15 charges")).to_be_visible()
    press(gm, "Set out")
    press(gm, "Disenchant")
    expect(gm.get_by_role("status")).to_have_text("Gained 10 charges from 1 common item.")

    follow(gm, "Into battle")
    press(gm, "Start the battle")
    gm.wait_for_selector("body.is-live")
    expect(number(gm, "Petrel", "Hull")).to_have_value(str(hull))
    expect(number(gm, "Petrel", "Charges")).to_have_value("15")


def test_a_campaign_moves_to_another_server(server, new_page, fresh_folder, tmp_path):
    gm = new_page()
    server.claim(gm)
    expect(gm.locator("body.is-live")).to_be_visible()
    number(gm, "Heron", "Hull").fill("123")
    gm.keyboard.press("Enter")
    expect(gm.locator("#log")).to_contain_text("123")
    gm.goto("/campaigns/1/")
    with gm.expect_download() as download:
        follow(gm, "Export")

    with Server(shutil.copytree(fresh_folder, tmp_path / "other")) as other:
        heir = new_page(base_url=other.url)
        other.claim(heir, "Hal")
        heir.goto("/")
        follow(heir, "Import a campaign")
        heir.wait_for_load_state()
        heir.locator("input[type=file]").set_input_files(download.value.path())
        follow(heir, "To the battle")
        expect(heir.locator("body.is-live")).to_be_visible()
        expect(number(heir, "Heron", "Hull")).to_have_value("123")
        press(heir, "Roll initiative")
        expect(heir.locator("#log")).to_contain_text("Round 1")
        heir.close()


def test_the_pages_between_battles_meet_wcag_aa_on_a_phone(server, new_page):
    gm = new_page(viewport={"width": 360, "height": 740})
    server.claim(gm)
    gm.wait_for_selector("body.is-live")
    command(gm, op="roll-initiative")
    command(gm, op="set-number", target="heron", number="hp", value=99)
    found = faults(gm, "/battles/1/summary/")
    press(gm, "End the battle")
    expect(gm.get_by_role("status")).to_contain_text("written to the campaign")
    for page in ("1/", "1/ships/heron/", "1/battles/new/", "import/"):
        found += faults(gm, f"/campaigns/{page}")
    assert found == []
