"""What the Captain does with the Wheel's Spokes and Hailing Stone. None of it takes an action."""

from msgspec.structs import replace

from combat.rules import targets
from combat.rules.actions.base import Choices, Id, Ids, ShipAction
from combat.rules.errors import require
from combat.rules.names import shown_name
from combat.rules.play import Play
from combat.rules.ships import channels
from combat.rules.state import Battle, Creature


class LinkSpokes(ShipAction, frozen=True, kw_only=True, tag="link-spokes"):
    """Choose who shares the Wheel's private channel. Newcomers must stand beside it."""

    label = "Link the Spokes"
    rule = "spokes"
    post = "captain"
    takes = "nothing"
    early = any_turn = True

    targets: Ids = ()

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        ship = state.ship(actor.place.ship)
        return {"targets": {c.id: shown_name(state, c) for c in channels.linkable(state, ship)}}

    @classmethod
    def suggested(cls, state: Battle, actor: Creature) -> dict[str, object]:
        return {"targets": state.ship(actor.place.ship).spokes}

    def check(self, state: Battle) -> None:
        most, near = channels.MOST_SPOKES, channels.linkable(state, self.ship(state))
        require(len(set(self.targets)) <= most, f"The Spokes link {most} at most.")
        for creature in map(state.creature, self.targets):
            require(creature in near, f"{creature.name} must come within 5 ft of the Wheel.")

    def resolve(self, play: Play) -> None:
        actor, spokes = play.creature(self.actor), tuple(dict.fromkeys(self.targets))
        play.put(replace(self.ship(play.state), spokes=spokes))
        names = [part for key in spokes for part in (", ", play.creature(key))][1:]
        words = " links the Spokes to " if spokes else " clears the Spokes"
        play.log.begin(
            self.rule, actor, words, *names, about=frozenset({actor.side}), post=self.post
        )


class Hail(ShipAction, frozen=True, kw_only=True, tag="hail"):
    """Hail a ship, accept or decline its hail, or close the channel."""

    label = "Hail"
    rule = "hailing"
    post = "captain"
    takes = "nothing"
    early = any_turn = True

    target: Id
    close: bool = False

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        others = (ship for ship in state.ships.values() if ship.id != actor.place.ship)
        return {"target": {ship.id: shown_name(state, ship) for ship in others}}

    def check(self, state: Battle) -> None:
        ship, other = self.ship(state), state.ship(targets.find(state, self.target).piece.id)
        require(other.id != ship.id, "Choose another ship.")
        if self.close:
            require(other.id in ship.hailing or ship.id in other.hailing, "No hail is open.")
        else:
            require(other.id not in ship.hailing, f"{other.name} has been hailed.")
        in_range = self.close or channels.in_hailing_range(state, ship, other)
        require(in_range, f"{other.name} is beyond {channels.HAILING_FEET:,} ft.")

    def resolve(self, play: Play) -> None:
        ship, other = self.ship(play.state), play.ship(self.target.partition(".")[0])
        if self.close:
            verb = " closes the hail with "
            for one, two in ((ship, other), (other, ship)):
                play.put(replace(one, hailing=tuple(key for key in one.hailing if key != two.id)))
        else:
            verb = " accepts the hail from " if ship.id in other.hailing else " hails "
            play.put(replace(ship, hailing=tuple(sorted({*ship.hailing, other.id}))))
        both = frozenset({ship.side, other.side})
        play.log.begin(self.rule, ship, verb, other, about=both, post=self.post)
