"""How the GM moves, hides, removes and rearranges what is in the battle."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import noticing, summary, targets, turns
from combat.rules.actions.base import Action, Heading, Id
from combat.rules.errors import require
from combat.rules.geometry.space import Point
from combat.rules.log import GM_ONLY
from combat.rules.moving import arrival, routes, sailing, walking
from combat.rules.play import Play
from combat.rules.ships.design import Edge
from combat.rules.state import Battle, Body, Creature, Piece, Place, Ship, Side, Temperament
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
        before = play.state
        things = [noticing.find(before, key) for key in dict.fromkeys(self.targets)]
        ships = {thing.id: thing for thing in things if isinstance(thing, Ship)}
        # Those aboard a ship that is moved ride along with her.
        things = [t for t in things if not (isinstance(t, Creature) and t.place.ship in ships)]
        creatures = [thing for thing in things if isinstance(thing, Creature)]
        # All are lifted before any is set down, so that none makes way for another of them.
        for ship in ships.values():
            x, y = self.shifted(before, ship)
            heading = ship.heading if self.heading is None else self.heading
            play.put(replace(ship, x=x, y=y, heading=heading))
        for body in (thing for thing in things if isinstance(thing, Body)):
            x, y = self.shifted(before, body)
            sailing.put_body(play, replace(body, x=x, y=y))
        for key in ships:
            play.put(sailing.nudged(play.state, play.ship(key)))
        for creature in creatures:
            play.put(replace(creature, place=arrival.place_near(play.state, creature, self.to)))
        play.log.look(play.state)
        for thing in things:
            noticing.tell(play, before, thing, "The GM moves ")
        for creature in creatures:
            walking.arrive(play, creature, creature.place)

    def shifted(self, state: Battle, thing: Ship | Body) -> Point:
        """As far from the place as it was from the first of the targets."""
        x, y = routes.point_of(state, self.to)
        first = noticing.find(state, self.targets[0])
        from_x, from_y = (
            (first.x, first.y) if isinstance(first, Body) else targets.of(state, first).centre
        )
        return arrival.on_the_board(thing.x + x - from_x, thing.y + y - from_y)


class SwingDoor(Action, frozen=True, kw_only=True, tag="swing-door"):
    """Open or shut any door, whoever is beside it."""

    label = "Open or shut a door"
    rule = "deck-movement"

    ship: Id
    deck: int
    edge: Edge

    def resolve(self, play: Play) -> None:
        before, ship = play.state, play.ship(self.ship)
        decks = dict(enumerate(ship.design.decks))
        there = self.deck in decks and self.edge in decks[self.deck].doors
        require(there, "There is no door there.")
        play.put(replace(ship, open_doors=ship.open_doors ^ {(self.deck, self.edge)}))
        verb = "shuts" if (self.deck, self.edge) in ship.open_doors else "opens"
        sides = noticing.noticing(before, play.state)
        play.log.begin(self.rule, f"The GM {verb} a door aboard ", ship, about=sides)


class Show(Action, frozen=True, kw_only=True, tag="show"):
    """Hide things from other sides, reveal them to all, or leave it to who can see them."""

    label = "Hide or reveal"
    rule = "sight"

    targets: Some
    show: Literal["hidden", "in sight", "revealed"]

    def resolve(self, play: Play) -> None:
        before, hidden, revealed = play.state, self.show == "hidden", self.show == "revealed"
        things = [noticing.find(before, key) for key in dict.fromkeys(self.targets)]
        for thing in things:
            if isinstance(thing, Body):
                sailing.put_body(play, replace(thing, hidden=hidden))
            else:
                play.put(replace(thing, hidden=hidden, revealed=revealed))
        play.log.look(play.state)
        for thing in things:
            play.log.begin(self.rule, noticing.name(play, thing), f" is {self.show}", about=GM_ONLY)
            saw, see = (noticing.watching(state, thing.id) for state in (before, play.state))
            for sides, words in (
                (see - saw, " comes into sight"),
                (saw - see, " is lost from sight"),
            ):
                if sides:
                    play.log.begin(self.rule, noticing.name(play, thing), words, about=sides)


class ChangeSide(Action, frozen=True, kw_only=True, tag="change-side"):
    """Put creatures, or ships with their companies, on another side or a new one."""

    label = "Change side"

    targets: Some
    side: Name

    def resolve(self, play: Play) -> None:
        before, side = play.state, side_named(play, self.side)
        pieces = {key: before.piece(key) for key in self.targets}
        ships = pieces.keys() & before.ships.keys()
        turned: list[Piece] = [*pieces.values()]
        turned += (c for c in before.creatures.values() if c.company in ships)
        play.put(*(replace(each, side=side) for each in turned))
        play.log.look(play.state)
        for piece in pieces.values():
            noticing.tell(play, before, piece, "", f" is now with {play.state.sides[side].name}")
        for piece in pieces.values():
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
        things = [noticing.find(before, key) for key in dict.fromkeys(self.targets)]
        # A ship's own crew go without saying, but not a character or a boarder.
        passengers = [
            c
            for c in before.creatures.values()
            if c.place.ship in self.targets and c.id not in self.targets
            if c.character or c.company != c.place.ship
        ]
        for thing in [*things, *passengers]:
            noticing.tell(play, before, thing, "The GM removes ")
        bodies = {key: body for key, body in before.bodies.items() if key not in self.targets}
        play.state = replace(before, bodies=bodies)
        # Whoever has the turn goes last, so that it doesn't pass to another who is going.
        things.sort(key=lambda thing: thing.id == before.turn)
        with summary.remembering(play):
            for thing in things:
                if thing.id in play.state.ships or thing.id in play.state.creatures:
                    turns.depart(play, play.state.piece(thing.id))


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
