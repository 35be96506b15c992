"""The stock ships, by slug, from the smallest to the largest."""

from combat.content.ships.grudge import GRUDGE
from combat.content.ships.heron import HERON
from combat.rules.ships.design import Design

STOCK: dict[str, Design] = {"grudge": GRUDGE, "heron": HERON}
