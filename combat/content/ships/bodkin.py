"""A courier, as thin as a needle."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
        . . . F . . . . b . . .
    B B . . W . . M . . H . M . . . B B .
    B B . . G . . M . . H . M . . . B B .
        . . . . . . . . b . . .
"""
BELOW = """
        . ./. . . .|. . . 3 .|.
    . C C .|. J J .|. . H . ./. . 4 . c
    . C C .|. J J .|. . H . .|. . . . b
        1 .|. . 2 ./. . . . .|.
"""
BELOW_ROOMS = ("Core", "Helm", "Berths", "Mails")

BODKIN = draw(
    "Bodkin",
    Hull(ac=16, hp=180, speed=65, tonnage=19, cargo=6, mounts=2, timber="cherry"),
    Plan("Main deck", MAIN),
    Plan("Below", BELOW, above=False, labels=BELOW_ROOMS),
    grade="specialized",
    capacity=25,
    blurb="A courier with a picked crew and a ballista at each end. She chooses the range, "
    "stings at it, and leaves when she likes.",
)
