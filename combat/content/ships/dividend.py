"""A broad merchantman."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
            . . . F . . . c c . b . . .
        . . . . . . . . . c b . . . . c c .
      . . . . S . . . . . . . . . . . . . . . b
           +----:--+
    . . W .|c . . .|. b . . . . . . . . . . . . .
    . B B .|. . 1 ./. M . H H . M . H H . . B B . .
    . B B .|. . . .|. M . H H . M . H H . . B B . .
    . . G .|b . . .|. b . . . . . . . . . . . . .
           +----:--+
      . . . . S . . . . . . . . . . . . . . . b
        . . . . . . . . . c b . . . . c c .
            . . . . . . . c c . b . . .
"""
HOLD = """
             . . . .|. c c . c c . b . .|
         . . 4 . . .|. c c . c c . b b .|. c
       . . . . S . ./. . . . . . . . . .|. . c c
    +------/+------/+
     . . 1 .|. 2 . .|. . . . . 3 . . . ./. . 6 . .
     . . J J|. C C .|. M . H H . M . H H|. . . . c b
     . . J J|. C C .|. M . H H . M . H H|. . . . c b
     . . . .|. . . .|. . . . . . . . . ./. . . . .
    +------/+------/+
       . . . . S . ./. . . . . . . . . .|. . c c
         . . 5 . . .|. c c . c c . b b .|. c
             . . . .|. c c . c c . b . .|
"""
HOLD_ROOMS = ("Helm", "Core", "Great hold", "Berths", "Galley", "Strongroom")

DIVIDEND = draw(
    "Dividend",
    Hull(ac=13, hp=420, speed=25, tonnage=60, cargo=120, mounts=2),
    Plan("Main deck", MAIN, labels=("Purser",)),
    Plan("Hold", HOLD, above=False, labels=HOLD_ROOMS),
    deckhands=6,
    blurb="A slow, broad merchantman, stacked with crates to fight among. She is a prize to "
    "take or to escort, with cargo to spare for more guns.",
)
