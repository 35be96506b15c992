"""How the GM brings something new into a battle. With no place given, it finds its own."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import limits, noticing, turns
from combat.rules.actions.base import Action, Heading
from combat.rules.actions.gm_pieces import side_named
from combat.rules.building.checks import seaworthy
from combat.rules.errors import require
from combat.rules.geometry.space import Point
from combat.rules.moving import arrival, muster, routes, sailing
from combat.rules.play import Play
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.ships.posts import why_unfit
from combat.rules.state import (
    MOST_CREATURES,
    MOST_SHIPS,
    Battle,
    Body,
    Creature,
    Piece,
    Place,
    Ship,
)
from combat.rules.terms import Name, Post

MOST_BODIES = 200


class Arrival(Action, frozen=True, kw_only=True):
    to: Place | None = None
    hidden: bool = False

    def perform(self, play: Play) -> None:
        before = play.state
        self.resolve(play)
        announce(play, before)

    def point(self, state: Battle) -> Point:
        return arrival.on_the_board(
            *routes.point_of(state, self.to or arrival.in_the_offing(state))
        )

    def set_down(self, play: Play, creature: Creature) -> None:
        """On a ship of its own side it serves her, and shares her turn."""
        muster.check_room_for(play.state, 1)
        wanted = self.to or arrival.place_for(play.state, creature)
        place = arrival.place_near(play.state, creature, wanted)
        ship = play.state.ships.get(place.ship)
        company = ship.id if ship and ship.side == creature.side else ""
        play.put(replace(creature, place=place, company=company, hidden=self.hidden))

    def launch(
        self, play: Play, ship: Ship, company: list[Creature], heading: int | None = None
    ) -> None:
        x, y = self.point(play.state)
        heading = arrival.facing(play.state, ship.side, (x, y)) if heading is None else heading
        ship = replace(ship, x=x, y=y, heading=heading, hidden=self.hidden)
        placed = sailing.nudged(play.state, ship)
        assert isinstance(placed, Ship)
        officers = muster.stand_ins(placed, company, play.new_id)
        play.state = muster.embark(play.state, placed, [*officers, *company])


class AddCreature(Arrival, frozen=True, kw_only=True, tag="add-creature"):
    """Add monsters or people. On a ship of their own side they serve her, and share her turn."""

    label = "Add a creature"

    sheet: Sheet
    side: Name
    count: Annotated[int, Meta(ge=1, le=MOST_CREATURES)] = 1
    post: Post | None = None

    def check_limits(self, state: Battle) -> None:
        limits.check_sheet(self.sheet)

    def resolve(self, play: Play) -> None:
        require(self.sheet.name.strip(), "Name the creature.")
        muster.check_room_for(play.state, self.count)
        side = side_named(play, self.side)
        for name in arrival.names(play.state, self.sheet.name, self.count, self.hidden):
            new = muster.enlist(play.new_id(), self.sheet, side, post=self.post)
            self.set_down(play, replace(new, name=name))


class AddShip(Arrival, frozen=True, kw_only=True, tag="add-ship"):
    """Add ships, with their default crews and nameless officers."""

    label = "Add a ship"

    design: Design
    side: Name
    name: Name = ""
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS)] = 1
    heading: Heading | None = None

    def resolve(self, play: Play) -> None:
        require(seaworthy(self.design), f"{self.design.name} has errors, and can’t sail.")
        side = side_named(play, self.side)
        for name in arrival.names(
            play.state, self.name.strip() or self.design.name, self.count, self.hidden
        ):
            ship = muster.launch(self.design, play.new_id(), name, side)
            self.launch(play, ship, muster.default_crew(ship, play.new_id), self.heading)


class BringIn(Arrival, frozen=True, kw_only=True, tag="bring-in"):
    """Bring in a campaign's character, or its ship with her company, as they stand."""

    label = "Bring in"
    typed = False

    side: Name
    creatures: tuple[Creature, ...]
    ship: Ship | None = None

    def check(self, state: Battle) -> None:
        for piece in (self.ship,) if self.ship else self.creatures:
            there = piece.id in state.ships or piece.id in state.creatures
            require(not there, f"{piece.name} is in the battle already.")

    def resolve(self, play: Play) -> None:
        """Those who left this battle come back as they left it."""
        state, side = play.state, side_named(play, self.side)
        ships, creatures = dict(state.departed_ships), dict(state.departed_creatures)
        company = [
            replace(creatures.pop(c.id, c), side=side, effects=(), taken=None, revealed=False)
            for c in self.creatures
            if c.id not in state.creatures
        ]
        company = [replace(c, post=None) if c.post and why_unfit(c, c.post) else c for c in company]
        ship = self.ship and ships.pop(self.ship.id, self.ship)
        play.state = replace(play.state, departed_ships=ships, departed_creatures=creatures)
        if ship:
            ship = replace(ship, side=side, effects=(), jamming=None, fate=None, revealed=False)
            aboard = [replace(c, company=ship.id, place=muster.UNPLACED) for c in company]
            return self.launch(play, ship, aboard)
        for creature in company:
            self.set_down(play, creature)
        return None


class AddBody(Arrival, frozen=True, kw_only=True, tag="add-body"):
    """Add an asteroid, or another body that blocks hulls and shots."""

    label = "Add a body"
    rule = "ship-cover"

    name: Name = "Asteroid"
    radius: Annotated[int, Meta(ge=5, le=5_000)] = 30

    def resolve(self, play: Play) -> None:
        fits = len(play.state.bodies) < MOST_BODIES
        require(fits, f"A battle holds {MOST_BODIES} bodies at most.")
        x, y = self.point(play.state)
        y += 0 if self.to else self.radius
        sailing.put_body(play, Body(play.new_id(), self.name, x, y, self.radius, self.hidden))


def announce(play: Play, before: Battle) -> None:
    """Once all have arrived, so that who sees what is worked out once for any number."""
    state = play.state
    ships = {key: ship for key, ship in state.ships.items() if key not in before.ships}
    newcomers: list[Piece] = [*ships.values()]
    newcomers += (
        c
        for c in state.creatures.values()
        if c.id not in before.creatures and c.company not in ships
    )
    play.log.look(state)
    for body in state.bodies.values():
        if body.id not in before.bodies:
            noticing.tell(play, before, body, "The GM adds ")
    for piece in newcomers:
        play.log.begin("", piece, " joins the battle")
        turns.join(play, piece)
