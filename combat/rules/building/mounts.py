"""Giving newly placed stations their ids, names and facings."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.ships.design import VOID, Deck, Station

FACINGS = {"Bow": 0, "Starboard": 1, "Stern": 2, "Port": 3}


def commission(decks: Sequence[Deck], stations: Sequence[Station]) -> tuple[Station, ...]:
    """Put stations in order, and name each weapon for where it stands: "Port ballista 2"."""
    order = ("wheel", "helm", "core", "spellglass", "fins")
    fittings = sorted((s for s in stations if not s.weapon), key=lambda s: order.index(s.kind))
    weapons = sorted((s for s in stations if s.weapon), key=lambda s: (s.deck, -s.x, s.y))
    quarters = [_quarter(decks[weapon.deck], weapon) for weapon in weapons]
    names = [f"{q} {w.fitting.name.lower()}" for q, w in zip(quarters, weapons, strict=True)]
    alike, so_far = Counter(names), Counter[str]()
    for index, (weapon, quarter, name) in enumerate(zip(weapons, quarters, names, strict=True)):
        so_far[name] += 1
        label = f"{name} {so_far[name]}" if alike[name] > 1 else name
        weapons[index] = replace(
            weapon, id=f"w{index + 1}", label=label[:80], facing=FACINGS[quarter]
        )
    return (*fittings, *weapons)


def _quarter(deck: Deck, weapon: Station) -> str:
    rows = [y for y, row in enumerate(deck.rows) if row.strip(VOID)]
    off_centre = (2 * weapon.y + 1) - (rows[0] + rows[-1])  # in half squares
    if abs(off_centre) > 1:
        return "Starboard" if off_centre > 0 else "Port"
    return "Bow" if 2 * (weapon.x + 1) >= max(map(len, deck.rows)) else "Stern"
