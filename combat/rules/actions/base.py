"""What every action is made of.

An action is one small record. Its fields are its inputs, its docstring says what it does, `check`
gives the reason that it is unavailable and `resolve` does it. The button, the form, the
autopilot's choices and the rules reference are all drawn from that.
"""

from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from combat.rules import conditions, economy, turns
from combat.rules.errors import require
from combat.rules.fighting.attacks import Attack
from combat.rules.play import Play
from combat.rules.questions import Sender
from combat.rules.rolls import D20
from combat.rules.sheets import Takes
from combat.rules.ships import charges, posts
from combat.rules.ships.stability import Status, status
from combat.rules.ships.stations import FITTINGS, STATION_OF
from combat.rules.state import Battle, Creature, Ship
from combat.rules.terms import MOST_DICE, Post, Record

Id = Annotated[str, Meta(max_length=64)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=600)]
Heading = Annotated[int, Meta(ge=0, le=7)]
Choices = dict[str, dict[str, str]]  # for each input, its labels by value


class Preview(NamedTuple):
    """What an action would come to, as far as can be told beforehand."""

    d20: D20 | None = None
    chance: float | None = None
    sure: bool = True  # False if `chance` rests on stand-ins for numbers that aren't known
    note: str = ""
    risk: str = ""  # what failure costs
    attack: Attack | None = None


class Cost(NamedTuple):
    takes: Takes
    charges: int = 0
    slot: int = 0


class Action(Record, frozen=True, kw_only=True, tag_field="op"):
    """By default, only the GM may. Its `tag` is stored, so it never changes."""

    label: ClassVar[str]
    rule: ClassVar[str] = ""
    typed: ClassVar[bool] = True  # False if only the server fills it in: no page may send it

    force: bool = False  # the GM pushes it through, whatever the game's rules say

    @classmethod
    def slug(cls) -> str:
        return str(cls.__struct_config__.tag)

    def allows(self, sender: Sender) -> bool:
        return sender.gm

    def verify(self, state: Battle) -> None:
        """Raise a Refusal, unless it is legal by the rules of its kind and by `check`."""
        self.check_limits(state)
        self.check(state)

    def check_limits(self, state: Battle) -> None:
        """Raise a Refusal if it is too big to play. Not even the GM pushes past these."""

    def check(self, state: Battle) -> None:
        """Raise a Refusal, if this action's own rules give a reason."""

    def preview(self, state: Battle) -> Preview:
        return Preview()

    def perform(self, play: Play) -> None:
        """Pay for it, then `resolve` it."""
        self.resolve(play)

    def resolve(self, play: Play) -> None:
        raise NotImplementedError


class Deed(Action, frozen=True, kw_only=True):
    """Something that one creature does."""

    rule: ClassVar[str] = "fifth-edition"
    takes: ClassVar[Takes] = "action"
    early: ClassVar[bool] = False  # it can be done before initiative, for nothing
    any_turn: ClassVar[bool] = False
    footwork: ClassVar[bool] = False  # only movement, which the incapacitated still have
    friendly: ClassVar[bool] = False  # its target is usually an ally

    actor: Id
    faces: Annotated[tuple[int, ...], Meta(max_length=MOST_DICE)] = ()  # for its first roll

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        """What the inputs that name something could be set to, likeliest first."""
        return {}

    @classmethod
    def suggested(cls, state: Battle, actor: Creature) -> dict[str, object]:
        """What a form starts with, where that is neither a default nor the first choice."""
        return {}

    def allows(self, sender: Sender) -> bool:
        return sender.gm or self.actor in sender.seats

    def cost(self, state: Battle) -> Cost:
        return Cost(self.takes)

    def off_turn(self, state: Battle) -> bool:
        """Whether it can be done on another's turn."""
        return self.any_turn or self.cost(state).takes == "reaction"

    def verify(self, state: Battle) -> None:
        self.check_actor(state)
        super().verify(state)

    def check_actor(self, state: Battle) -> None:
        """Raise a Refusal if the actor couldn't do this now, whatever it were aimed at."""
        actor, takes = state.creature(self.actor), self.cost(state).takes
        can = conditions.able(actor) or (self.footwork and conditions.speed(actor))
        require(can, f"{actor.name} can’t act.")
        if not state.round:
            require(self.early, "The GM must roll initiative first.")
            return
        if not self.off_turn(state):
            require(not (why := turns.why_waiting(state, actor)), why)
        economy.check(actor, takes)

    def perform(self, play: Play) -> None:
        play.typed_ahead[self.actor] = self.faces
        takes = self.cost(play.state).takes
        if play.state.round and takes != "nothing":
            play.put(economy.spend(play.creature(self.actor), takes, self.counts_as()))
        self.resolve(play)

    def counts_as(self) -> str:
        """Its name in a multiattack, and in the log if it is pushed through."""
        return self.label


class ShipAction(Deed, frozen=True, kw_only=True):
    """What the officer of a post does, for the ship that they stand on."""

    post: ClassVar[Post]
    charges: ClassVar[int] = 0
    needs_station: ClassVar[bool] = True  # it fails at a wrecked one

    pay: Id = ""  # a caster's slot to pay the charge with: see `charges.payers`

    def ship(self, state: Battle) -> Ship:
        actor = state.creature(self.actor)
        require(actor.place.ship, f"{actor.name} isn’t aboard a ship.")
        return state.ship(actor.place.ship)

    def cost(self, state: Battle) -> Cost:
        return Cost(self.takes, self.charges)

    def check_actor(self, state: Battle) -> None:
        super().check_actor(state)
        actor, ship, title = state.creature(self.actor), self.ship(state), self.post.capitalize()
        require(posts.claims(actor, ship, self.post), f"{actor.name} isn’t {ship.name}’s {title}.")
        if self.post != "gunner":
            station = posts.station_at(ship, self.post, actor)
            name = FITTINGS[STATION_OF[self.post]].name
            require(station, f"{actor.name} must stand beside the {name}.")
            holder = posts.officer(state, ship, self.post)
            require(holder and holder.id == actor.id, "Another officer holds that post.")
            if station and self.needs_station:
                wrecked = status(ship, station) is Status.WRECKED
                require(not wrecked, f"The {station.name} is wrecked.")
        if self.cost(state).charges:
            charges.check(state, ship, actor, self.pay)

    def perform(self, play: Play) -> None:
        actor, ship = play.creature(self.actor), self.ship(play.state)
        costs_charge = self.cost(play.state).charges
        lashed = costs_charge and charges.spend(play, ship, actor, self.pay, self.label)
        super().perform(play)
        if lashed:
            charges.backlash(play, actor)
