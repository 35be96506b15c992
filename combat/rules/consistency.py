"""What can't be true between battles, whichever page it is typed on. Each gives a reason, or ""."""

from collections.abc import Iterable

from combat.rules.conditions import FATAL_EXHAUSTION
from combat.rules.ships import posts
from combat.rules.ships.design import Design
from combat.rules.state import Creature


def why_overcharged(design: Design, charges: int) -> str:
    if charges <= design.capacity:
        return ""
    return f"Her Core holds {design.capacity:,} charges at most. Put the rest in her reserve."


def why_not_alive(exhaustion: int) -> str:
    if exhaustion < FATAL_EXHAUSTION:
        return ""
    return "The sixth level of exhaustion kills. Mark them dead too, or give fewer levels."


def why_not_posted(officer: Creature, company: Iterable[Creature]) -> str:
    """A ship can have several Gunners, and one living officer at each other post."""
    if not officer.post or officer.dead:
        return ""
    title = officer.post.capitalize()
    if why := posts.why_unfit(officer, officer.post):
        return f"{officer.name} can’t be {title}. {why}"
    rivals = (c for c in company if c.post == officer.post and c.id != officer.id and not c.dead)
    if officer.post != "gunner" and (rival := next(rivals, None)):
        return f"{officer.name} and {rival.name} can’t both be {title}. Give one another post."
    return ""
