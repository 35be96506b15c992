"""Rebuilding a ship in service to a newer design."""

from collections import defaultdict
from itertools import zip_longest

from django.db import transaction

from combat.rules import refitting
from combat.rules.ships import posts
from combat.rules.ships.design import Design, Station
from combat.rules.terms import CREW_BONUS, GRADES
from combat.rules.voyage_text import counted
from combat.shipyard import fleet, pieces
from combat.shipyard.differences import differences
from combat.shipyard.models import CampaignShip, Crew


class Refit:
    """Working it out saves nothing, so the GM looks first. Nobody is paid off or demoted."""

    def __init__(self, row: CampaignShip, new: Design) -> None:
        self.row, self.old, self.new = row, pieces.ship_of(row), new
        self.ship = refitting.refitted(self.old, new)
        self.hired: list[Crew] = []
        self.promoted: list[Crew] = []
        self.displaced: list[Crew] = []
        self._plan_crew()

    @property
    def renames(self) -> bool:
        return self.new.name not in (self.old.design.name, self.row.name)

    @property
    def lines(self) -> list[str]:
        """What the GM is asked to accept."""
        lines = list(differences(self.old.design, self.new))
        if spilled := self.old.charges - self.ship.charges:
            lines.append(f"Moved to her reserve: {counted(spilled, 'charge')}.")
        promotions = {
            f"Promoted to {grade.capitalize()}": [h for h in self.promoted if h.grade == grade]
            for grade in GRADES
        }
        for words, hands in {
            "Hired": self.hired,
            **promotions,
            "Now deckhands": self.displaced,
        }.items():
            if hands:
                lines.append(f"{words}: {', '.join(hand.name for hand in hands)}.")
        return lines

    @transaction.atomic
    def save(self, keep_name: bool = False) -> None:
        row, lines = self.row, self.lines
        if self.renames and not keep_name:
            row.name = self.new.name
            lines.insert(0, f"She is now called {row.name}.")
        row.design = self.new
        pieces.update_ship(row, self.ship)
        row.save()
        Crew.objects.bulk_update(self.promoted + self.displaced, ["station", "grade", "trained"])
        fleet.sign_on(row, self.hired)
        row.record("\n".join(["Refitted.", *lines]))

    def _plan_crew(self) -> None:
        crew, at = list(self.row.crew.all()), defaultdict(list)
        for hand in crew:
            at[hand.station].append(hand)
        deckhands = len(at.pop("", ()))
        drawn = {station.id: sorted(station.crew) for station in self.old.design.stations}
        for station in self.new.stations:
            hands = sorted(at.pop(station.id, ()), key=lambda hand: -self._bonus(hand, station))
            self.displaced += hands[station.fitting.crew :]
            if sorted(station.crew) != drawn.get(station.id):
                self._crew_as_drawn(station, hands[: station.fitting.crew])
        self.displaced += (hand for hands in at.values() for hand in hands)
        for hand in self.displaced:
            hand.station = ""
        if self.new.deckhands > self.old.design.deckhands:
            lacking = self.new.deckhands - deckhands - len(self.displaced)
            self.hired += (fleet.recruit(self.row, None, "standard") for _ in range(lacking))
        fleet.name_recruits(self.hired, crew)

    def _crew_as_drawn(self, station: Station, hands: list[Crew]) -> None:
        """The best of the hands get the best of the grades."""
        grades = sorted(station.crew, key=GRADES.index, reverse=True)
        for grade, hand in zip_longest(grades, hands[: len(grades)]):
            if not hand:
                self.hired.append(fleet.recruit(self.row, station, grade))
            elif self._bonus(hand, station) < CREW_BONUS[grade]:
                hand.grade, hand.trained = max(grade, hand.grade, key=GRADES.index), station.kind
                self.promoted.append(hand)

    def _bonus(self, hand: Crew, station: Station) -> int:
        return posts.bonus_at(pieces.hand_of(hand, self.old), station)
