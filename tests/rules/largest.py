"""Battles as large as the limits allow, and a way to count the work that one takes."""

import sys
from contextlib import contextmanager
from functools import cache

from msgspec.structs import replace

from combat.rules.moving import muster
from combat.rules.ships.design import (
    MOST_DECKS,
    MOST_LENGTH,
    MOST_WIDTH,
    Deck,
    Design,
    Hull,
    Station,
)
from combat.rules.ships.stations import BALLISTA
from combat.rules.state import Battle, Place, Side, Turn
from tests.rules.skirmish import PERSON, Skirmish

ALONGSIDE = MOST_WIDTH * 5 + 5


@cache
def largest(weapons=0):
    """Every square is used. The only stairs are in a corner, and masts or crates dot each deck."""

    def deck(number):
        rows = [["."] * MOST_LENGTH for _ in range(MOST_WIDTH)]
        rows[1][1] = "S"
        for y in range(4, MOST_WIDTH - 2, 7):
            rows[y][4::9] = ("c" if number else "M") * len(rows[y][4::9])
        return Deck(f"Deck {number}", not number, tuple(map("".join, rows)))

    guns = (
        Station(f"w{n}", "weapon", 0, 6 + n % 30 * 3, 6 + n // 30 * 7, BALLISTA)
        for n in range(weapons)
    )
    return Design("Huge", Hull(), tuple(map(deck, range(MOST_DECKS))), tuple(guns))


def fleet(ships=2, aboard=0, design=None):
    """Ships "s0", "s1" and so on lie alongside, for "us" and "them" by turns. It is s0's turn."""
    state = Battle({side: Side(side, side) for side in ("us", "them", "wild")})
    for n in range(ships):
        ship = muster.launch(design or largest(), f"s{n}", f"Ship {n}", ("us", "them")[n % 2])
        hands = (
            replace(
                muster.enlist(f"s{n}h{k}", PERSON, ship.side, ship.id),
                place=Place(ship.id, 0, k % 100, 54 + k // 100),
            )
            for k in range(aboard)
        )
        state = state.having(replace(ship, y=n * ALONGSIDE), *hands)
    order = tuple(Turn(key, -n, 0, n) for n, key in enumerate(state.ships))
    game = Skirmish(replace(state, order=order, round=1, turn="s0"))
    return game.add("hero", "us", ("s0", 0, 50, 59), company="s0")


@contextmanager
def at_most(calls):
    """Fails once Python has made this many calls. Three million take about a second."""
    left = calls

    def count(frame, event, arg):
        nonlocal left
        left -= event in ("call", "c_call")
        assert left >= 0, f"more than {calls:,} calls"

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)
