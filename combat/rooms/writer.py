"""The one thread that stores steps. It keeps its connection, and commits waiting steps together."""

import asyncio
import queue
import threading
from typing import NamedTuple

from django.db import IntegrityError, connection

from combat.rooms import journal

MOST_AT_ONCE = 64


class Job(NamedTuple):
    row: journal.Row
    done: asyncio.Future[None]


class Writer:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._work, name="journal", daemon=True).start()

    def store(self, row: journal.Row) -> asyncio.Future[None]:
        """Finishes once the step is on disk."""
        job = Job(row, self._loop.create_future())
        self._jobs.put(job)
        return job.done

    def stop(self) -> None:
        """Only when nothing is waiting."""
        self._jobs.put(None)

    def _work(self) -> None:
        while first := self._jobs.get():
            waiting = min(self._jobs.qsize(), MOST_AT_ONCE)
            jobs = [first, *filter(None, (self._jobs.get() for _ in range(waiting)))]
            errors = [_attempt(jobs)] * len(jobs)
            if errors[0] and len(jobs) > 1:  # one bad step mustn't fail the others
                errors = [_attempt([job]) for job in jobs]
            self._loop.call_soon_threadsafe(_finish, jobs, errors)
        connection.close()


def _attempt(jobs: list[Job]) -> Exception | None:
    try:
        journal.append([job.row for job in jobs])
    except IntegrityError as error:
        return error
    except Exception as error:
        connection.close()  # it may be broken, as after the database restarts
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
