"""Who is at each station, for the Captain to send elsewhere."""

from typing import NamedTuple

from combat.rooms.console.readouts import art_of
from combat.rules.names import shown_name
from combat.rules.ships import posts
from combat.rules.ships.design import Station
from combat.rules.state import Battle, Creature, Ship
from combat.rules.terms import signed


class Hand(NamedTuple):
    id: str
    name: str
    post: str
    bonus: str
    ordered: bool


class Berth(NamedTuple):
    id: str
    name: str
    art: str
    most: int
    hands: tuple[Hand, ...]


def berths(view: Battle, ship: Ship, side: str, orders: dict[str, str]) -> tuple[Berth, ...]:
    """As they would be once these orders were given."""
    stations = {station.id: station for station in ship.design.stations}
    hands: dict[str, list[Hand]] = {key: [] for key in (*stations, "")}
    for hand in view.aboard(ship):
        if hand.side == side:
            post, sent = posts.post_of(view, hand), stations.get(orders.get(hand.id, ""))
            here = sent or _station_of(view, ship, hand)
            bonus = signed(posts.bonus_at(hand, here)) if here and hand.grade and not post else ""
            row = Hand(hand.id, shown_name(view, hand), post or "", bonus, bool(sent))
            hands[here.id if here else ""].append(row)
    rows = (
        Berth(k, s.name, art_of(s), s.fitting.crew, tuple(hands[k])) for k, s in stations.items()
    )
    return (*rows, Berth("", "At no station", "", 0, tuple(hands[""])))


def _station_of(view: Battle, ship: Ship, hand: Creature) -> Station | None:
    if post := posts.post_of(view, hand):
        return posts.station_at(ship, post, hand)
    own = (s for s in ship.design.stations if s.id == hand.station)
    return next((station for station in own if posts.is_beside(ship, station, hand)), None)
