"""The stock ships, by slug, from the smallest to the largest."""

from combat.content.ships.bodkin import BODKIN
from combat.content.ships.dividend import DIVIDEND
from combat.content.ships.grudge import GRUDGE
from combat.content.ships.heron import HERON
from combat.content.ships.last_word import LAST_WORD
from combat.content.ships.limpet import LIMPET
from combat.content.ships.meridian import MERIDIAN
from combat.content.ships.sickle_moon import SICKLE_MOON
from combat.content.ships.two_sisters import TWO_SISTERS
from combat.content.ships.wren import WREN
from combat.rules.ships.design import Design

STOCK: dict[str, Design] = {
    "wren": WREN,
    "bodkin": BODKIN,
    "grudge": GRUDGE,
    "limpet": LIMPET,
    "heron": HERON,
    "sickle-moon": SICKLE_MOON,
    "two-sisters": TWO_SISTERS,
    "dividend": DIVIDEND,
    "last-word": LAST_WORD,
    "meridian": MERIDIAN,
}
