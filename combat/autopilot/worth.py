"""What an attack is worth: the damage that it should do, by how much its target matters."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules.fighting.attacks import Attack
from combat.rules.fighting.blows import Amounts, Blow, getting_through
from combat.rules.targets import Target
from combat.rules.terms import Damage

OFFICER, CREW = 2.0, 1.2  # a hit point of theirs, in hit points of hull


def mean_through(damage: Iterable[Damage], blow: Blow, target: Target) -> int:
    amounts: Amounts = {}
    for part in damage:
        amounts[part.type] = amounts.get(part.type, 0) + round(part.roll.average)
    return sum((getting_through(replace(blow, amounts=amounts), target) or {}).values())


def of_damage(amount: float, target: Target) -> float:
    """Damage past what would fell crew is wasted. A monster's hit points may be unknown."""
    if not (creature := target.creature):
        return amount
    if creature.post:
        return OFFICER * amount
    return CREW * (min(amount, creature.hp) if creature.grade else amount)


def of_attack(attack: Attack) -> float:
    through = mean_through(attack.damage, attack.blow, attack.target)
    return attack.chance * of_damage(through, attack.target)
