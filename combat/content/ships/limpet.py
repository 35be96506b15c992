"""A round, armoured battery."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
            . . F .
        . . . N N . . .
      . b . . N N . . c .
      . . . . . . . . . . .
    . W . . . . . . . . . .
    . . . S . c b . . N N . .
    . . . S . b c . . N N . .
    . G . . . . . . . . . .
      . . . . . . . . . . .
      . b . . N N . . c .
        . . . N N . . .
            . . . .
"""
BELOW = """
            . . . .
        . b b . . c c .
      . . . . . 3 . . . .
      . . . . . . . . . . .
           +-------+-----+
    . . . ./. . 1 ./. 2 .|.
    . . . S|. C C .|. J J|. .
    . . . S|. C C .|. J J|. .
    . . . ./. . . ./. . .|.
           +-------+-----+
      . . . . . . . . . . .
      . . . . . 4 . . . .
        . b b . . c c .
            . . . .
"""
BELOW_ROOMS = ("Core", "Helm", "Shot locker", "Berths")

LIMPET = draw(
    "Limpet",
    Hull(ac=18, hp=450, speed=20, tonnage=39, cargo=12, mounts=3, timber="iron"),
    Plan("Battery", MAIN),
    Plan("Below", BELOW, above=False, labels=BELOW_ROOMS),
    deckhands=2,
    blurb="A round, iron-shod battery that guards a harbour by sitting in it. Her three "
    "mangonels can't hit anything within 60 feet, as every raider knows.",
)
