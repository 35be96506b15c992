"""Taking back End turn."""

from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.actions.base import Deed
from combat.rules.errors import require
from combat.rules.play import Play
from combat.rules.state import Battle


class ResumeTurn(Deed, frozen=True, kw_only=True, tag="resume-turn"):
    """Take back End turn while your ship's turn lasts. What you had spent stays spent."""

    label = "Resume turn"
    rule = "initiative"
    takes = "nothing"

    def check_actor(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        require(conditions.able(actor), f"{actor.name} can’t act.")
        require(state.turn == state.turn_of(actor), f"It isn’t {actor.name}’s turn.")
        require(actor.spent.ended, f"{actor.name}’s turn hasn’t ended.")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.put(replace(actor, spent=replace(actor.spent, ended=False)))
        side = frozenset({actor.side})
        play.log.begin(self.rule, actor, " takes back End turn", about=side, post=actor.post)
