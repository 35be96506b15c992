"""What a creature has to spend in a turn: an action or its attacks, a bonus action, a reaction."""

from msgspec.structs import replace

from combat.rules.errors import require
from combat.rules.sheets import Takes
from combat.rules.state import Creature


def attacks_left(creature: Creature) -> int:
    spent = creature.spent
    if spent.action and not spent.attacks:
        return 0
    return max(0, creature.sheet.attacks - len(spent.attacks))


def check(creature: Creature, takes: Takes) -> None:
    spent = creature.spent
    if takes == "attack":
        gone = "No attacks are left." if spent.attacks else "The action is spent."
        require(attacks_left(creature), gone)
    require(not (takes == "action" and spent.action), "The action is spent.")
    require(not (takes == "bonus action" and spent.bonus_action), "The bonus action is spent.")
    require(not (takes == "reaction" and spent.reaction), "The reaction is spent.")


def spend(creature: Creature, takes: Takes, on: str = "") -> Creature:
    spent = creature.spent
    match takes:
        case "attack":
            spent = replace(spent, action=True, attacks=(*spent.attacks, on))
        case "action":
            spent = replace(spent, action=True)
        case "bonus action":
            spent = replace(spent, bonus_action=True)
        case "reaction":
            spent = replace(spent, reaction=True)
    return replace(creature, spent=spent)
