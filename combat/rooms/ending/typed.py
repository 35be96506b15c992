"""The statistics that the GM typed over in a battle, which the campaign keeps if asked.

Its steps say which they are. Comparing designs or sheets wouldn't, since the campaign's own may
have changed while the battle was on.
"""

from collections.abc import Iterator

from combat.rooms.models import Battle
from combat.rules import numbers
from combat.rules.actions.gm_numbers import SetNumber
from combat.rules.numbers import Number
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import HULL, Creature, Ship


class TypedNumbers:
    def __init__(self, battle: Battle) -> None:
        steps = battle.steps.filter(undone_by=0, command__op=SetNumber.slug())
        commands = steps.values_list("command", flat=True)
        self._typed = {(command["target"], command["number"]) for command in commands}

    def laid_over_design(self, design: Design, ship: Ship) -> Design:
        in_battle = numbers.of_design(ship.design)
        for part, number in self._shared(design, ship):
            design = numbers.design_with(design, part, number, in_battle[part][number])
        return design

    def as_designed(self, design: Design, ship: Ship) -> Ship:
        """With the design's statistics for those typed over. Each part keeps the HP that fit."""
        designed = numbers.of_design(design)
        for part, number in self._shared(design, ship):
            ship = numbers.ship_with(ship, part, number, designed[part][number])
        return ship

    def laid_over_sheet(self, sheet: Sheet, creature: Creature) -> Sheet:
        for number, value in numbers.of_sheet(creature.sheet).items():
            if (creature.id, number) in self._typed:
                sheet = numbers.sheet_with(sheet, number, value)
        return sheet

    def _shared(self, design: Design, ship: Ship) -> Iterator[tuple[str, Number]]:
        """Those of the parts that both have."""
        parts = numbers.of_design(design)
        for part, statistics in numbers.of_design(ship.design).items():
            target = ship.id if part == HULL else f"{ship.id}.{part}"
            if part in parts:
                yield from ((part, n) for n in statistics if (target, n) in self._typed)
