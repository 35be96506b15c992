"""Plays a forecast's trials in other processes, which give way to anything else that is running."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator

from combat.autopilot import standing
from combat.autopilot.trial import Result, Trial
from combat.rules.errors import require
from combat.rules.state import Battle

PATIENCE_SECONDS = 0.5
_battle: Battle  # a worker's own copy


def check(state: Battle) -> None:
    require(not standing.is_decided(state), "A forecast needs two sides that can still fight.")


def trials(
    state: Battle, runs: int, seed: int, spare: int = 0
) -> Generator[Result | None, None, None]:
    """Each result in order, with None whenever one is slow to come. Closing it stops the work.

    Every trial has its own seed, so the results don't depend on how many processes play them.
    `spare` is how many cores to leave alone.
    """
    count = max(1, min(runs, (os.cpu_count() or 1) - spare, 8))
    others = set(multiprocessing.active_children())
    # A forked child would inherit the server's threads, sockets and database connections.
    with multiprocessing.get_context("spawn").Pool(count, _settle_in, (state,)) as pool:
        players = set(multiprocessing.active_children()) - others
        results = pool.imap(_play, (f"{seed} {number}" for number in range(runs)))
        while True:
            try:
                yield results.next(PATIENCE_SECONDS)
            except multiprocessing.TimeoutError:
                if not all(player.is_alive() for player in players):  # its trial would never come
                    raise ChildProcessError("A forecast's process has died.") from None
                yield None
            except StopIteration:
                return


def _settle_in(state: Battle) -> None:
    global _battle
    _battle = state
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to deal with
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed can't stop its pool, and one trial may take a long time."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(seed: str) -> Result:
    return Trial(_battle, seed).fight()
