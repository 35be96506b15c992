"""A crescent that fights from far off."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull
from combat.rules.ships.stations import Weapon
from combat.rules.terms import Damage, Roll

SUN_LANCE = Weapon(
    "Sun lance", 16, 40, 3, Damage(Roll(4, 10), "radiant"), 400, 1200, min_range=30, art="cannon"
)

MAIN = """
                  . F . . . . . .
            . . . . . . . . L L . . . .
        . . . . . . b . . . L L . .
        . . . . . . . . . . . .
      . . . b . . . . . . .
             +--:-:--+
      . W . ./. . . .|. .
    . . . . H|. . 1 .:.
    . . . . H|. . . .:.
      . G . ./. . . .|. .
             +--:-:--+
      . . . c . . . . . . .
        . . . . . . . . . . . .
        . . . . . . b . . . L L . .
            . . . . . . . . L L . . . .
                  . . . . . . . .
"""
BELOW = """
                  . . .|. . . . .
            . . . . . ./. . 5 . . c b
        . . . . . 3 . .|. . . . . .
        . c b . . . . .|. . . .
     +-----+/--+-------+---+
      . . .|. .|. . . . . .
      . 1 ./. ./. 2 . . .
    . C C .|H .|. J J .
    . C C .|H .|. J J .
      . . ./. ./. . . . .
      . . .|. .|. . . . . .
     +-----+/--+-------+---+
        . c b . . . . .|. . . .
        . . . . . 4 . .|. . . . . .
            . . . . . ./. . 6 . . c b
                  . . .|. . . . .
"""
BELOW_ROOMS = ("Core", "Helm", "Berths", "Stores", "Lens store", "Chart room")

SICKLE_MOON = draw(
    "Sickle Moon",
    Hull(ac=14, hp=220, speed=50, tonnage=63, cargo=10, mounts=2, timber="ash"),
    Plan("Main deck", MAIN, labels=("Orrery",)),
    Plan("Below", BELOW, above=False, labels=BELOW_ROOMS),
    weapons={"L": SUN_LANCE},
    capacity=30,
    deckhands=2,
    blurb="A crescent of pale timber with a sun lance on each horn. She burns her enemies from "
    "beyond their reach, and dreads the one that gets close.",
)
