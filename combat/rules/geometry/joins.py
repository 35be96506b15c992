"""Which parts of a ship are joined to its main part, deck to deck by stairs and hatches."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from combat.rules.geometry.grid import groups
from combat.rules.geometry.structure import Structure
from combat.rules.ships.design import Square

Part = tuple[int, frozenset[Square]]  # a deck, and squares of it that hang together
Strays = list[frozenset[Square]]  # by deck


def cut_off(
    decks: Sequence[Structure], parts_of: Callable[[Structure], list[frozenset[Square]]]
) -> Strays:
    """For each deck, its squares that no stairs join to the largest group of parts."""
    links: dict[Part, list[Part]] = {}
    landings: list[dict[Square, Part]] = []
    for level, deck in enumerate(decks):
        parts = [(level, squares) for squares in parts_of(deck)]
        links |= {part: [] for part in parts}
        landings.append({square: part for part in parts for square in part[1] & deck.stairs})
    for upper, lower in pairwise(landings):
        for top, foot in {(upper[at], lower[at]) for at in upper.keys() & lower.keys()}:
            links[top].append(foot)
            links[foot].append(top)
    by_size = sorted(groups(links), key=lambda group: -sum(len(part[1]) for part in group))
    strays = [part for group in by_size[1:] for part in group]
    return [
        frozenset().union(*(squares for deck, squares in strays if deck == level))
        for level in range(len(decks))
    ]
