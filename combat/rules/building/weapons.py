"""The ids of a design's custom weapons.

A weapon from a file or a stock ship has no id written down, and is known by a digest of its
numbers. When those change, the old digest is written down, so that its id lasts.
"""

from hashlib import blake2s

import msgspec
from msgspec.structs import replace

from combat.rules.ships.design import Design
from combat.rules.ships.stations import Weapon


def digest(weapon: Weapon) -> str:
    return "x" + blake2s(msgspec.json.encode(weapon), digest_size=7).hexdigest()


def custom_weapons(design: Design) -> dict[str, Weapon]:
    return {weapon.id or digest(weapon): weapon for weapon in design.weapons}


def with_id(weapon: Weapon, weapon_id: str) -> Weapon:
    bare = replace(weapon, id="")
    return bare if digest(bare) == weapon_id else replace(bare, id=weapon_id)
