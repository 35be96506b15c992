"""How the GM runs the order of play."""

from msgspec.structs import replace

from combat.rules import turns
from combat.rules.actions.base import Action, Id
from combat.rules.errors import require
from combat.rules.play import Play
from combat.rules.questions import Sender
from combat.rules.state import Battle, Creature, Options, Piece, Turn
from combat.rules.terms import Bonus, Name
from combat.rules.typed_numbers import typed_over

MAX_INITIATIVE = 10_000


class RollInitiative(Action, frozen=True, kw_only=True, tag="roll-initiative"):
    """Start the fight: each ship rolls, and each creature that serves none."""

    label = "Roll initiative"
    rule = "initiative"

    def resolve(self, play: Play) -> None:
        state = play.state
        require(not state.round, "Initiative has been rolled.")
        pieces: list[Piece] = [*state.ships.values()]
        pieces += [
            c for c in state.creatures.values() if c.company not in state.ships and not c.dead
        ]
        require(pieces, "There is nobody to fight.")
        placed = {turn.id for turn in state.order}
        for piece in pieces:
            if piece.id not in placed:
                turns.roll_initiative(play, piece)
        turns.advance(play)


class NextTurn(Action, frozen=True, kw_only=True, tag="next-turn"):
    """End this turn, whoever has yet to act."""

    label = "Next turn"
    rule = "initiative"

    def allows(self, sender: Sender) -> bool:
        return sender.gm or sender.automatic

    def check(self, state: Battle) -> None:
        require(state.round, "Roll initiative first.")

    def resolve(self, play: Play) -> None:
        turns.end_turn(play)


class SetInitiative(Action, frozen=True, kw_only=True, tag="set-initiative"):
    """Move something in the order, or give a creature a place of its own, or take that away."""

    label = "Set initiative"
    rule = "initiative"

    target: Id
    initiative: Bonus | Name | None = None  # text as typed; none puts it back in its ship's turn

    def resolve(self, play: Play) -> None:
        piece = play.state.piece(self.target)
        if self.initiative is None or self.initiative == "":
            return self.rejoin(play, piece)
        old = next((t for t in play.state.order if t.id == piece.id), Turn(piece.id, 0, 0))
        initiative = typed_over(old.initiative, self.initiative)
        limits = f"An initiative is from −{MAX_INITIATIVE:,} to {MAX_INITIATIVE:,}."
        require(abs(initiative) <= MAX_INITIATIVE, limits)
        turns.place_in_order(play, Turn(piece.id, initiative, old.bonus))
        play.log.begin(self.rule, "The GM sets ", piece, f"’s initiative to {initiative}")
        return None

    def rejoin(self, play: Play, piece: Piece) -> None:
        state = play.state
        serves = isinstance(piece, Creature) and piece.company in state.ships
        require(serves or not state.round, f"{piece.name} needs an initiative.")
        require(state.turn != piece.id, f"Finish {piece.name}’s turn first.")
        play.state = replace(state, order=tuple(t for t in state.order if t.id != piece.id))
        play.log.begin(self.rule, "The GM clears ", piece, "’s initiative")


class MoveUp(Action, frozen=True, kw_only=True, tag="move-up"):
    """Put something ahead of whatever goes just before it, on the same initiative."""

    label = "Move up the order"
    rule = "initiative"

    target: Id

    def resolve(self, play: Play) -> None:
        piece, order = play.state.piece(self.target), list(play.state.order)
        ids = [turn.id for turn in order]
        require(piece.id in ids[1:], f"Nothing goes before {piece.name}.")
        late = ids.index(piece.id)
        # No other number changes, or a hidden piece couldn't be moved in secret.
        order.insert(late - 1, replace(order.pop(late), initiative=order[late - 1].initiative))
        # The order is sorted again whenever anything joins it, so no tie may be left to chance.
        for n in range(len(order) - 1, 0, -1):
            if order[n - 1].initiative == order[n].initiative:
                bonus = max(order[n - 1].bonus, order[n].bonus + 1)
                order[n - 1] = replace(order[n - 1], bonus=bonus)
        play.state = replace(play.state, order=tuple(order))
        play.log.begin(self.rule, "The GM moves ", piece, " up the order")


class SetOptions(Action, frozen=True, kw_only=True, tag="set-options"):
    """Take up the campaign's options as they now stand."""

    label = "Change the options"

    options: Options

    def resolve(self, play: Play) -> None:
        play.state = replace(play.state, options=self.options)
        play.log.begin("", "The campaign’s options have changed")
