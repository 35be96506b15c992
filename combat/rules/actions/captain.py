"""The Captain's ship actions."""

from typing import ClassVar

from combat.rules import conditions
from combat.rules.actions.base import Choices, Id, Ids, Preview, ShipAction
from combat.rules.actions.contests import Challenge
from combat.rules.contacts import shipmates
from combat.rules.errors import need, require
from combat.rules.log import Die
from combat.rules.modifiers import Charm, Modifier
from combat.rules.moving import muster, walking
from combat.rules.names import shown_name
from combat.rules.play import Play
from combat.rules.ships import channels, posts
from combat.rules.ships.officer_rolls import Contest, Way
from combat.rules.ships.stability import Status, status_of
from combat.rules.state import Battle, Creature, Effect, Piece, Ship

TAUNT_FEET, MISTAKEN = 500, 50


def mistaken(play: Play, ship: Ship) -> bool:
    """Whether a Malfunctioning Wheel turns this Taunt or Encourage into the other."""
    if status_of(ship, "wheel") < Status.MALFUNCTIONING:
        return False
    [face] = play.roll((100,)).faces
    words = "The Wheel garbles it" if face <= MISTAKEN else "It comes through clearly"
    play.log.row("Wheel", words, note="d100", dice=(Die(100, face),), rule="stability")
    return face <= MISTAKEN


def _mistake_risk(ship: Ship) -> str:
    failing = status_of(ship, "wheel") >= Status.MALFUNCTIONING
    return f"{MISTAKEN}% that the Wheel turns it into its opposite." if failing else ""


class Taunt(Challenge, frozen=True, kw_only=True, tag="taunt"):
    """Win a contest of wits, and the target has disadvantage on its next attack roll."""

    label = "Taunt"
    rule: ClassVar[Contest] = "taunt"
    post = "captain"
    charges = 1
    way: ClassVar[Way] = (("cha",), ("deception", "intimidation", "performance"))
    verb = "taunts"
    harms = True

    def opponent(self, state: Battle) -> Piece:
        """Taunting a Captain is taunting the ship."""
        piece = super().opponent(state)
        ship = state.ships.get(piece.place.ship) if isinstance(piece, Creature) else None
        captain = posts.officer(state, ship, "captain") if ship else None
        return ship if ship and captain and captain.id == piece.id else piece

    def reach(self, state: Battle) -> int:
        opponent = self.opponent(state)
        by_stone = isinstance(opponent, Ship) and channels.stone_user(state, opponent)
        return channels.HAILING_FEET if by_stone else TAUNT_FEET

    def preview(self, state: Battle) -> Preview:
        return super().preview(state)._replace(risk=_mistake_risk(self.ship(state)))

    def resolve(self, play: Play) -> None:
        self.announce(play)
        garbled = mistaken(play, self.ship(play.state))
        if self.wins(play):
            edge = Modifier("advantage" if garbled else "disadvantage", "attack")
            charm = Charm("Spurred on" if garbled else "Taunted", (edge,), once=True)
            play.add_effect(self.opponent(play.state), Effect(charm, self.rule))


class Encourage(ShipAction, frozen=True, kw_only=True, tag="encourage"):
    """Give others aboard advantage on their next ship action."""

    label = "Encourage"
    rule = "encourage"
    post = "captain"

    targets: Ids

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        others = (c for c in shipmates(state, actor) if c.id != actor.id)
        return {"targets": {c.id: shown_name(state, c) for c in others}}

    def most(self, state: Battle) -> int:
        ship, actor = self.ship(state), state.creature(self.actor)
        wheel = posts.station_at(ship, self.post, actor)
        return 1 + (posts.crew_bonus(state, ship, wheel, actor.side) if wheel else 0)

    def check(self, state: Battle) -> None:
        need(self.targets, "Choose whom to encourage.")
        most = self.most(state)
        require(len(set(self.targets)) <= most, f"The Wheel’s crew allow {most} at most.")
        for creature in map(state.creature, self.targets):
            aboard = creature.place.ship == self.ship(state).id and not creature.dead
            require(aboard and creature.id != self.actor, "Encourage others who are aboard.")

    def preview(self, state: Battle) -> Preview:
        return Preview(note=f"Up to {self.most(state)}", risk=_mistake_risk(self.ship(state)))

    def resolve(self, play: Play) -> None:
        actor, heartened = (
            play.creature(self.actor),
            [*map(play.creature, dict.fromkeys(self.targets))],
        )
        names = [part for creature in heartened for part in (", ", creature)][1:]
        play.log.begin(self.rule, actor, " encourages ", *names, about=[actor], post=self.post)
        garbled = mistaken(play, self.ship(play.state))
        edge = Modifier("disadvantage" if garbled else "advantage", "ship action")
        charm = Charm("Disheartened" if garbled else "Encouraged", (edge,), once=True)
        for creature in heartened:
            play.add_effect(creature, Effect(charm, self.rule))


class ToYourStations(ShipAction, frozen=True, kw_only=True, tag="to-your-stations"):
    """Send any crew and officers to any stations, at once."""

    label = "To Your Stations"
    rule = "to-your-stations"
    post = "captain"
    early = True

    orders: dict[Id, Id]  # a station for each creature

    def check(self, state: Battle) -> None:
        need(self.orders, "Choose who goes where.")
        ship, side = self.ship(state), state.creature(self.actor).side
        for creature in map(state.creature, self.orders):
            ally = creature.side == side and creature.place.ship == ship.id
            require(ally, f"{creature.name} isn’t an ally aboard.")
            require(conditions.speed(creature), f"{creature.name} can’t move.")
        muster.reassigned(state, ship, self.orders)

    def resolve(self, play: Play) -> None:
        before, actor, ship = play.state, play.creature(self.actor), self.ship(play.state)
        play.log.begin(self.rule, actor, " sends all hands to their stations", post=self.post)
        play.state = muster.reassigned(before, ship, self.orders)
        for key in self.orders:
            walking.arrive(play, play.creature(key), before.creature(key).place)
