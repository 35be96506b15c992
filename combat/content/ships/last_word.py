"""A frigate with cannon."""

from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Hull

MAIN = """
          . . . . . F . . . . . . . . . . . . . . .
      . . . . . S . . . . . b . . . . . . b . . . . . . .
         +--:-:--+
    . W .|. . . .|. . . . . . . . . . . . . . . . . . . . . .
    . . .|. . 1 ./. . M . . . . . M . . H H . . M . . . . K K . . .
    . . .|. . . .|. . M . . . . . M . . H H . . M . . . . K K . . .
    . G .|. . . .|. . . . . . . . . . . . . . . . . . . . . .
         +--:-:--+
      . . . . . S . . . . . b . . . . . . b . . . . . . .
          . . . . . . . . . . . . . . . . . . . . .
"""
GUNS = """
                      +----:-:-------------:-:------+
           . . . . . . . . K K . . b b . . K K . . .|
       . . . . . S . . . . K K . . . . . . K K . . .|b . .
    +------/+-------+
     . 1 . .|. 2 . ./. . . . . . . . . . . . . . . .|. . b . .
     . J J .|. C C .|. M . . . 3 . M . . H H . . M ./. . . 4 . c
     . J J .|. C C .|. M . . . . . M . . H H . . M .|. . . . . c
     . . . .|. . . ./. . . . . . . . . . . . . . . .|. . b . .
    +------/+-------+
       . . . . . S . . . . K K . . . . . . K K . . .|b . .
           . . . . . . . . K K . . b b . . K K . . .|
                      +----:-:-------------:-:------+
"""
GUNS_ROOMS = ("Helm", "Core", "Gun deck", "Magazine")

LAST_WORD = draw(
    "Last Word",
    Hull(ac=16, hp=450, speed=35, tonnage=64, cargo=20, mounts=5, timber="walnut"),
    Plan("Main deck", MAIN, labels=("Chart room",)),
    Plan("Gun deck", GUNS, above=False, labels=GUNS_ROOMS),
    deckhands=4,
    gun_captains=1,
    blurb="A navy frigate with five cannon, four of them safe behind gun ports. She wins any "
    "duel at long range, so her enemies try for her thinly held deck.",
)
