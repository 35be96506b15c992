"""A blow's damage, from its dice to what gets through a target's defences."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules import conditions, effects
from combat.rules.log import Die
from combat.rules.modifiers import Change
from combat.rules.play import Play
from combat.rules.state import Creature, Piece
from combat.rules.targets import Target
from combat.rules.terms import Damage, DamageType, Record

WEAPON_TYPES: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")
SHIPS_IGNORE: tuple[DamageType, ...] = ("poison", "psychic")

Amounts = dict[DamageType, int]


class Blow(Record, frozen=True):
    amounts: Amounts
    by: str = ""  # the creature to credit
    strikes_hull: bool = False  # an attack or a ram, which rolls on the hull table
    ship_weapon: bool = False
    magical: bool = False
    siege: bool = False
    crit: bool = False
    resisted: bool = False  # by Full defence
    doubled: bool = False  # by Full offence

    def halved(self) -> "Blow":
        return replace(self, amounts={kind: n // 2 for kind, n in self.amounts.items()})


def roll_damage(
    play: Play,
    damage: Iterable[Damage],
    by: Creature | None,
    crit: bool = False,
    label: str = "Damage",
) -> Amounts:
    damage = list(damage)
    dice = [(d.roll.sides, d.type) for d in damage for _ in range(d.roll.count * (1 + crit))]
    answer = play.roll(tuple(sides for sides, _ in dice), by, label)
    amounts: Counter[DamageType] = Counter()
    for part in damage:
        amounts[part.type] += part.roll.bonus
    for (_, kind), face in zip(dice, answer.faces, strict=True):
        amounts[kind] += face
    found = {kind: max(0, amount) for kind, amount in amounts.items()}
    counts = Counter(sides for sides, _ in dice)
    play.log.row(
        label,
        " + ".join(kind if len(found) == 1 else f"{n} {kind}" for kind, n in found.items()),
        note=" + ".join(f"{count}d{sides}" for sides, count in counts.items()),
        dice=tuple(Die(sides, face) for (sides, _), face in zip(dice, answer.faces, strict=True)),
        bonus=sum(part.roll.bonus for part in damage),
        total=sum(found.values()),
        typed=answer.typed,
        rule="damage-order",
    )
    return found


def getting_through(blow: Blow, target: Target) -> Amounts | None:
    """What a target takes, by type. None if the hull's threshold stops it."""
    piece = target.piece
    amounts = {kind: n for kind, n in blow.amounts.items() if not _immune(piece, kind, blow)}
    if not target.creature and blow.siege:
        amounts = {kind: 2 * amount for kind, amount in amounts.items()}
    if target.is_hull and target.ship and sum(amounts.values()) < target.ship.design.hull.threshold:
        return None
    return {kind: after_defences(piece, kind, amount, blow) for kind, amount in amounts.items()}


def after_defences(piece: Piece, kind: DamageType, amount: int, blow: Blow) -> int:
    if blow.resisted or _resists(piece, kind, blow):
        amount //= 2
    return amount * 2 if blow.doubled or _vulnerable(piece, kind, blow) else amount


def why_changed(blow: Blow, target: Target) -> str:
    """What makes a target take more or less than was rolled."""
    piece, rolled = target.piece, [kind for kind, amount in blow.amounts.items() if amount]
    felt = [kind for kind in rolled if not _immune(piece, kind, blow)]
    causes = {
        "Immunity": felt != rolled,
        "Siege Monster: doubled": felt and blow.siege and not target.creature,
        "Full defence: halved": felt and blow.resisted,
        "Resistance: halved": not blow.resisted and any(_resists(piece, k, blow) for k in felt),
        "Full offence: doubled": felt and blow.doubled,
        "Vulnerability: doubled": not blow.doubled
        and any(_vulnerable(piece, k, blow) for k in felt),
    }
    return " · ".join(cause for cause, applies in causes.items() if applies)


def _vulnerable(piece: Piece, kind: DamageType, blow: Blow) -> bool:
    return _by_effect(piece, "vulnerability", kind) or _innate(piece, "vulnerability", kind, blow)


def _immune(piece: Piece, kind: DamageType, blow: Blow) -> bool:
    if not isinstance(piece, Creature):
        return kind in SHIPS_IGNORE
    stone = kind == "poison" and "petrified" in conditions.conditions(piece)
    return stone or _innate(piece, "immunity", kind, blow)


def _resists(piece: Piece, kind: DamageType, blow: Blow) -> bool:
    if _by_effect(piece, "resistance", kind):
        return True
    if isinstance(piece, Creature):
        stone = "petrified" in conditions.conditions(piece)
        return stone or _innate(piece, "resistance", kind, blow)
    return kind in WEAPON_TYPES and not blow.ship_weapon


def _innate(piece: Piece, defence: str, kind: DamageType, blow: Blow) -> bool:
    return isinstance(piece, Creature) and any(
        (d.kind, d.type) == (defence, kind) and not (d.nonmagical and blow.magical)
        for d in piece.sheet.defences
    )


def _by_effect(piece: Piece, change: Change, kind: DamageType) -> bool:
    found = effects.modifiers(piece, change)
    return any(modifier.on is None and modifier.damage in (None, kind) for _, modifier in found)
