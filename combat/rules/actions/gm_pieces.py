"""How the GM moves, hides, removes and rearranges what is in the battle."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import targets, turns
from combat.rules.actions.base import Action, Heading, Id
from combat.rules.errors import require
from combat.rules.log import GM_ONLY
from combat.rules.moving import muster, routes, sailing, walking
from combat.rules.play import Play
from combat.rules.ships.design import Edge
from combat.rules.state import Creature, Piece, Place, Ship, Side, Temperament
from combat.rules.terms import Name

MOST_SIDES = 20
Some = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=600)]


def side_named(play: Play, side: str) -> str:
    """The id of the side with this id or name, which is made if there is none."""
    sides, name = play.state.sides, side.strip()
    require(name, "Name the side.")
    for known in sides.values():
        if known.id == side or known.name.casefold() == name.casefold():
            return known.id
    require(len(sides) < MOST_SIDES, f"A battle holds {MOST_SIDES} sides at most.")
    new = Side(play.new_id(), name)
    play.state = replace(play.state, sides=sides | {new.id: new})
    return new.id


class Put(Action, frozen=True, kw_only=True, tag="put"):
    """Set things down anywhere. Creatures gather round the place, and ships keep station."""

    label = "Move anything"

    targets: Some
    to: Place
    heading: Heading | None = None

    def resolve(self, play: Play) -> None:
        state = play.state
        x, y = routes.point_of(state, self.to)
        first = self.targets[0]
        body = state.bodies.get(first)
        from_x, from_y = (body.x, body.y) if body else targets.of(state, state.piece(first)).centre
        dx, dy, keys = x - from_x, y - from_y, dict.fromkeys(self.targets)
        pieces = [state.piece(key) for key in keys if key not in state.bodies]
        # All are lifted before any is set down, so that none makes way for another of them.
        play.put(*(self.shifted(ship, dx, dy) for ship in pieces if isinstance(ship, Ship)))
        for body in (state.bodies[key] for key in keys if key in state.bodies):
            sailing.put_body(play, replace(body, x=body.x + dx, y=body.y + dy))
        for piece in pieces:
            if isinstance(piece, Ship):
                play.log.begin("", "The GM moves ", piece)
                play.put(sailing.nudged(play.state, play.ship(piece)))
            elif piece.place.ship not in keys:
                play.log.begin("", "The GM moves ", piece)
                walking.set_down(play, piece, muster.place_near(play.state, piece, self.to))

    def shifted(self, ship: Ship, dx: float, dy: float) -> Ship:
        heading = ship.heading if self.heading is None else self.heading
        return replace(ship, x=ship.x + dx, y=ship.y + dy, heading=heading)


class SwingDoor(Action, frozen=True, kw_only=True, tag="swing-door"):
    """Open or shut any door, whoever is beside it."""

    label = "Open or shut a door"
    rule = "deck-movement"

    ship: Id
    deck: int
    edge: Edge

    def resolve(self, play: Play) -> None:
        ship = play.ship(self.ship)
        decks = dict(enumerate(ship.design.decks))
        there = self.deck in decks and self.edge in decks[self.deck].doors
        require(there, "There is no door there.")
        play.put(replace(ship, open_doors=ship.open_doors ^ {(self.deck, self.edge)}))


class Show(Action, frozen=True, kw_only=True, tag="show"):
    """Hide things from other sides, reveal them to all, or leave it to who can see them."""

    label = "Hide or reveal"
    rule = "sight"

    targets: Some
    show: Literal["hidden", "in sight", "revealed"]

    def resolve(self, play: Play) -> None:
        hidden, revealed = self.show == "hidden", self.show == "revealed"
        for key in self.targets:
            if body := play.state.bodies.get(key):
                sailing.put_body(play, replace(body, hidden=hidden))
                name = body.name
            else:
                piece = play.state.piece(key)
                play.put(replace(piece, hidden=hidden, revealed=revealed))
                name = piece.name
            play.log.begin(self.rule, f"{name} is {self.show}", about=GM_ONLY)


class ChangeSide(Action, frozen=True, kw_only=True, tag="change-side"):
    """Put creatures, or ships with their companies, on another side or a new one."""

    label = "Change side"

    targets: Some
    side: Name

    def resolve(self, play: Play) -> None:
        side = side_named(play, self.side)
        for piece in map(play.state.piece, self.targets):
            company = [c for c in play.state.creatures.values() if c.company == piece.id]
            turned: list[Piece] = [piece, *company] if isinstance(piece, Ship) else [piece]
            play.put(*(replace(each, side=side) for each in turned))
            play.log.look(play.state)
            play.log.begin("", piece, f" is now with {play.state.sides[side].name}")
            if isinstance(piece, Creature) and piece.company:
                self.sign_on(play, play.creature(piece))

    def sign_on(self, play: Play, creature: Creature) -> None:
        """A turncoat serves a ship of its new side or, if there is none, acts alone."""
        ours = [ship.id for ship in play.state.ships.values() if ship.side == creature.side]
        if creature.company not in ours:
            company = creature.place.ship if creature.place.ship in ours else next(iter(ours), "")
            play.put(replace(creature, company=company, post=None, station=""))
            turns.join(play, play.creature(creature))
            walking.arrive(play, creature, creature.place)


class Remove(Action, frozen=True, kw_only=True, tag="remove"):
    """Take things out of the battle. A ship takes all aboard with it."""

    label = "Remove"

    targets: Some

    def resolve(self, play: Play) -> None:
        before = play.state
        for key in self.targets:
            if body := play.state.bodies.get(key):
                bodies = {k: other for k, other in play.state.bodies.items() if k != key}
                play.state = replace(play.state, bodies=bodies)
                play.log.begin("", f"The GM removes {body.name}", about=GM_ONLY)
            elif key not in before.bodies:
                piece = before.piece(key)
                if key in play.state.ships or key in play.state.creatures:
                    play.log.begin("", "The GM removes ", piece)
                    turns.depart(play, piece)


class SetTemperament(Action, frozen=True, kw_only=True, tag="set-temperament"):
    """Say how the autopilot plays a ship or a creature."""

    label = "Set temperament"

    target: Id
    temperament: Temperament

    def resolve(self, play: Play) -> None:
        piece = play.state.piece(self.target)
        play.put(replace(piece, temperament=self.temperament))
        play.log.begin("", piece, f" is {self.temperament}", about=GM_ONLY)


class SetAutomatic(Action, frozen=True, kw_only=True, tag="set-automatic"):
    """Leave a side to the autopilot, or take it back."""

    label = "Automatic"

    side: Id
    automatic: bool = False

    def resolve(self, play: Play) -> None:
        sides = play.state.sides
        require(self.side in sides, "There is no such side.")
        side = replace(sides[self.side], automatic=self.automatic)
        play.state = replace(play.state, sides=sides | {side.id: side})
        words = "left to the autopilot" if self.automatic else "run by hand"
        play.log.begin("", f"{side.name}: {words}", about=GM_ONLY)
