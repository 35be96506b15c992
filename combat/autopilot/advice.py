"""What a player's console offers first: the step that the autopilot would take in that seat."""

from msgspec.structs import replace

from combat.autopilot import turn
from combat.rules import turns
from combat.rules.actions.base import Deed
from combat.rules.actions.gunner import Fire
from combat.rules.actions.tactics import EndTurn
from combat.rules.ships import gunnery, helm, posts
from combat.rules.state import Battle, Creature

LARGEST_AREA = 120  # feet. Advice is given after every step, and a larger one is slow to weigh


def advice(view: Battle, actor: Creature) -> Deed | None:
    """The best that a creature can do next, or End turn. None while it is too soon to say.

    Spell slots, the helm's charges, riders and Overload are left to the player to choose. A shot is
    advised while it still waits for the helm, so that nobody ends a turn that has one to come.
    """
    if (key := ("advice", actor.id)) not in view.memo:
        view.memo[key] = _advice(view, actor)
    found: Deed | None = view.memo[key]
    return found


def _advice(view: Battle, actor: Creature) -> Deed | None:
    if not view.round or turns.why_waiting(view, actor):
        return None
    if view.piece(view.turn).side != actor.side:
        return None
    ship, post = view.ships.get(actor.company), posts.post_of(view, actor)
    waits = bool(ship and post != "spelljammer" and helm.awaits_helm(view, ship))
    modest = _with_modest_means(actor)
    imagined = view if modest == actor else view.having(modest)
    if ship and post == "spelljammer":
        imagined = imagined.having(replace(ship, charges=0))
    elif ship and waits:
        imagined = gunnery.free_to_fire(imagined, ship)
    step = next(turn.steps(lambda: imagined, frozenset({actor.id})), None)
    match step and step.action:
        case Fire(weapon=weapon, target=target):
            return Fire(actor=actor.id, weapon=weapon, target=target)
        case Deed() as deed:
            return deed
    may_yet_fire = waits and post == "gunner"  # the helm may bring something into range
    return None if may_yet_fire else EndTurn(actor=actor.id)


def _with_modest_means(actor: Creature) -> Creature:
    powers = tuple(p for p in actor.sheet.powers if not p.area or p.area.feet <= LARGEST_AREA)
    slots = () if any(actor.slots) else actor.slots
    return replace(actor, sheet=replace(actor.sheet, powers=powers), slots=slots)
