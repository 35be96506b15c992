"""One turn, step by step. Each step is chosen only once the one before it has been played."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from combat.autopilot import course, gunner, hands, officers, skirmish, spelljammer
from combat.autopilot.watch import Step, Steps, Watch
from combat.rules import engine, turns
from combat.rules.actions.base import Action, Deed
from combat.rules.actions.spelljammer import Sail
from combat.rules.errors import Refusal
from combat.rules.questions import Sender, Table
from combat.rules.state import Battle

Duty = Callable[[Watch], Steps]
# The GM's changes to a draft, by duty: another action, or None to leave it out.
Amendments = Mapping[str, Action | None]

ON_FOOT: tuple[Duty, ...] = (hands.get_up, hands.tend_fallen, skirmish.fight)
WITH_A_SHIP: tuple[Duty, ...] = (
    hands.get_up,
    hands.man_posts,
    hands.muster_gunners,
    hands.tend_fallen,
    officers.captain,
    spelljammer.mind_helm,
    officers.mechanic,
    course.steer,
    spelljammer.manoeuvre,
    spelljammer.free_the_guns,
    officers.navigator,
    gunner.gunners,
    skirmish.fight,
)


def sender(state: Battle, table: Table) -> Sender:
    """The autopilot, running all whose turn it is but those that a player is seated at."""
    company = turns.company(state, state.turn)
    return Sender(seats=frozenset(c.id for c in company if c.id not in table.seats), automatic=True)


def steps(
    look: Callable[[], Battle], crew: frozenset[str], amendments: Amendments | None = None
) -> Steps:
    """All that these creatures do this turn. `look` gives their side's view as it then is."""
    if not _is_seen_to_act(look(), crew):
        return
    amendments = amendments or {}
    watch = Watch(look, crew, {duty for duty, action in amendments.items() if action is None})
    if watch.has_ship and watch.ship.fate == "surrenders":
        return
    for duty in WITH_A_SHIP if watch.has_ship else ON_FOOT:
        with suppress(Refusal):  # what it was thinking about has been taken out of the battle
            for step in duty(watch):
                if step.duty in watch.passed_over:
                    continue
                edited = amendments.get(step.duty)
                if not (isinstance(edited, Deed) and edited.actor in crew and watch.allows(edited)):
                    yield step
                    continue
                yield Step(step.duty, edited)
                if isinstance(edited, Sail):  # it stands for the whole move, not one leg
                    watch.passed_over.add(step.duty)


def following(
    look: Callable[[], Battle],
    crew: frozenset[str],
    drafted: list[Step],
    amendments: Amendments,
    partial: bool = False,
) -> Steps:
    """A draft's steps while they are legal. If one isn't, or they are `partial`, a fresh plan."""
    for step in drafted:
        if engine.why_not(look(), step.action):
            partial = True
            break
        yield step
        amendments = after(step, amendments)
    if partial:
        yield from steps(look, crew, amendments)


def after(step: Step, amendments: Amendments) -> Amendments:
    """The changes that remain once a step is played. An edited course is sailed only once."""
    sailed = isinstance(amendments.get(step.duty), Sail)
    return {**amendments, step.duty: None} if sailed else amendments


def _is_seen_to_act(view: Battle, crew: frozenset[str]) -> bool:
    """A side may have lost sight of its own turn: its leader lies dead where it can't look."""
    return any(view.turn_of(view.creatures[key]) == view.turn for key in crew & {*view.creatures})
