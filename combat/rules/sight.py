"""What a side can see, and which numbers it knows."""

from combat.rules import conditions
from combat.rules.geometry.decks import OPEN_AIR, layout
from combat.rules.geometry.rooms import in_sight_from
from combat.rules.lookouts import Lookouts
from combat.rules.ships.design import Station
from combat.rules.ships.posts import officer, post_of
from combat.rules.ships.stability import Status, hull_status, unwrecked
from combat.rules.state import Battle, Body, Creature, Fact, Piece, Ship
from combat.rules.targets import Target
from combat.rules.terms import SQUARES_ACROSS

EYES, SPELLGLASS = 2_500, 10_000


class Sight:
    """One side's shared senses."""

    def __init__(self, state: Battle, side: str) -> None:
        self.side, self.open_numbers = side, state.options.open_numbers
        self.facts = {(fact.about, fact.what) for fact in state.sides[side].facts}
        own = [ship for ship in state.ships.values() if ship.side == side]
        self.own_ships = own_ids = {ship.id for ship in own}
        away = [
            c
            for c in state.creatures.values()
            if c.side == side and c.place.ship not in own_ids and not c.dead
        ]
        self.seized = {c.taken[0] for c in away if c.taken and post_of(state, c) == c.taken[1]}
        self.rooms: dict[str, frozenset[int]] = {}  # for each ship in sight
        self.adrift: set[str] = set()  # the strangers and bodies in sight in open space
        boarded = {c.place.ship for c in away if c.place.ship}
        lookouts: list[Piece] = [*own, *(state.ships[ship] for ship in boarded)]
        lookouts += [c for c in away if not c.place.ship]
        eyes = Lookouts(state, lookouts, EYES)
        glasses = Lookouts(state, _spellglasses(state, own), SPELLGLASS)
        for ship in state.ships.values():
            if ship.id in own_ids or ship.id in boarded:
                self.rooms[ship.id] = self._rooms(ship, away)
            elif ship.hidden:
                continue
            elif ship.revealed or eyes.reach(ship):
                self.rooms[ship.id] = self._rooms(ship, [])
            elif glasses.reach(ship):
                self.rooms[ship.id] = frozenset()
        for c in [c for c in state.creatures.values() if not c.place.ship and c.side != side]:
            if eyes.reach(c) or (c.sheet.size in ("huge", "gargantuan") and glasses.reach(c)):
                self.adrift.add(c.id)
        self.adrift.update(b.id for b in state.bodies.values() if eyes.reach(b) or glasses.reach(b))
        self._layouts = {ship: layout(state.ships[ship].design) for ship in self.rooms}

    def __eq__(self, other: object) -> bool:
        """Whether the two would see and know the same of any piece."""
        return isinstance(other, Sight) and vars(self) == vars(other)

    def _rooms(self, ship: Ship, away: list[Creature]) -> frozenset[int]:
        plan = layout(ship.design)
        if ship.side == self.side or hull_status(ship) >= Status.DAMAGED:
            return frozenset({OPEN_AIR, *plan.rooms})
        aboard = (c for c in away if c.place.ship == ship.id)
        awake = (c for c in aboard if "unconscious" not in conditions.conditions(c))
        spots = [spot for c in awake for spot in c.spots]
        return frozenset({OPEN_AIR, *in_sight_from(ship.design, spots, ship.open_doors)})

    def sees(self, piece: Piece | Body) -> bool:
        if isinstance(piece, Ship):
            return piece.id in self.rooms
        if isinstance(piece, Body):
            return not piece.hidden and piece.id in self.adrift
        if piece.side == self.side:
            return piece.place.ship in self.rooms or not piece.place.ship
        place = piece.place
        if piece.hidden or (place.ship and place.ship not in self.rooms):
            return False
        if piece.revealed or piece.id in self.adrift:
            return True
        if not place.ship:
            return False
        plan, rooms = self._layouts[place.ship], self.rooms[place.ship]
        if plan.room(place.spot) in rooms:
            return True
        is_large = SQUARES_ACROSS[piece.sheet.size] > 1
        return is_large and not rooms.isdisjoint(plan.rooms_at(piece.spots))

    def sees_station(self, ship: Ship, station: Station) -> bool:
        if ship.id not in self.rooms:
            return False
        spot = station.deck, station.x, station.y
        return station.kind == "fins" or self._layouts[ship.id].room(spot) in self.rooms[ship.id]

    def sees_target(self, target: Target) -> bool:
        if target.station and target.ship:
            return self.sees_station(target.ship, target.station)
        return self.sees(target.piece)

    def knows_all(self, piece: Piece) -> bool:
        return self.open_numbers or piece.side == self.side or piece.id in self.seized

    def knows(self, piece: Piece, what: str) -> bool:
        """Whether it knows a number as it is now. HP is only ever a dated reading."""
        return self.knows_all(piece) or (what != "hp" and (piece.id, what) in self.facts)


def sight(state: Battle, side: str) -> Sight:
    if ("sight", side) not in state.memo:
        state.memo["sight", side] = Sight(state, side)
    found: Sight = state.memo["sight", side]
    return found


def fact(view: Battle, about: str, what: str) -> Fact | None:
    """What the side whose view this is has scanned."""
    facts = (fact for side in view.sides.values() for fact in side.facts)
    return next((f for f in facts if f.about == about and f.what == what), None)


def _spellglasses(state: Battle, ships: list[Ship]) -> list[Piece]:
    return [s for s in ships if unwrecked(s, "spellglass") and officer(state, s, "navigator")]
