"""A monster of the campaign's bestiary, put back in 5etools' shape for a `_copy` to change."""

from combat.imports.fivetools.monsters import DEFENCES
from combat.imports.shapes import Json
from combat.rules.sheets import Sheet
from combat.rules.terms import ABILITIES, SKILLS

SECTION = {"bonus action": "bonus", "reaction": "reaction", "nothing": "trait"}


def as_entry(sheet: Sheet) -> Json:
    stated = dict(sheet.stated)
    entry: Json = {
        "name": sheet.name,
        "size": sheet.size,
        "ac": sheet.ac,
        "hp": sheet.hp,
        "speed": {"walk": sheet.speed, "fly": sheet.fly},
        **dict(zip(ABILITIES, sheet.scores, strict=True)),
        "save": {a: sheet.save_bonus(a) for a in ABILITIES if a in stated or a in sheet.saves},
        "skill": {skill: stated[skill] for skill in SKILLS if skill in stated},
        "conditionImmune": list(sheet.immune_to),
        "stored": sheet,
    }
    for key, kind in DEFENCES.items():
        mine = (defence for defence in sheet.defences if defence.kind == kind)
        entry[key] = [defence.type + " from nonmagical" * defence.nonmagical for defence in mine]
    for trait in sheet.traits:
        section = "action" if trait.name.startswith("Multiattack") else "trait"
        entry.setdefault(section, []).append({"name": trait.name, "entries": [trait.text]})
    for power in sheet.powers:
        name = power.name + (f" {{@recharge {power.recharge}}}" if power.recharge else "")
        part = {"name": name, "entries": [power.text], "power": power}
        entry.setdefault(SECTION.get(power.takes, "action"), []).append(part)
    return entry
