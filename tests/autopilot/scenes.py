"""Situations to put the autopilot in."""

from msgspec.structs import replace

from combat.autopilot import turn
from combat.autopilot.draft import draft
from combat.autopilot.matchup import matchup
from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rules.moving import muster
from combat.rules.questions import Table
from combat.rules.state import Battle, Side
from tests.rules.game import Game

OURS, THEIRS = "ship0", "ship1"


def started(state, first):
    """The battle at the start of one piece's turn."""
    game = Game(state)
    for key in [*state.ships, *(c.id for c in state.creatures.values() if not c.company)]:
        game.do("set-initiative", target=key, initiative=20 if key == first else 1)
    return game.do("roll-initiative").state


def duel(ours="heron", theirs=STOCK["heron"], feet=100, temperament="aggressive", first=OURS):
    state = matchup(STOCK[ours], theirs, feet=feet, temperaments=(temperament, "aggressive"))
    return started(state, first)


def with_monster(slug="brass-bosun"):
    """The sample battle, with a third side's only monster on Heron's deck."""
    state = sample_battle()
    state = replace(state, sides=state.sides | {"monsters": Side("monsters", "Monsters")})
    beast = muster.enlist("beast", CREATURES[slug], "monsters")
    place = muster.place_near(state, beast, state.creatures["quill"].place)
    return state.having(replace(beast, place=place))


def changed(state: Battle, key, **changes):
    return state.having(replace(state.piece(key), **changes))


def hurt(state, ship, **hp):
    for part, value in hp.items():
        state = state.having(state.ships[ship].with_part(part, hp=value))
    return state


def drafted(state, table=None, amendments=None, piece=None):
    return draft(state, table or Table(), piece or state.turn, amendments or {})


def actions(state, *slugs, **more):
    """The drafted actions: all of them, or those of some kinds."""
    found = [step.action for step in drafted(state, **more).steps]
    return [action for action in found if not slugs or action.slug() in slugs]


def crew_of(state):
    return turn.sender(state, Table()).seats
