"""A creature's sheet in words, for the GM to read."""

from combat.rules.sheets import Power, Sheet
from combat.rules.terms import ABILITY_NAMES, signed

DEFENCES = {"resistance": "Resists", "immunity": "Immune to", "vulnerability": "Vulnerable to"}


def lines(sheet: Sheet) -> list[tuple[str, str]]:
    """A heading and its words, for all but the numbers that can be typed over."""
    stated = dict(sheet.stated)
    saves = [a for a in ABILITY_NAMES if a in sheet.saves or a in stated or sheet.all_saves]
    skills = [
        f"{name.capitalize()} {signed(stated[name])}" if name in stated else name.capitalize()
        for name in dict.fromkeys((*sheet.skills, *sheet.expertise, *stated))
        if name not in ABILITY_NAMES
    ]
    found = {
        "Size": [sheet.size.capitalize(), *["siege monster"] * sheet.siege],
        "Saves": [f"{a.capitalize()} {signed(sheet.save_bonus(a))}" for a in saves],
        "Skills": skills,
        **{heading: [] for heading in DEFENCES.values()},
        "Spells": list(sheet.spells),
        "Multiattack": list(sheet.multiattack) or [f"any {sheet.attacks}"] * (sheet.attacks > 1),
    }
    for defence in sheet.defences:
        found[DEFENCES[defence.kind]].append(defence.type + " (nonmagical)" * defence.nonmagical)
    found[DEFENCES["immunity"]] += sheet.immune_to
    return [
        *((heading, ", ".join(words)) for heading, words in found.items() if words),
        *((trait.name, trait.text) for trait in sheet.traits),
        *((power.name, f"{_figures(power)} {power.text}".strip()) for power in sheet.powers),
    ]


def _figures(power: Power) -> str:
    save, area = power.save, power.area
    far = f"/{power.long_range}" if power.long_range else ""
    parts = (
        power.takes not in ("attack", "nothing") and power.takes,
        power.recharge and f"recharge {power.recharge}{'–6' * (power.recharge < 6)}",
        power.slot and f"level {power.slot}",
        power.to_hit is not None and f"{signed(power.to_hit)} to hit",
        power.reach and f"reach {power.reach} ft",
        power.range and f"range {power.range}{far} ft",
        area and f"{area.feet}-ft {area.shape}",
        " + ".join(map(str, power.damage)),
        save and f"DC {save.dc} {ABILITY_NAMES[save.ability]}{' for half' * save.half}",
        " + ".join(map(str, power.save_damage)),
        power.healing and f"heals {power.healing}",
        power.temporary_hp and f"{power.temporary_hp} temporary HP",
        power.charm and (", ".join(power.charm.conditions) or power.charm.name),
        power.charm and power.charm.escape_dc and f"escape DC {power.charm.escape_dc}",
    )
    words = " · ".join(str(part) for part in parts if part)
    return words and f"{words[0].upper()}{words[1:]}."
