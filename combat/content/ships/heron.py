"""The party's ship in the sample battle."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
    ~ . . S . . . . F . . . . . B B . b . .
           +-----+-------+
    . . W .|. 1 .|. 2 . .|. . . B B . . . . . . .
    . . . .|J J .|. C C ./. M . . H H . M . N N . B B .
    . . . .|J J ./. C C .|. M . . H H . M . N N . B B .
    . . G .|. . .|. . . .|. . . B B . . . . . . .
           +-----+-------+
    ~ . . S . . . . . . . c b . B B . b . .
"""
BELOW = """
    ~ . .|S .|. . .|. . .|c c . . . b b . .|
    . . .|. .|. 2 .|. 3 .|c . . . . . . . .|. . .
             +--/--+--/--+
    . 1 ./. . . . . . . ./. M . 4 H H . M ./. 5 . c
    . . .|. . . . . . . .|. M . . H H . M .|. . . c
             +--/--+--/--+
    . . .|. .|. 6 .|. 7 .|b . . . . . . . .|. . .
    ~ . .|S .|. . .|b . c|b b . . . c c . .|
"""
ROOMS = ("Great cabin", "Cabin", "Sick bay", "Hold", "Crew", "Cabin", "Galley")

HERON = draw(
    "Heron",
    Hull(ac=15, hp=400, speed=40, tonnage=39, cargo=24, mounts=4),
    Plan("Main deck", MAIN, labels=("Helm", "Core")),
    Plan("Below", BELOW, above=False, labels=ROOMS),
    deckhands=1,
    blurb="A long-legged privateer with work for five officers. She does everything well enough, "
    "and forgives a new crew its mistakes.",
)
