"""What a console says of the creature that is acting."""

from typing import NamedTuple

from combat.rules import conditions, economy, engine, targets, turns
from combat.rules.actions.resume_turn import ResumeTurn
from combat.rules.fighting import dying
from combat.rules.names import shown_name
from combat.rules.ships import posts
from combat.rules.state import Battle, Creature


class Health(NamedTuple):
    hp: int
    temporary: int
    most: int
    state: str  # "hurt" at half, and "down" at 0


class Vitals(NamedTuple):
    """The head of a console."""

    id: str
    name: str
    post: str
    title: str
    standing: str  # what it has left to spend, or why it waits
    up: bool
    resumable: bool  # it has ended a turn that is still going on
    health: Health


def vitals(view: Battle, actor: Creature) -> Vitals:
    post = posts.post_of(view, actor) or ""
    its_turn = bool(view.round) and view.turn == view.turn_of(actor)
    up = its_turn and not turns.why_waiting(view, actor)
    title = post.capitalize() or ("Crew" if actor.grade else actor.sheet.size.capitalize())
    standing = _standing(view, actor, its_turn)
    resumable = not engine.why_not(view, ResumeTurn(actor=actor.id))
    name = shown_name(view, actor)
    return Vitals(actor.id, name, post, title, standing, up, resumable, health(actor))


def health(creature: Creature) -> Health:
    most = conditions.most_hp(creature)
    state = "down" if not creature.hp else "hurt" if 2 * creature.hp <= most else ""
    return Health(creature.hp, creature.temporary, most, state)


def _standing(view: Battle, actor: Creature, its_turn: bool) -> str:
    if not conditions.able(actor):
        return dying.fate(actor) or "Can’t act"
    if not view.round:
        return "before initiative"
    if not its_turn or actor.spent.ended:
        return "turn ended" if its_turn else "not your turn"
    left, most = economy.attacks_left(actor), actor.sheet.attacks
    if most > 1 and left and (left < most or actor.post in (None, "gunner")):
        return f"{left} of {most} attacks left"
    return "action spent" if actor.spent.action else "action ready"


def body(view: Battle, actor: Creature) -> tuple[tuple[str, str], ...]:
    """A creature's own numbers."""
    spent, speed = actor.spent, conditions.speed(actor, flying=not actor.place.ship)
    left = conditions.movement_left(actor, flying=not actor.place.ship) if view.round else speed
    return (
        ("AC", str(targets.of(view, actor).ac)),
        ("Move", f"{left} ft"),
        ("Bonus", "Spent" if spent.bonus_action else "Ready"),
        ("Reaction", "Spent" if spent.reaction else "Ready"),
    )
