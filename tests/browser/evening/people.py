"""Someone at the table, who can only press, type and look."""

import re
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.board import Board, Fingers

FOCUSED = """() => {
    const it = document.activeElement;
    return (it.ariaLabel ?? it.labels?.[0]?.innerText ?? it.innerText ?? "").trim();
}"""


class Person:
    def __init__(self, new_page, name, width, height, touch=False):
        self.name, self.width, self.touch = name, width, touch
        size = {"width": width, "height": height}
        self.page = new_page(viewport=size, has_touch=touch, is_mobile=touch)
        self.board = Board(self.page)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def hit(self, control):
        control.tap() if self.touch else control.click()

    def press(self, name, **options):
        self.hit(self.page.get_by_role("button", name=name, **options).first)

    def follow(self, name):
        with self.page.expect_navigation():
            self.hit(self.page.get_by_role("link", name=name).first)

    def submit(self, name):
        with self.page.expect_navigation():
            self.press(name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).first

    def reads(self, words, within="body"):
        expect(self[within]).to_contain_text(words)

    def look(self, at):
        """Whatever is on the screen now meets WCAG AA, and fits its width."""
        self.page.wait_for_load_state()
        faults = self.board.faults()
        if self.page.evaluate("document.documentElement.scrollWidth") > self.width:
            faults.append("wider than the screen")
        assert not faults, f"{self.name}, at {at}: {faults}"

    def arrives(self):
        self.page.wait_for_selector("body.is-live")

    def choose(self, action):
        self.hit(self["#tiles"].get_by_role("button", name=action).first)
        self.reads(action, "#act")

    def act(self, action, d20=None):
        """Press the brass button. With advantage or without, every d20 shows the same."""
        self.reads(action, "#act.primary")
        if d20:
            self._type_faces("#commit", d20)
        self.hit(self["#act"])

    def roll(self, face):
        """Answer the question that asks for dice."""
        self._type_faces("#question", face)
        self.press("Use these")

    def _type_faces(self, within, face):
        boxes = self[f"{within} [name=faces]"]
        boxes.first.wait_for()
        for box in boxes.all():
            box.fill(str(face))

    def token(self, name):
        """Where it is on the screen."""
        return self.board.token(self._key_of(name))

    def sees(self, name, ship, x, y):
        self.board.shows(self._key_of(name), ship, x, y)

    def _key_of(self, name):
        return self[f".token:has(> title:text('{name}'))"].get_attribute("data-piece")

    def drag(self, start, end):
        if not self.touch:
            self.board.drag(start, end)
            return
        fingers = Fingers(self.page)
        fingers.down(start)
        for part in 0.5, 1:
            fingers.move(tuple(a + (b - a) * part for a, b in zip(start, end, strict=True)))
        fingers.up()

    def tab_to(self, name):
        """With the Tab key alone, as far as the control that is so named."""
        for _ in range(150):
            if re.match(name, self.page.evaluate(FOCUSED)):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}.")


class Table(NamedTuple):
    gm: Person
    captain: Person
    helm: Person
    navigator: Person
    mechanic: Person
    gunner: Person
