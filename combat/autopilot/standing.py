"""Who is still in the fight, and who has won it."""

from combat.rules.state import HULL, Battle, Creature, Ship


def has_struck(ship: Ship) -> bool:
    """Whether she has surrendered, or is a wreck that the GM has yet to send on."""
    wrecked = not ship.parts[HULL].hp and ship.fate not in ("fights on", "flees")
    return wrecked or ship.fate == "surrenders"


def fighters(state: Battle) -> list[Creature]:
    """Everyone who is conscious, but for the companies of ships that have struck."""
    if "fighters" not in state.memo:
        struck = {ship.id for ship in state.ships.values() if has_struck(ship)}
        up = [c for c in state.creatures.values() if c.hp and c.company not in struck]
        state.memo["fighters"] = up
    found: list[Creature] = state.memo["fighters"]
    return found


def sides_left(state: Battle) -> set[str]:
    return {creature.side for creature in fighters(state)}


def is_decided(state: Battle) -> bool:
    return len(sides_left(state)) < 2
