"""Where one editor is looking. It travels in the address, so a reload comes back to it."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from combat.rules.geometry.structure import structure
from combat.rules.ships.design import Design, Square


@dataclass(frozen=True)
class View:
    deck: int
    cover: str = ""  # the side or the square that the cover map fires from
    drawer: str = ""
    about: str = ""  # the station, weapon or square that the drawer is for

    @property
    def query(self) -> str:
        return urlencode({key: value for key, value in asdict(self).items() if value != ""})

    def within(self, design: Design) -> "View":
        return replace(self, deck=min(self.deck, len(design.decks) - 1))


def read_view(query: Mapping[str, Any], design: Design) -> View:
    asked = re.fullmatch("[0-9]", query.get("deck", ""))
    deck = int(asked[0]) if asked else main_deck(design)
    return View(deck, *(query.get(k, "")[:40] for k in ("cover", "drawer", "about"))).within(design)


def main_deck(design: Design) -> int:
    sizes = [(deck.above, len(structure(deck).squares)) for deck in design.decks]
    return sizes.index(max(sizes))


def read_square(text: str) -> Square | None:
    found = re.fullmatch("(-?[0-9]{1,3}),(-?[0-9]{1,3})", text)
    return (int(found[1]), int(found[2])) if found else None
