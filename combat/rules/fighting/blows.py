"""A blow's damage, from its dice to what gets through a target's defences."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from combat.rules import conditions, effects
from combat.rules.log import Die, Sides
from combat.rules.modifiers import Change
from combat.rules.play import Play
from combat.rules.state import Creature, Piece
from combat.rules.targets import Target
from combat.rules.terms import Damage, DamageType, Record

WEAPON_TYPES: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")
SHIPS_IGNORE: tuple[DamageType, ...] = ("poison", "psychic")
SAVED, NEVER_NEGATIVE = "Saved", "Never less than 0"

Amounts = dict[DamageType, int]
Step = tuple[str, int, int]  # why a blow's total changed, from what and to what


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
    steps: tuple[Step, ...] = ()  # from what was rolled to `amounts`

    @property
    def total(self) -> int:
        return sum(self.amounts.values())

    def changed(self, why: str, amounts: Amounts) -> "Blow":
        step = why, self.total, sum(amounts.values())
        return replace(self, amounts=amounts, steps=self.steps + (step,) * (step[1] != step[2]))

    def halved(self, why: str, kinds: Collection[DamageType] | None = None) -> "Blow":
        return self._scaled(why, "halved", lambda amount: amount // 2, kinds)

    def twice(self, why: str, kinds: Collection[DamageType] | None = None) -> "Blow":
        return self._scaled(why, "doubled", lambda amount: amount * 2, kinds)

    def _scaled(
        self, why: str, verb: str, scale: Callable[[int], int], kinds: Collection[DamageType] | None
    ) -> "Blow":
        """All of it, or only some `kinds`."""
        kinds = self.amounts if kinds is None else kinds
        if not kinds:
            return self
        which = f"{' and '.join(kinds)} " if len(kinds) < len(self.amounts) else ""
        amounts = {kind: scale(n) if kind in kinds else n for kind, n in self.amounts.items()}
        return self.changed(f"{why}: {which}{verb}", amounts)


def roll_damage(
    play: Play,
    damage: Iterable[Damage],
    by: Creature | None,
    crit: bool = False,
    label: str = "Damage",
    sides: Sides | None = None,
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
        sources=play.log.text(NEVER_NEGATIVE) if found != amounts else (),
        rule="damage-order",
        sides=sides,
    )
    return found


def getting_through(blow: Blow, target: Target) -> Amounts | None:
    """What a target takes, by type. None if the hull's threshold stops it."""
    felt = as_felt(blow, target)
    return None if is_shrugged_off(felt, target) else after_defences(felt, target.piece).amounts


def as_felt(blow: Blow, target: Target) -> Blow:
    """A blow as it meets a hull's threshold: after immunity, and before resistance."""
    felt = {kind: n for kind, n in blow.amounts.items() if not _immune(target.piece, kind, blow)}
    if len(felt) < len(blow.amounts):
        blow = blow.changed("Immunity", felt)
    return blow.twice("Siege Monster") if blow.siege and not target.creature else blow


def is_shrugged_off(felt: Blow, target: Target) -> bool:
    return bool(target.is_hull and target.ship and felt.total < target.ship.design.hull.threshold)


def after_defences(blow: Blow, piece: Piece) -> Blow:
    """Resistance and then vulnerability, each once."""
    if blow.resisted:
        blow = blow.halved("Full defence")
    else:
        blow = blow.halved("Resistance", [k for k in blow.amounts if _resists(piece, k, blow)])
    if blow.doubled:
        return blow.twice("Full offence")
    return blow.twice("Vulnerability", [k for k in blow.amounts if _vulnerable(piece, k, blow)])


def working(blow: Blow) -> str:
    """Each step from what was rolled to what is dealt."""
    return " · ".join(f"{why} ({before} → {after})" for why, before, after in blow.steps)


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
