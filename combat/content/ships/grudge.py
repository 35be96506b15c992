"""The pirate in the sample battle."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
    . . . . . F . . . . . . B B . . b .
     +---:---+
    .|. . 1 .|. S . . . . . B B . . . . . .
    .|J J . .|. W . . M . H H . M . N N . B B .
    .|J J . ./. . . . M . H H . M . N N . B B .
    .|. . . .|. G . . . . . B B . . . . . .
     +---:---+
    . . . . . . b c . . . . B B . . b .
"""
BELOW = """
    . . . . .|. . . .|c c . . . b|. . .
    . . 1 . .|. S . .|c . . . . .|. 4 . . .
    . C C . ./. . . . M . H H . M|. . . . . .
    . C C . .|. . . . M 3 H H . M|. . . . . .
                 +/--+
    . . . . .|. .|2 .|b . . . . ./. . . . .
    c c . . b|. .|. .|b b . c c .|. . .
"""

GRUDGE = draw(
    "Grudge",
    Hull(ac=15, hp=300, speed=35, tonnage=33, cargo=16, mounts=4, ram=True, timber="walnut"),
    Plan("Main deck", MAIN, labels=("Deck-house",)),
    Plan("Below", BELOW, above=False, labels=("Core", "Brig", "Plunder", "Berths")),
    deckhands=7,
    blurb="A pirate with an iron beak and more hands than hammocks. She shoots only to pass the "
    "time until she can ram and board.",
)
