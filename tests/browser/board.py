"""Hands on the room's board, which find things where they are drawn."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.officers import command
from tests.browser.test_pages import WCAG_AA

SQUARE = """([ship, x, y]) => {
    const matrix = document.getElementById(`aboard-${ship}`).getScreenCTM();
    const point = new DOMPoint(x * 20 + 10, y * 20 + 10).matrixTransform(matrix);
    return [point.x, point.y];
}"""


def put(gm, key, x, y, ship="heron", deck=0, **more):
    command(
        gm.page, op="put", targets=[key], to={"ship": ship, "deck": deck, "x": x, "y": y}, **more
    )


class Board:
    def __init__(self, page):
        self.page = page
        page.emulate_media(reduced_motion="reduce")  # so that nothing is still gliding

    def square(self, ship, x, y):
        return tuple(self.page.evaluate(SQUARE, [ship, x, y]))

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def token(self, key):
        return self.middle(f"#token-{key} .token-halo")

    def station(self, ship, key):
        return self.middle(f"#art-{ship}-{key} .plate")

    def tap(self, point, **options):
        self.page.mouse.click(*point, **options)

    def hold(self, start, end):
        """A drag that hasn't been let go."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)

    def drag(self, start, end):
        self.hold(start, end)
        self.page.mouse.up()

    def ahead_of_handle(self, ship, squares):
        (x, y), (next_x, next_y) = self.square(ship, 0, 0), self.square(ship, squares, 0)
        grip_x, grip_y = self.middle(f"[data-handle='{ship}'] .grip")
        return grip_x + next_x - x, grip_y + next_y - y

    def lead_ship(self, ship, squares):
        self.drag(self.ahead_of_handle(ship, 0), self.ahead_of_handle(ship, squares))

    def tool(self, name):
        self.page.get_by_role("toolbar").get_by_role("button", name=name, exact=True).click()

    def shows(self, key, ship, x, y):
        token = self.page.locator(f"#aboard-{ship} > #token-{key}")
        expect(token).to_have_attribute("transform", f"translate({x * 20 + 10} {y * 20 + 10})")

    def shows_ship(self, ship, x, y, heading):
        """At so many feet, in both of its layers."""
        for layer in "hull", "riders":
            group = self.page.locator(f"#{layer}-{ship}")
            pose = f"translate({x * 4:.1f} {y * 4:.1f}) rotate({heading * 45})"
            expect(group).to_have_attribute("transform", pose)

    def faults(self):
        found = Axe().run(self.page, options=WCAG_AA).response["violations"]
        return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]

    def selects(self, element_id):
        expect(self.page.locator("#map .is-selected")).to_have_id(element_id)


class Fingers:
    """Playwright itself can only tap."""

    def __init__(self, page):
        self.tools = page.context.new_cdp_session(page)

    def _send(self, kind, points=()):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, *points):
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self):
        self._send("touchEnd")
