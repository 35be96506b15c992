"""What a summary says of one ship or creature. A side keeps those of what it has lost sight of."""

from combat.rules.terms import Post, Record


class ShipFigures(Record, frozen=True):
    hp: int
    most_hp: int
    charges_spent: int
    history: tuple[tuple[int, int], ...]  # rounds fought, and her hull's HP after them


class ShipReport(Record, frozen=True, tag="ship"):
    id: str
    name: str
    side: str
    status: str  # of her hull
    fate: str = ""
    figures: ShipFigures | None = None  # None if they aren't known


class CreatureReport(Record, frozen=True, tag="creature"):
    id: str
    name: str
    side: str
    post: Post | None = None
    dead: bool = False
    dealt: int | None = None  # None if it isn't known, or if it is nothing and no officer's


Report = ShipReport | CreatureReport
