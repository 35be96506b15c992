"""The rooms' way to the database: two threads, each of which keeps its connection.

One stores steps, and commits those that are waiting together. The other does all else.
"""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError, connection

from combat.rooms.storage import journal

MOST_AT_ONCE = 64
T = TypeVar("T")


class Job(NamedTuple):
    row: journal.Row
    done: asyncio.Future[None]


class Database:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._work, name="journal", daemon=True).start()
        self._errands = ThreadPoolExecutor(1, "rooms")

    def ask(self, errand: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        return self._loop.run_in_executor(self._errands, _run, errand, arguments)

    def store(self, row: journal.Row) -> asyncio.Future[None]:
        """Finishes once the step is on disk."""
        job = Job(row, self._loop.create_future())
        self._jobs.put(job)
        return job.done

    def stop(self) -> None:
        self._jobs.put(None)
        self._errands.submit(lambda: connection.close())  # looked up there, so it is that thread's
        self._errands.shutdown(wait=False)

    def _work(self) -> None:
        while job := self._jobs.get():
            jobs = [job]
            while len(jobs) < MOST_AT_ONCE and not self._jobs.empty():
                if not (job := self._jobs.get()):
                    self._jobs.put(None)  # to stop after these
                    break
                jobs.append(job)
            errors = [_attempt(jobs)] * len(jobs)
            if errors[0] and len(jobs) > 1:  # one bad step mustn't fail the others
                errors = [_attempt([job]) for job in jobs]
            self._loop.call_soon_threadsafe(_finish, jobs, errors)
        connection.close()


def _run(errand: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    try:
        return errand(*arguments)
    except (InterfaceError, OperationalError):
        connection.close()  # it may be broken, as after the database restarts
        raise


def _attempt(jobs: list[Job]) -> Exception | None:
    try:
        journal.append([job.row for job in jobs])
    except IntegrityError as error:
        return error
    except Exception as error:
        connection.close()
        return error
    return None


def _finish(jobs: list[Job], errors: list[Exception | None]) -> None:
    for job, error in zip(jobs, errors, strict=True):
        if job.done.cancelled():
            continue
        if error:
            job.done.set_exception(error)
        else:
            job.done.set_result(None)
