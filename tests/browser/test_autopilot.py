"""The GM runs an enemy's turn with one click, and asks for a forecast."""

import re
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.officers import command
from tests.browser.test_pages import WCAG_AA, faults


def pirates_turn(server, page):
    server.claim(page)
    page.wait_for_selector("body.is-live")
    command(page, op="prefer", reactions="never")  # else a hit may ask the GM about shield
    command(page, op="set-initiative", target="grudge", initiative=30)
    command(page, op="set-initiative", target="heron", initiative=1)
    command(page, op="roll-initiative")
    return page.get_by_role("region", name="Autopilot")


def test_one_click_runs_an_enemys_turn(server, new_page):
    page = new_page()
    panel, log = pirates_turn(server, page), page.locator("#log")
    expect(panel).to_contain_text("Helm rams Heron")

    panel.get_by_role("checkbox", name="Morrow encourages").click()
    expect(panel.get_by_role("checkbox", name="Morrow encourages")).not_to_be_checked()
    panel.get_by_role("button", name="Edit: Helm").click()
    page.get_by_role("dialog").get_by_role("button", name="Helm tries Defensive").click()
    expect(panel).to_contain_text("Helm tries Defensive")

    panel.get_by_role("button", name="Run Grudge’s turn").click()
    expect(log).to_contain_text("Round 1: Heron’s turn", timeout=30_000)
    expect(log).to_contain_text("Defensive manoeuvre")
    expect(log).not_to_contain_text("encourages")
    expect(panel.get_by_role("button", name="Run Heron’s turn")).to_be_visible()


def with_lag(page, seconds):
    """Holds up each message that the page sends."""
    page.add_init_script(f"""{{
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {{
            setTimeout(() => send.call(this, text), {seconds * 1000});
        }};
    }}""")


@pytest.mark.parametrize("lag", [0, 0.25])
def test_a_double_click_on_run_plays_the_turn_once_and_to_its_end(server, new_page, lag):
    page = new_page()
    with_lag(page, lag)
    panel, log = pirates_turn(server, page), page.locator("#log")
    run = panel.get_by_role("button", name="Run Grudge’s turn")
    expect(panel).to_contain_text("Helm rams Heron")
    box, tools, now = run.bounding_box(), page.context.new_cdp_session(page), time.time()
    click = {"x": box["x"] + 40, "y": box["y"] + 20, "button": "left", "clickCount": 1}
    for after in 0, 0.14:  # stamped, so that a busy machine doesn't draw them apart
        time.sleep(after)
        for kind in "mousePressed", "mouseReleased":
            tools.send(
                "Input.dispatchMouseEvent", {"type": kind, "timestamp": now + after, **click}
            )
    expect(panel.get_by_role("button", name="Run Heron’s turn")).to_be_visible()
    expect(log.get_by_text("Round 1: Heron’s turn")).to_have_count(1)
    expect(log).not_to_contain_text("Round 2")
    expect(page.locator("#toast")).to_be_hidden()


def test_a_forecast_shows_its_progress_and_then_the_odds(server, new_page):
    page = new_page()
    server.claim(page)
    page.goto("/campaigns/1/forecasts/battle/1/")
    page.get_by_label("Fights").fill("2000")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("heading", name="Chance of winning")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Cancelled after \d+ of 2000"))

    page.get_by_label("Fights").fill("12")
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_role("status")).to_contain_text("12 fights played", timeout=90_000)
    party = page.get_by_role("listitem").filter(has_text="The party")
    expect(party).to_contain_text(re.compile(r"\d+% \d+% to \d+%"))
    expect(page.get_by_role("img", name="Mean hull HP by round. Heron: 400")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 740})
    assert faults(page, page.url) == []


def test_one_person_can_play_against_the_pirates_on_automatic(server, new_page):
    page = new_page(phone=True)
    panel = pirates_turn(server, page)
    panel.get_by_label("Grudge’s temperament").select_option("fleeing")
    panel.get_by_role("button", name="Edit: Move").click()
    page.get_by_label("Heading").select_option("N")
    page.get_by_label("Feet, of").fill("20")
    page.get_by_role("button", name="Use this course").click()
    expect(panel).to_contain_text(re.compile(r"Move N\s+20 of"))
    assert not Axe().run(page, ".autopilot", options=WCAG_AA).response["violations"]

    panel.get_by_label("Pirates on automatic").check()
    expect(panel.get_by_role("button", name="Run Heron’s turn")).to_be_visible(timeout=30_000)
    expect(page.locator("#log")).to_contain_text("Grudge moves 20 ft, heading N")
    expect(page.locator("#log")).to_contain_text("starts charging for jamming speed")
