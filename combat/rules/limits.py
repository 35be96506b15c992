"""How big a sheet, a power or an effect may be.

These are checked where one is typed or imported, and not as a record is read, so that whatever
was stored under looser limits still opens.
"""

from collections.abc import Iterable

from combat.rules.errors import Refusal, require
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power, Sheet
from combat.rules.state import Piece
from combat.rules.terms import CONDITIONS, MOST_DICE, Roll

MAX_EFFECTS = 40  # on one ship or creature
MAX_MODIFIERS = 12  # in one effect
MAX_BONUS_DICE = 10  # that one effect adds to a d20
MAX_ROUNDS = 1_000_000
MAX_DAMAGE_PARTS = 12
MAX_SPELLS = 1000
ON_A_SHEET = {  # each list's name in words, and its greatest length
    "powers": ("attacks, spells and features", 100),
    "riders": ("riders", 20),
    "traits": ("traits", 250),
    "spells": ("spells", MAX_SPELLS),
    "multiattack": ("attacks in its multiattack", 100),
    "defences": ("resistances, immunities and vulnerabilities", 100),
    "stated": ("totals", 50),
    "skills": ("skills", 50),
    "expertise": ("skills with expertise", 50),
    "saves": ("saving throws", 50),
    "immune_to": ("immunities to conditions", 50),
}


def check_sheet(sheet: Sheet, before: Sheet | None = None) -> None:
    """What was on the sheet `before` is let through, so that an old one can still be edited."""
    before = before or Sheet("")
    for name, (words, most) in ON_A_SHEET.items():
        allowed = max(most, len(getattr(before, name)))
        require(len(getattr(sheet, name)) <= allowed, f"A sheet holds at most {most:,} {words}.")
    known = set(before.powers)
    for power in sheet.powers:
        try:
            if power not in known:
                check_power(power)
        except Refusal as refusal:
            raise Refusal(f"{power.name}: {refusal}") from None


def check_power(power: Power) -> None:
    for parts in (power.damage, power.save_damage):
        require(len(parts) <= MAX_DAMAGE_PARTS, f"Damage has at most {MAX_DAMAGE_PARTS} parts.")
        _check_dice(part.roll for part in parts)
        negative = any(_is_negative(part.roll) for part in parts)
        require(not negative, "Damage can’t be negative. To give HP back, use healing.")
    require(not _is_negative(power.healing), "Healing can’t be negative. To take HP, deal damage.")
    require(not _is_negative(power.temporary_hp), "Temporary HP can’t be negative.")
    if power.charm:
        check_charm(power.charm)


def check_charm(charm: Charm) -> None:
    require(0 <= charm.rounds <= MAX_ROUNDS, f"An effect lasts from 1 to {MAX_ROUNDS:,} rounds.")
    require(
        len(charm.modifiers) <= MAX_MODIFIERS, f"An effect makes at most {MAX_MODIFIERS} changes."
    )
    require(len(charm.conditions) <= len(CONDITIONS), "An effect gives each condition once.")
    bonuses = {modifier.amount for modifier in charm.modifiers if modifier.change == "bonus"}
    require(
        sum(roll.count for roll in bonuses) <= MAX_BONUS_DICE,
        f"An effect adds at most {MAX_BONUS_DICE} dice to a d20.",
    )
    _check_dice(m.amount for m in charm.modifiers if m.change == "extra damage")


def has_room(bearer: Piece) -> bool:
    """For an effect that someone describes. Those of the rules themselves are few, and all fit."""
    return len(bearer.effects) < MAX_EFFECTS


def check_room(bearer: Piece) -> None:
    require(has_room(bearer), f"{bearer.name} bears {MAX_EFFECTS} effects. End one first.")


def _check_dice(rolls: Iterable[Roll]) -> None:
    require(sum(r.count for r in rolls) <= MOST_DICE, f"A roll can have at most {MOST_DICE} dice.")


def _is_negative(roll: Roll | None) -> bool:
    """Whether even its best result is."""
    return roll is not None and roll.count * roll.sides + roll.bonus < 0
