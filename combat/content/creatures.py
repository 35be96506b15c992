"""The stock bestiary, by slug."""

from combat.content import beasts, crews
from combat.rules.sheets import Sheet

CREATURES: dict[str, Sheet] = {
    sheet.name.lower().replace(" ", "-"): sheet
    for sheet in (
        beasts.RIVET_MITE,
        beasts.LANTERN_MOTH,
        beasts.KEEL_WRAITH,
        beasts.VOID_EEL,
        beasts.CINDER_CRAB,
        beasts.VEIL_DRIFTER,
        beasts.GLOAMRAY,
        beasts.COMET_WYRM,
        crews.CORSAIR,
        crews.CORSAIR_CAPTAIN,
        crews.HELM_ADEPT,
        crews.BRASS_BOSUN,
    )
}
