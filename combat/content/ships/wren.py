"""A two-seat skiff."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull
from combat.rules.ships.stations import Weapon
from combat.rules.terms import Damage, Roll

SWIVEL_BOW = Weapon("Swivel bow", 15, 30, 1, Damage(Roll(2, 10), "piercing"), 100, 400, aim=0)

MAIN = """
    W . F . H . B B
    G . . . H . B B
"""
BELOW = """
    C C . 1 H . J J
    C C . . H . J J
"""

WREN = draw(
    "Wren",
    Hull(ac=17, hp=80, speed=80, tonnage=4, cargo=1, mounts=1, timber="ash"),
    Plan("Deck", MAIN),
    Plan("Below", BELOW, above=False, labels=("Cuddy",)),
    weapons={"B": SWIVEL_BOW},
    unmanned=("wheel", "fins", "spellglass", "core"),
    capacity=8,
    blurb="A skiff for two: one to fly and one to shoot. Nothing can catch her, which is as "
    "well, for a good volley would finish her.",
)
