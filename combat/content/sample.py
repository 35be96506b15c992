"""The sample battle: a party's ship meets a pirate."""

import itertools

from msgspec.structs import replace

from combat.content.officers import PARTY, PIRATES
from combat.content.ships import STOCK
from combat.rules.moving import muster
from combat.rules.state import Battle, Side

NAME = "The Cinder Run"
GLYPH_FISH = 6


def sample_battle() -> Battle:
    state = Battle({"party": Side("party", "The party"), "pirates": Side("pirates", "Pirates")})
    heron = muster.launch(STOCK["heron"], "heron", "Heron", "party")
    grudge = muster.launch(STOCK["grudge"], "grudge", "Grudge", "pirates")
    fleet = (
        (replace(heron, fish=GLYPH_FISH), PARTY),
        (replace(grudge, x=5, y=-125, heading=1, temperament="boarder"), PIRATES),
    )
    for ship, sheets in fleet:
        officers = [
            muster.enlist(sheet.name.lower(), sheet, ship.side, ship.id, post)
            for post, sheet in sheets.items()
        ]
        officers = [replace(officer, character=sheets is PARTY) for officer in officers]
        ids = (f"{ship.id}{number}" for number in itertools.count(1))
        state = muster.embark(state, ship, [*officers, *muster.default_crew(ship, ids.__next__)])
    return state
