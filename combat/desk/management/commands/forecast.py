import secrets
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.models import Q
from tqdm import tqdm

from combat.autopilot import workers
from combat.autopilot.forecast import CONFIDENCE, USUAL_RUNS, WHAT_COUNTS, Outlook, Share, outlook
from combat.content.sample import sample_battle
from combat.rooms.models import Battle
from combat.rooms.storage import journal
from combat.rules.errors import Refusal
from combat.rules.state import Battle as State

MOST_RUNS = 100_000


class Command(BaseCommand):
    help = "Plays a battle many times with the autopilot on every side, and prints the odds."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "battle", nargs="?", help="a stored battle's name or number (default: the sample)"
        )
        parser.add_argument("--runs", type=int, default=USUAL_RUNS, help="default: %(default)s")
        parser.add_argument("--seed", type=int, help="repeats an earlier forecast exactly")

    def handle(self, *args: Any, battle: str | None, runs: int, seed: int | None, **_: Any) -> str:
        if not 1 <= runs <= MOST_RUNS:
            raise CommandError(f"--runs must be from 1 to {MOST_RUNS:,}.")
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        try:
            state = sample_battle() if battle is None else stored(battle)
            workers.check(state)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        with closing(workers.trials(state, runs, seed)) as trials:
            bar = tqdm(
                filter(None, trials), total=runs, unit=" fights", leave=False, mininterval=0.5
            )
            results = list(bar)
        return "\n".join(report(outlook(state, results), seed))


def stored(name: str) -> State:
    """A battle as it now stands."""
    match = Q(pk=name) if name.isdecimal() and len(name) < 10 else Q(name__iexact=name)
    migrated = Battle._meta.db_table in connection.introspection.table_names()
    found = list(Battle.objects.filter(match)) if migrated else []
    if not found:
        raise Refusal(f"No stored battle has the name or number “{name}”.")
    if len(found) > 1:
        numbers = ", ".join(f"{battle.pk} ({battle.campaign})" for battle in found)
        raise Refusal(f"Several battles match “{name}”. Give one of their numbers: {numbers}.")
    return journal.load(found[0].pk).state


def report(found: Outlook, seed: int) -> Iterator[str]:
    def odds(share: Share) -> str:
        return f"{share.chance:>4.0%}  ({share.low:.0%} to {share.high:.0%})".ljust(20)

    width = max(len("Draws"), *(len(side.name) for side in found.sides))
    yield f"{found.runs} run{'s' * (found.runs > 1)}, seed {seed}."
    yield f"Chances of winning, with {CONFIDENCE:.0%} intervals:\n"
    for side in found.sides:
        yield (
            f"{side.name:<{width}}  {odds(side.wins)}  hull damage {side.damage:,.0f}, "
            f"deaths {side.deaths:.1f}, officers down {side.officers_down:.1f}"
        )
    yield f"{'Draws':<{width}}  {odds(found.draws)}".rstrip()
    short, mean, long = found.rounds
    yield f"\nRounds: {mean:.1f} on average; four fights in five last {short} to {long}."
    for hull in found.hulls:
        track = " ".join(f"{hp:.0f}" for _, hp, _ in hull.by_round)
        yield f"{hull.name}'s mean hull by round: {track}"
    yield f"\n{WHAT_COUNTS}"
