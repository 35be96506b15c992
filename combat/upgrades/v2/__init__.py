"""From version 1, which release 1.0.0 wrote, to version 2."""

from typing import Any

from combat.upgrades.v2 import archives, designs, effects

Plain = dict[str, Any]
FARTHEST = 10**9


def battle(state: Plain) -> Plain:
    """A battle that holds its designs and sheets itself, as a forecast's does."""
    for ship in _all(state, "ships"):
        ship["design"] = designs.design(ship["design"])
    for creature in _all(state, "creatures"):
        creature["sheet"] = effects.sheet(creature["sheet"])
    return _pieces(state)


def snapshot(moment: Plain) -> Plain:
    """Its designs and sheets are stored beside it, each with a version of its own."""
    if "pending" in moment and "latest" in moment:  # no other step could come between them
        moment["asked_by"] = dict(moment["latest"])
    return moment | {"state": _pieces(moment["state"])}


def find(found: Plain) -> Plain:
    """One of the things in an import that is waiting for its preview."""
    for field, step in ("sheet", effects.sheet), ("design", designs.design):
        if field in found:
            found[field] = step(found[field])
    return found


def _pieces(state: Plain) -> Plain:
    # Version 1 could store a creature past the edge of space, and then not read it.
    for creature in _all(state, "creatures"):
        for axis in "xy":
            creature["place"][axis] = max(-FARTHEST, min(creature["place"][axis], FARTHEST))
    return effects.battle(state)


def _all(state: Plain, pieces: str) -> list[Plain]:
    return [*state.get(pieces, {}).values(), *state.get(f"departed_{pieces}", {}).values()]


STEPS = {
    "archive": archives.archive,
    "battle": battle,
    "design": designs.design,
    "find": find,
    "sheet": effects.sheet,
    "snapshot": snapshot,
}
