"""What the ship actions that are contests have in common."""

from typing import ClassVar

from combat.rules import conditions, odds, rolls, targets
from combat.rules.actions.base import Choices, Id, Preview, ShipAction
from combat.rules.contacts import contact_choices
from combat.rules.errors import require
from combat.rules.fighting import attacks
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships.officer_rolls import Contest, Way, resistance, ship_action
from combat.rules.state import Battle, Creature, Piece, Ship


def contest_preview(d20: D20, resisting: D20, opponent: Piece, risk: str = "") -> Preview:
    # A post that looks empty may be held, in a room that can't be seen into.
    unseen = isinstance(opponent, Ship) and opponent.unseen and not resisting.roller
    return Preview(d20, odds.to_win(d20, resisting), not (opponent.veiled or unseen), risk=risk)


class Challenge(ShipAction, frozen=True, kw_only=True):
    rule: ClassVar[Contest]
    way: ClassVar[Way]
    verb: ClassVar[str]
    harms: ClassVar[bool] = False  # so it reveals its user, and is no way to treat a charmer

    target: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"target": contact_choices(state, actor)}

    def opponent(self, state: Battle) -> Piece:
        """Picking a station picks its ship."""
        return targets.find(state, self.target).piece

    def reach(self, state: Battle) -> int | None:
        return None

    def check(self, state: Battle) -> None:
        ship, opponent, reach = self.ship(state), self.opponent(state), self.reach(state)
        require(opponent.id not in (ship.id, self.actor), "Choose another target.")
        require(not (isinstance(opponent, Creature) and opponent.dead), f"{opponent.name} is dead.")
        if self.harms:
            attacks.check_not_charmed(state.creature(self.actor), targets.find(state, self.target))
        if reach is not None:
            feet = targets.between(state, ship, opponent)
            require(feet <= reach, f"{opponent.name} is {feet:,} ft off, beyond {reach:,}.")

    def d20(self, state: Battle) -> D20:
        actor = state.creature(self.actor)
        d20 = ship_action(state, self.ship(state), actor, self.post, self.way, "contest")
        abilities, _ = self.way
        if "cha" in abilities:
            listener = resistance(state, self.opponent(state), self.rule).roller
            if listener and actor.id in conditions.sources(listener, "charmed"):
                d20.edges[f"{listener.name}: Charmed"] = 1
        return d20

    def preview(self, state: Battle) -> Preview:
        opponent = self.opponent(state)
        return contest_preview(self.d20(state), resistance(state, opponent, self.rule), opponent)

    def announce(self, play: Play) -> None:
        actor, opponent = play.creature(self.actor), self.opponent(play.state)
        if self.harms:
            actor = attacks.reveal(play, actor)
        about = [self.ship(play.state)]
        play.log.begin(self.rule, actor, f" {self.verb} ", opponent, about=about, post=self.post)

    def wins(self, play: Play) -> bool:
        resisting = resistance(play.state, self.opponent(play.state), self.rule)
        return rolls.contest(play, self.d20(play.state), resisting) > 0
