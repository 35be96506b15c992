"""The room in Chromium: its weight, how soon it is usable and paints, and how smoothly it pans."""

import statistics

from playwright.sync_api import sync_playwright

from tests import remote
from tests.chromium import find_chromium

# Each resolves just after the frame that shows the change has been painted.
PAINTED = "requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)))"
USABLE = f"""
window.usable = new Promise((done) => {{
  const start = 0, watch = new MutationObserver(() => {{
    if (document.body?.classList.contains("is-live")) {{ watch.disconnect(); {PAINTED}; }}
  }});
  watch.observe(document, {{ subtree: true, attributeFilter: ["class"] }});
}});
"""
NEXT_PAINT = f"""() => {{
  window.painted = new Promise((done) => addEventListener("pointerup", (event) => {{
    const start = event.timeStamp;
    document.addEventListener("room:changed", () => {PAINTED}, {{ once: true }});
  }}, {{ once: true, capture: true }}));
}}"""
PAN = """async () => {
  const map = document.querySelector(".map"), times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
    const key = frame % 8 < 4 ? "ArrowLeft" : "ArrowRight";
    map.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}"""


class Visit:
    """A first visit: a new browser profile, with nothing cached."""

    def __init__(self, browser, server, table, seat, throttle=1):
        context = browser.new_context(viewport={"width": 1440, "height": 900})
        name, value = table["cookies"][seat].split("=")
        context.add_cookies([{"name": name, "value": value, "url": server.url}])
        self.page, self.bytes = context.new_page(), 0
        tools = context.new_cdp_session(self.page)
        tools.send("Network.enable")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
        tools.on("Network.loadingFinished", lambda event: self.count(event["encodedDataLength"]))
        tools.on("Network.webSocketFrameReceived", self.count_frame)
        self.page.add_init_script(USABLE)
        self.page.goto(f"{server.url}/battles/{table['battle']}/")
        self.usable_ms = self.page.evaluate("window.usable")
        self.page.wait_for_timeout(500)
        self.kilobytes = self.bytes / 1000

    def count(self, size):
        self.bytes += size

    def count_frame(self, event):
        self.count(len(event["response"]["payloadData"].encode()))

    def click_to_paint_ms(self):
        """Tapping a token asks the server for the panels that go with it."""
        samples = []
        for token in ("morrow", "skarn") * 5:
            box = self.page.locator(f"#token-{token} .token-face").bounding_box()
            self.page.evaluate(NEXT_PAINT)
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            samples.append(self.page.evaluate("window.painted"))
            self.page.wait_for_timeout(400)
        return statistics.median(samples)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()


def measure(server):
    [table], [fleet] = remote.open_tables(server), remote.open_tables(server, ships=10)
    figures = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        weights = []
        for seat in "gm", "gunner":
            with Visit(browser, server, table, seat) as visit:
                weights.append(visit.kilobytes)
        figures["room_page_kb"] = max(weights)
        for throttle, suffix in (1, ""), (4, "_throttled"):
            usable = []
            for _ in range(3):
                with Visit(browser, server, table, "gunner", throttle) as visit:
                    usable.append(visit.usable_ms)
            figures[f"usable_ms{suffix}"] = statistics.median(usable)
            with Visit(browser, server, table, "gunner", throttle) as visit:
                figures[f"click_to_paint_ms{suffix}"] = visit.click_to_paint_ms()
            with Visit(browser, server, fleet, "gm", throttle) as visit:
                visit.page.locator("[data-camera=fit]").click()
                figures[f"pan_frame_ms{suffix}"] = statistics.mean(visit.page.evaluate(PAN))
        browser.close()
    return {name: round(figure, 1) for name, figure in figures.items()}
