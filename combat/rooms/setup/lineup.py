"""Which ships and creatures are on which side. It travels in the form, so nothing is stored."""

import re
from typing import NamedTuple

from django.http import QueryDict

from combat.campaigns.models import Campaign
from combat.rooms.setup.catalogue import Offer, Vessel

SIDE_NAMES = ("The party", "The enemy", "Third side", "Fourth side", "Fifth side", "Sixth side")
MOST_ENTRIES = 100
ENTRY = re.compile(r"([0-9]{1,6}) ([0-9]) (\S+)")


class Entry(NamedTuple):
    number: int
    side: int
    source: str
    offer: Offer

    @property
    def code(self) -> str:
        return f"{self.number} {self.side} {self.source}"

    @property
    def is_ship(self) -> bool:
        return isinstance(self.offer, Vessel)


class Lineup:
    def __init__(self, offers: dict[str, Offer], sides: int = 2) -> None:
        self.offers, self.sides = offers, sides
        self.entries: dict[int, Entry] = {}
        self.incomplete = False  # something in the form has since left the campaign
        self._numbered = 0

    @classmethod
    def suggested(cls, campaign: Campaign, offers: dict[str, Offer], wanted: str) -> "Lineup":
        """The party's ship against the wanted one, with stock ships where there are none."""
        lineup = cls(offers)
        berthed = campaign.characters.exclude(player__role="gm").values_list("berth__ship__key")
        afloat = [s for s, offer in offers.items() if s.startswith("ship:") and not offer.why_not]
        chosen = [source for source in afloat if source == f"ship:{wanted}"]
        crewed = [f"ship:{key}" for (key,) in berthed if f"ship:{key}" in afloat]
        ours = [*crewed, *chosen, *afloat, "stock:heron"][0]
        lineup.add(0, ours)
        lineup.add(1, next(source for source in (*chosen, "stock:grudge") if source != ours))
        return lineup

    @classmethod
    def posted(cls, offers: dict[str, Offer], data: QueryDict) -> "Lineup":
        lineup = cls(offers, min(max(len(data.getlist("side")), 2), len(SIDE_NAMES)))
        for found in filter(None, map(ENTRY.fullmatch, data.getlist("entry"))):
            lineup._numbered = max(lineup._numbered, int(found[1]))
            lineup.incomplete |= not lineup._put(int(found[1]), int(found[2]), found[3])
        return lineup

    def change(self, data: QueryDict) -> None:
        """Do what the page's menus and buttons ask."""
        for side in range(self.sides):
            self.add(side, data.get(f"side{side}-add", ""))
        for number, entry in list(self.entries.items()):
            if data.get("remove") == str(number):
                del self.entries[number]
            elif data.get("move") == str(number):
                self.entries[number] = entry._replace(side=(entry.side + 1) % self.sides)
        if "add-side" in data:
            self.sides = min(self.sides + 1, len(SIDE_NAMES))

    def add(self, side: int, source: str) -> None:
        self._numbered += self._put(self._numbered + 1, side, source)

    def on(self, side: int) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.side == side]

    @property
    def ships(self) -> list[Entry]:
        return [entry for side in range(self.sides) for entry in self.on(side) if entry.is_ship]

    def name(self, entry: Entry) -> str:
        """A second Grudge is Grudge 2. A ship in service keeps her name."""
        namesakes = [e for e in self.entries.values() if e.offer.name == entry.offer.name]
        namesakes.sort(key=lambda other: not other.source.startswith("ship:"))
        place = namesakes.index(entry) + 1
        return (
            f"{entry.offer.name[:76]} {place}" if place > 1 and entry.is_ship else entry.offer.name
        )

    def holds(self, source: str) -> bool:
        """Only a ship in service can't be added twice."""
        return source.startswith("ship:") and any(e.source == source for e in self.entries.values())

    def _put(self, number: int, side: int, source: str) -> bool:
        fits = side < self.sides and len(self.entries) < MOST_ENTRIES
        if fits := fits and source in self.offers and not self.holds(source):
            self.entries[number] = Entry(number, side, source, self.offers[source])
        return fits
