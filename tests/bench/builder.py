"""Times the builder over HTTP: an edit, and a whole-deck cover map, each as a browser asks for it.

uv run python -m tests.bench.builder
"""

import json
import re
import statistics
import tempfile
import time
from gzip import decompress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from tests.launcher import Server

SIZES = {"50x20x3": (50, 20, 3), "100x60x8": (100, 60, 8)}
SET_UP = """
from msgspec.structs import replace
from combat.rules.geometry.grid import squares_of
from combat.rules.building import edits, shipwright
from combat.rules.ships.design import Design, Hull
from combat.rules.ships.stations import BALLISTA
from combat.shipyard import designs

length, beam, decks = {size}
ship = Design("Bench", Hull(), shipwright.generate_hull(5 * length, 5 * beam, decks))
for deck in range(decks):
    bulkheads = [(x, y, x, y + 1) for x in range(10, length - 10, 10) for y in range(2, beam - 2)]
    ship = edits.build(ship, deck, bulkheads, "walls")
    crates = [(x, y) for x, y in squares_of((0, 0, length, beam)) if (7 * x + 3 * y) % 41 == 0]
    ship = edits.furnish(ship, deck, crates, "c")
member = Campaign.objects.create(name="Bench").members.create(name="Bench")
draft = designs.create(member, shipwright.outfit(ship, [BALLISTA] * 10))
print(json.dumps([member.token, draft.get_absolute_url()]))
"""


class Editor:
    def __init__(self, server, size):
        token, self.address = json.loads(server.run(SET_UP.format(size=size)))
        self.connection, self.cookies, self.csrf = HTTPConnection("127.0.0.1", server.port), {}, ""
        self.ask(f"/me/{token}/")
        self.csrf = re.search(r'data-csrf="(\w+)"', self.ask(self.address))[1]
        self.revision = 1

    def ask(self, address, fields=None):
        headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(self.cookies.values()),
            "X-CSRFToken": self.csrf,
        }
        body = fields and urlencode(fields).encode()
        self.connection.request("POST" if fields else "GET", address, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status < 400, response.status
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies[cookie.split("=")[0]] = cookie.split(";")[0]
        return (decompress(content) if response.getheader("Content-Encoding") else content).decode()

    def edit(self, x, y):
        """Each leaves a design that no cache has seen."""
        stroke = {"op": "furnish", "mark": "b", "squares": [[x, y]]}
        address = f"{self.address}parts?deck=0"
        self.revision += 1
        assert f'data-revision="{self.revision}"' in self.ask(
            address, {"command": json.dumps(stroke)}
        )

    def cover_map(self, x, y):
        address = f"{self.address}parts?deck=0&cover={x},{y}"
        assert 'class="heat"' in self.ask(address)


def p50_ms(job, squares):
    def timed(square):
        start = time.perf_counter()
        job(*square)
        return 1000 * (time.perf_counter() - start)

    return round(statistics.median(map(timed, squares)), 2)


def measure(server):
    """The targets are 10 and 15 times the floor's p50, on 50 × 20 × 3."""
    figures = {}
    for name, size in SIZES.items():
        editor = Editor(server, size)
        squares = [(12 + n % 20, size[1] // 2 + n // 20) for n in range(40)]
        figures[f"cover_map_p50_ms_{name}"] = p50_ms(editor.cover_map, squares)
        figures[f"edit_p50_ms_{name}"] = p50_ms(editor.edit, squares)
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as running:
        print(json.dumps(measure(running), indent=2))
