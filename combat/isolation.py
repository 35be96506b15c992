"""Reads a user's file in a process of its own, under a cap on memory and time.

One interpreter serves every room, and a parser written in C holds it for as long as it runs.
"""

import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import ParamSpec, TypeVar

import psutil

from combat.rules.errors import Refusal, require

P = ParamSpec("P")
T = TypeVar("T")

MOST_MEMORY = 1024 * 1024 * 1024
MOST_CPU_SECONDS = 30
MOST_SECONDS = 300  # by the clock, which runs on while a busy machine does other things
MOST_RESULT_BYTES = 256 * 1024 * 1024
CHECK_SECONDS = 0.02
AT_ONCE = threading.BoundedSemaphore(2)
STOPPED = "Reading that file was stopped before it finished. Try again, or try a smaller one."


def isolated(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """What a module-level function returns, or its Refusal. Past a cap, it is refused."""
    with AT_ONCE:
        ours, theirs = socket.socketpair()
        # A forked child would inherit the server's threads, sockets and database connections.
        child = multiprocessing.get_context("spawn").Process(
            target=_work, args=(theirs,), daemon=True
        )
        with ours, ours.makefile("rb") as answer:
            with theirs:
                child.start()
            try:
                ours.sendall(pickle.dumps((function, args, kwargs)))
                _watch(psutil.Process(child.pid), ours)
                outcome: T | Exception = pickle.load(answer)  # by frames, so other threads run
                child.join(timeout=1)
            except (EOFError, ConnectionError, pickle.UnpicklingError, psutil.NoSuchProcess):
                raise Refusal(STOPPED) from None
            finally:
                child.kill()
                child.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _watch(child: psutil.Process, answer: socket.socket) -> None:
    """From outside, because macOS ignores a process's own limit on memory and Windows has none."""
    memory = f"That file takes more than the limit of {MOST_MEMORY >> 20:,} MB of memory to read."
    time = f"That file takes more than the limit of {MOST_CPU_SECONDS} seconds to read."
    while not wait([answer], CHECK_SECONDS):
        with suppress(psutil.NoSuchProcess):  # it has just ended, and the socket will say how
            require(child.memory_info().rss <= MOST_MEMORY, memory)
            require(child.cpu_times().user <= MOST_CPU_SECONDS, time)


def _work(parent: socket.socket) -> None:
    # This ends it even in the midst of C code, and even if the server has been killed.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True, file=nowhere)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to deal with
    if sys.platform != "win32":
        os.nice(5)
    gc.set_threshold(100_000)  # parsing makes many objects, and few cycles
    with parent, parent.makefile("rb") as job:
        try:
            function, args, kwargs = pickle.load(job)
            answer = pickle.dumps(function(*args, **kwargs))
            too_much = f"That file comes to more than the limit of {MOST_RESULT_BYTES >> 20} MB."
            require(len(answer) <= MOST_RESULT_BYTES, too_much)
        except Refusal as refusal:
            answer = pickle.dumps(Refusal(str(refusal)[:2000]))
        except Exception:
            answer = pickle.dumps(RuntimeError(traceback.format_exc()[-10_000:]))
        parent.sendall(answer)
