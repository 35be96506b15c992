"""From version 1, which release 1.0.0 wrote, to version 2."""

from typing import Any

from combat.upgrades.v2 import designs, effects

Plain = dict[str, Any]


def battle(state: Plain) -> Plain:
    for ships in ("ships", "departed_ships"):
        for ship in state.get(ships, {}).values():
            ship["design"] = designs.design(ship["design"])
    for creatures in ("creatures", "departed_creatures"):
        for creature in state.get(creatures, {}).values():
            creature["sheet"] = effects.sheet(creature["sheet"])
    return effects.battle(state)


def snapshot(moment: Plain) -> Plain:
    return moment | {"state": battle(moment["state"])}


STEPS = {"design": designs.design, "sheet": effects.sheet, "battle": battle, "snapshot": snapshot}
