"""Saving throws, for creatures and for ships."""

from combat.rules import conditions
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm
from combat.rules.ships.officer_rolls import for_the_ship
from combat.rules.state import Battle, Creature, Piece
from combat.rules.terms import ABILITY_NAMES, Ability

BODILY: tuple[Ability, ...] = ("str", "dex")


def save(state: Battle, piece: Piece, ability: Ability) -> D20:
    label = f"{ABILITY_NAMES[ability]} save"
    if isinstance(piece, Creature):
        d20 = D20(label, piece)
        d20.add(ABILITY_NAMES[ability], piece.sheet.save_bonus(ability))
        d20.gather(piece, "save", ability=ability)
        if ability in BODILY and conditions.conditions(piece) & conditions.LIMP:
            d20.fails = "Can’t move, and fails"
        return d20
    if helmsman := helm.linked_officer(state, piece):
        d20 = save(state, helmsman, ability)
        for_the_ship(d20, piece, "save", ability=ability)
        return d20
    return D20(label, None, fails="Fails, with nobody linked to it" if ability in BODILY else "")


def named_save(play: Play, piece: Piece, ability: Ability) -> D20:
    """A save that the log can tell from those beside it."""
    d20 = save(play.state, play.state.piece(piece.id), ability)
    d20.label = f"{piece.name}’s {ABILITY_NAMES[ability]} save"
    return d20
