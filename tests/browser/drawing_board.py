"""Works the builder with the pointer. Places are in squares, so (2.5, 6.5) is the middle of G3."""

from playwright.sync_api import expect

ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x * 20, y * 20).matrixTransform(document.querySelector(".world").getScreenCTM());
  return [at.x, at.y];
}"""  # noqa: E501


class DrawingBoard:
    def __init__(self, page):
        self.page = page
        page.wait_for_selector(".builder[data-holding]")

    def at(self, place):
        return self.page.evaluate(ON_SCREEN, place)

    def saved(self):
        expect(self.page.locator("body[data-saving], .wet")).to_have_count(0)

    def take(self, tool):
        self.page.locator(f"label:has([name=tool][value={tool}])").click()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.saved()

    def drag(self, tool, start, end=None, rectangle=False):
        self.take(tool)
        if rectangle:
            self.page.keyboard.down("Shift")
        self.page.mouse.move(*self.at(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(end or start), steps=3)
        self.page.mouse.up()
        self.page.keyboard.up("Shift")
        self.saved()


def open_shipyard(server, page):
    server.claim(page)
    number = server.run(
        "campaign = Campaign.objects.create(name='Yard'); campaign.add_gm(User.objects.get());"
        "print(campaign.pk)"
    )
    page.goto(f"/campaigns/{number}/")
    page.get_by_role("link", name="Shipyard").click()
