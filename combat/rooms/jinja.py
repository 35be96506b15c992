"""What the room's templates may use."""

from functools import lru_cache
from typing import get_args

import jinja2

from combat.rooms.console import forms
from combat.rooms.console.buttons import TAKES
from combat.rooms.console.pages import TITLES
from combat.rules import terms
from combat.rules.fighting.dying import SETTLED
from combat.rules.modifiers import ENDINGS
from combat.rules.moving.sailing import COMPASS
from combat.rules.sheets import AreaShape
from combat.rules.slots import ORDINALS


def install(env: jinja2.Environment) -> None:
    # Wraps a macro that is often called with the same frozen values.
    env.globals["remembered"] = lru_cache(maxsize=512)
    env.globals["console"] = {
        "abilities": terms.ABILITY_NAMES,
        "compass": COMPASS,
        "conditions": {name: name.capitalize() for name in terms.CONDITIONS},
        "damage_types": {kind: kind.capitalize() for kind in terms.DAMAGE_TYPES},
        "death_saves": SETTLED,
        "endings": ENDINGS,
        "forms": forms,
        "ordinals": ORDINALS,
        "shapes": {shape: shape.capitalize() for shape in get_args(AreaShape)},
        "sizes": {size: size.capitalize() for size in terms.SIZES},
        "takes": TAKES,
        "titles": TITLES,
    }
