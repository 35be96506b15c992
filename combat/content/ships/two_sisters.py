"""A catamaran."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
      . . . . F . . . B B . . . . .
    . . . . . . . . . B B . . . M . . B B .
    . . S . . . . . . . . . . . M . . B B .
      . b . . . . . . . . . . . . .
                 +/----+/----+
            . . .|. 1 .|. 2 .|
            . W ./. C C|. J J:
            . G .|. C C|. J J:
            . . .|. . .|. . .|
                 +/----+/----+
      . b . . . . . . . . . . . . .
    . . S . . . . . . . . . . . M . . B B .
    . . . . . . . . . B B . . . M . . B B .
      . . . . . . . . B B . . . . .
"""
BELOW = """
      . . . .|. . c c . b . .|. . .
    . . . 1 ./. . . . . . . .|. M . . . . c
    . . S . .|. . . . . 2 . ./. M . . . . c
      . . . .|. . . b . . . .|. . .
    ~
    ~
    ~
    ~
      . . . .|. . . b . . . .|. . .
    . . S . .|. . . . 4 . . ./. M . . . . c
    . . . 3 ./. . . . . . . .|. M . . . . c
      . . . .|. . c c . b . .|. . .
"""
BELOW_ROOMS = ("Berths", "Port hold", "Galley", "Starboard hold")

TWO_SISTERS = draw(
    "Two Sisters",
    Hull(ac=14, hp=280, speed=55, tonnage=60, cargo=20, mounts=4),
    Plan("Main deck", MAIN, labels=("Core", "Helm")),
    Plan("Hulls", BELOW, above=False, labels=BELOW_ROOMS),
    deckhands=3,
    blurb="Two slim hulls with a wheelhouse slung between them. She is quick and well armed, "
    "but all that matters aboard her is in that one small house.",
)
