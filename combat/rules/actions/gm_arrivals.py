"""How the GM brings something new into a battle."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules import turns
from combat.rules.actions.base import Action, Heading, Id
from combat.rules.actions.gm_pieces import side_named
from combat.rules.errors import require
from combat.rules.log import GM_ONLY
from combat.rules.moving import muster, routes, sailing
from combat.rules.play import Play
from combat.rules.sheets import Sheet
from combat.rules.ships.checks import seaworthy
from combat.rules.ships.design import Design
from combat.rules.state import MOST_CREATURES, Body, Creature, Piece, Place, Ship
from combat.rules.terms import Name, Post

MOST_BODIES = 200


def _announce(play: Play, piece: Piece) -> None:
    play.log.look(play.state)
    play.log.begin("", piece, " joins the battle")
    turns.join(play, piece)


class AddCreature(Action, frozen=True, kw_only=True):
    """Add monsters or people. On a ship of their own side they serve it, and share its turn."""

    label = "Add a creature"

    sheet: Sheet
    side: Name
    to: Place
    count: Annotated[int, Meta(ge=1, le=MOST_CREATURES)] = 1
    hidden: bool = False
    character: Id = ""  # the key of a campaign's character, if that is who this is
    post: Post | None = None

    def resolve(self, play: Play) -> None:
        muster.check_room_for(play.state, self.count)
        side, ship = side_named(play, self.side), play.state.ships.get(self.to.ship)
        company = ship.id if ship and ship.side == side else ""
        if self.character:
            absent = self.character not in play.state.creatures | play.state.ships
            require(absent and self.count == 1, f"{self.sheet.name} is in the battle already.")
        for number in range(1, self.count + 1):
            new = muster.enlist(
                self.character or play.new_id(), self.sheet, side, company, self.post
            )
            if earlier := play.state.departed_creatures.get(new.id):
                new = replace(
                    new, hp=earlier.hp, slots=earlier.slots, exhaustion=earlier.exhaustion
                )
                new = replace(new, dead=earlier.dead)
                gone = {k: c for k, c in play.state.departed_creatures.items() if k != new.id}
                play.state = replace(play.state, departed_creatures=gone)
            new = replace(
                new,
                name=f"{new.name} {number}" if self.count > 1 else new.name,
                place=muster.place_near(play.state, new, self.to),
                hidden=self.hidden,
                character=bool(self.character),
            )
            play.put(new)
            _announce(play, new)


class Launch(Action, frozen=True, kw_only=True):
    to: Place
    hidden: bool = False

    def bring_in(self, play: Play, ship: Ship, company: list[Creature]) -> None:
        x, y = routes.point_of(play.state, self.to)
        placed = sailing.nudged(play.state, replace(ship, x=x, y=y, hidden=self.hidden))
        assert isinstance(placed, Ship)
        play.state = muster.embark(play.state, placed, company)
        _announce(play, play.ship(ship))


class AddShip(Launch, frozen=True, kw_only=True):
    """Add a ship, with its default crew and nameless officers."""

    label = "Add a ship"

    design: Design
    side: Name
    name: Name = ""
    heading: Heading = 4

    def resolve(self, play: Play) -> None:
        require(seaworthy(self.design), f"{self.design.name} has errors, and can’t sail.")
        name, side = self.name.strip() or self.design.name, side_named(play, self.side)
        ship = replace(muster.launch(self.design, play.new_id(), name, side), heading=self.heading)
        crew = muster.default_crew(ship, play.new_id)
        self.bring_in(play, ship, [*muster.stand_ins(ship, crew, play.new_id), *crew])


class Duplicate(Launch, frozen=True, kw_only=True):
    """Add a fresh copy of a ship and its company, but for the characters."""

    label = "Duplicate"

    target: Id

    def resolve(self, play: Play) -> None:
        old = play.ship(self.target)
        ship = muster.launch(old.design, play.new_id(), f"{old.name[:76]} II", old.side)
        company = [
            replace(
                muster.enlist(play.new_id(), c.sheet, ship.side, ship.id, c.post),
                name=c.name, grade=c.grade, trained=c.trained, station=c.station,
            )
            for c in play.state.creatures.values()
            if c.company == old.id and not c.character
        ]  # fmt: skip
        company = [*muster.stand_ins(ship, company, play.new_id), *company]
        self.bring_in(play, replace(ship, heading=old.heading), company)


class AddBody(Action, frozen=True, kw_only=True):
    """Add an asteroid, or another body that blocks hulls and shots."""

    label = "Add a body"
    rule = "ship-cover"

    to: Place
    name: Name = "Asteroid"
    radius: Annotated[int, Meta(ge=5, le=5_000)] = 30
    hidden: bool = False

    def resolve(self, play: Play) -> None:
        require(
            len(play.state.bodies) < MOST_BODIES, f"A battle holds {MOST_BODIES} bodies at most."
        )
        x, y = routes.point_of(play.state, self.to)
        sailing.put_body(play, Body(play.new_id(), self.name, x, y, self.radius, self.hidden))
        play.log.begin(self.rule, f"The GM adds {self.name}", about=GM_ONLY)
