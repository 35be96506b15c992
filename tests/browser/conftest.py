"""Real Chromium against the real launcher."""

import shutil
import time

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.chromium import find_chromium
from tests.launcher import Server

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PAUSE_SECONDS = 0.6  # after which the same press is no double click
WHILE_OFFLINE = ("ERR_CONNECTION_", "ERR_EMPTY_RESPONSE", "ERR_INTERNET_DISCONNECTED")
WHILE_OFFLINE += ("htmx:ws:error: [object Event]", "htmx:error: Failed to fetch")

expect.set_options(timeout=30_000)  # as long as a click waits, since a busy machine is no fault


@pytest.fixture(autouse=True)
def _no_double_clicks(monkeypatch):
    """A test presses one spot again faster than a person can mean it, so make it wait."""
    last = {}

    def unhurried(press):
        def after_a_pause(locator, *arguments, **options):
            when, spot = last.get(locator.page, (0, None))
            box = locator.bounding_box(timeout=options.get("timeout"))
            if spot and box and _overlap(spot, box):
                time.sleep(max(0, when + PAUSE_SECONDS - time.monotonic()))
            press(locator, *arguments, **options)
            last[locator.page] = time.monotonic(), box

        return after_a_pause

    for name in "click", "tap":
        monkeypatch.setattr(Locator, name, unhurried(getattr(Locator, name)))


def _overlap(one, other):
    sides = ("x", "width"), ("y", "height")
    return all(one[a] < other[a] + other[b] and other[a] < one[a] + one[b] for a, b in sides)


@pytest.fixture(scope="session")
def fresh_folder(tmp_path_factory):
    """A data folder after its first start. Copying it is quicker than making another."""
    with Server(tmp_path_factory.mktemp("fresh") / "data") as server:
        return server.folder


@pytest.fixture
def server(fresh_folder, tmp_path):
    """A running server with no owner yet. Anything that it logs as a crash fails the test."""
    with Server(shutil.copytree(fresh_folder, tmp_path / "data")) as server:
        yield server
    assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="module")  # Playwright's event loop would get in later tests' way
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        assert path, "No Chromium was found. `make test` installs one."
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """Opens a page with its own cookies. A console error fails the test, unless it is expected."""
    contexts, errors = [], []

    def open_page(phone=False, expected_errors=(), **options):
        def note(text):
            if not any(part in text for part in (*WHILE_OFFLINE, *expected_errors)):
                errors.append(text)

        options = {"base_url": server.url, **(PHONE if phone else DESKTOP), **options}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
