"""The room's socket and log, in Chromium."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import remote
from tests.browser.test_pages import WCAG_AA

PUSH = """
from combat.rooms.realtime import live
from combat.rules.actions import parse
for fields in json.loads({commands!r}):
    live.push(Battle.objects.get(pk={battle}), parse(fields))
"""


class Link:
    """Stands between a page and its socket, and can lose what passes."""

    def __init__(self, page):
        self.losing_frames, self.losing_commands, self.refreshes = False, False, 0
        page.route_web_socket("**/socket*", self.connect)
        page.on("request", self.count)

    def count(self, request):
        self.refreshes += "/refresh" in request.url

    def connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        server.on_message(lambda frame: self.losing_frames or socket.send(frame))
        socket.on_message(lambda command: self.losing_commands or server.send(command))

    def drop(self):
        self.losing_frames = self.losing_commands = False
        self.socket.close(code=4000)


@pytest.fixture
def table(server):
    return remote.open_tables(server)[0]


@pytest.fixture
def enter(server, table, new_page):
    def enter_as(seat, linked=False, **options):
        page = new_page(**options)
        name, value = table["cookies"][seat].split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.link = linked and Link(page)
        page.goto(f"/battles/{table['battle']}/")
        page.wait_for_selector("body.is-live")
        return page

    return enter_as


def push(server, table, *commands):
    server.run(PUSH.format(commands=json.dumps(commands), battle=table["battle"]))


def fish(value):
    return {"op": "set-number", "target": "heron", "number": "fish", "value": value}


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def log(page):
    return page.get_by_role("log")


def test_a_page_outlasts_a_restart_with_its_typing_and_says_what_it_could_not(server, table, enter):
    gunner = enter("gunner")
    server.kill()
    expect(gunner.get_by_text("You are offline")).to_be_visible()
    say(gunner, "Anyone there?")
    gunner.keyboard.type("half a thought")
    for _ in range(8):
        gunner.keyboard.press("ArrowLeft")
    push(server, table, fish(41))
    server.start()
    expect(log(gunner)).to_contain_text("Fish to 41", timeout=15_000)
    expect(log(gunner).get_by_text("Anyone there?")).to_have_count(1)
    expect(gunner.get_by_text("You are offline")).to_be_hidden()
    gunner.keyboard.type(" bright")
    expect(gunner.get_by_label("Message")).to_have_value("half a bright thought")


def test_only_a_page_that_has_missed_something_refreshes(enter):
    gm, gunner = enter("gm"), enter("gunner", linked=True)
    gunner.link.drop()
    expect(gunner.get_by_text("You are offline")).to_be_visible()
    gunner.wait_for_selector("body.is-live")
    assert gunner.link.refreshes == 0
    gunner.link.losing_frames = True
    say(gm, "Lost on the way")
    expect(log(gm)).to_contain_text("Lost on the way")
    gunner.wait_for_timeout(200)
    gunner.link.losing_frames = False
    say(gm, "After the gap")
    expect(log(gunner).locator(".chat bdi")).to_have_text(["Lost on the way", "After the gap"])
    assert gunner.link.refreshes == 1


def test_an_unacknowledged_command_is_sent_again_and_counts_once(enter):
    gm, gunner = enter("gm"), enter("gunner", linked=True)
    for lost in "losing_frames", "losing_commands":
        setattr(gunner.link, lost, True)
        say(gunner, lost)
        gunner.wait_for_timeout(200)
        gunner.link.drop()
        expect(log(gunner)).to_contain_text(lost)
    for page in gm, gunner:
        expect(log(page).locator(".chat bdi")).to_have_text(["losing_frames", "losing_commands"])


def test_older_lines_come_on_scrolling_up_and_an_undo_warns_first(server, table, enter):
    push(server, table, *map(fish, range(100, 220)))
    gm = enter("gm")
    lines = log(gm).get_by_role("listitem")
    expect(lines).to_have_count(50)
    expect(lines.last).to_be_in_viewport()
    for count in 100, 120:
        lines.first.scroll_into_view_if_needed()
        expect(lines).to_have_count(count)
    lines.nth(117).get_by_role("button", name="Undo").click()
    expect(gm.get_by_role("alert")).to_contain_text("That also undoes 2 later steps.")
    gm.get_by_role("button", name="Undo them all").click()
    expect(log(gm).locator(".is-undone")).to_have_count(3)
    assert not Axe().run(gm, context=".log", options=WCAG_AA).response["violations"]


def test_a_phone_counts_unread_lines_and_a_refused_line_is_given_back(enter):
    gm, phone = enter("gm"), enter("gunner", phone=True)
    for text in "One", "/w Pia not for Gil", "/roll d20":
        say(gm, text)
    expect(phone.locator("#unread")).to_have_text("2")
    phone.locator("label", has=phone.locator("#tab-log")).tap()
    expect(phone.locator("#unread")).to_be_hidden()
    say(phone, "/w Nobody hello")
    expect(phone.get_by_role("alert")).to_contain_text("Whisper to whom?")
    expect(phone.get_by_label("Message")).to_have_value("/w Nobody hello")
    phone.get_by_label("Who hears it").select_option(label="Heron’s Spokes")
    say(phone, "Quietly")
    expect(log(gm).locator(".is-spokes")).to_contain_text("Quietly")


def test_someone_who_was_removed_while_away_is_told_so(server, enter):
    gunner = enter("gunner", expected_errors=("403", "404"))
    server.kill()
    server.run("Member.objects.filter(name='Gil').update(removed=True)")
    server.start()
    expect(gunner.get_by_text("You are no longer at this table.")).to_be_visible(timeout=15_000)
