"""Where one editor is looking. It travels in the address, so a reload comes back to it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from combat.rules.building.edits import level_of
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import Design, Offset, Square
from combat.rules.terms import Record


@dataclass(frozen=True)
class View:
    deck: str  # its id
    cover: str = ""  # the side or the square that the cover map fires from
    drawer: str = ""
    about: str = ""  # the station, weapon or square that the drawer is for

    @property
    def query(self) -> str:
        return urlencode({key: value for key, value in asdict(self).items() if value != ""})

    def closed(self) -> "View":
        return replace(self, drawer="", about="")

    def within(self, design: Design) -> "View":
        """The main deck, if the one in view has gone."""
        if any(deck.id == self.deck for deck in design.decks):
            return self
        view = self.closed() if self.drawer in ("deck", "label") else self
        return replace(view, deck=design.decks[main_deck(design)].id)


class Subject(Record, frozen=True):
    """What the page showed when an edit was made, which may since have moved or gone."""

    deck: str
    about: str = ""
    offset: tuple[Offset, Offset] | None = None  # the deck's

    def level(self, design: Design) -> int:
        return level_of(design, self.deck)

    def drift(self, design: Design) -> Square:
        """How far the deck has been moved since."""
        now = design.decks[self.level(design)].offset
        then = self.offset or now
        return now[0] - then[0], now[1] - then[1]

    def squares(self, design: Design, seen: Iterable[Square]) -> list[Square]:
        right, down = self.drift(design)
        return [(x + right, y + down) for x, y in seen]


def read_view(query: Mapping[str, Any], design: Design) -> View:
    deck, *rest = (query.get(key, "")[:40] for key in ("deck", "cover", "drawer", "about"))
    if re.fullmatch("[0-9]?", deck):  # a link may give its number from the top, or leave it out
        level = min(int(deck), len(design.decks) - 1) if deck else main_deck(design)
        deck = design.decks[level].id
    return View(deck, *rest)


def main_deck(design: Design) -> int:
    sizes = [(deck.above, len(structure(deck).squares)) for deck in design.decks]
    return sizes.index(max(sizes))


def read_square(text: str) -> Square | None:
    found = re.fullmatch("(-?[0-9]{1,6}),(-?[0-9]{1,6})", text)
    return (int(found[1]), int(found[2])) if found else None
