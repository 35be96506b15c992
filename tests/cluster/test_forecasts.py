"""Forecasts, asked for and watched at two workers."""

import os
import re
import secrets
import signal
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from django.conf import settings

from tests import remote

TOKEN = "a" * 32


class Watcher:
    """A GM's page, whose requests may reach either worker."""

    def __init__(self, server, table, runs):
        self.cookie = f"{table['cookies']['gm']}; {settings.CSRF_COOKIE_NAME}={TOKEN}"
        path = f"/campaigns/{table['campaign']}/forecasts/battle/{table['battle']}/"
        self.path = self._post(server, path, runs=runs, seed=7).url.removeprefix(server.url)

    def _post(self, server, path, **fields):
        body = urlencode({"csrfmiddlewaretoken": TOKEN, **fields}).encode()
        headers = {"Cookie": self.cookie, "Idempotency-Key": secrets.token_hex(8)}
        return urlopen(Request(server.url + path, body, headers), timeout=60)

    def poll(self, server, **fields):
        with self._post(server, self.path + "progress/", **fields) as response:
            self.html = response.read().decode()
        return re.search(r'data-stage="(\w+)"', self.html)[1]

    def follow(self, server, until):
        wait_for(lambda: self.poll(server) == until)
        return self.html.partition("</form>")[2]


def wait_for(test):
    deadline = time.monotonic() + 300  # trials give way to all else on a busy machine
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


def players(server):
    """The ids of the processes in which a worker is playing trials."""
    parent = f"PPid:\t{server.process.pid}\n"
    children = (each.parent for each in Path("/proc").glob("[0-9]*/status") if parent in read(each))
    return [int(child.name) for child in children if is_playing(child.name)]


def is_playing(pid):
    return "spawn_main" in read(Path(f"/proc/{pid}/cmdline"))


def read(path):
    try:
        return path.read_text(errors="replace")
    except (FileNotFoundError, ProcessLookupError):
        return ""


@pytest.fixture
def ask(worker, second_worker):
    if not Path("/proc/self/status").exists():
        pytest.skip("It finds processes through /proc.")
    return lambda runs: Watcher(worker, remote.open_tables(worker)[0], runs)


def test_one_runs_at_a_time_and_either_worker_can_cancel_it(ask, worker, second_worker):
    first, second = ask(2000), ask(1)
    assert (first.poll(worker), second.poll(second_worker)) == ("running", "waiting")
    wait_for(lambda: players(worker))
    assert first.poll(second_worker) == "running"
    assert not players(second_worker)
    assert first.poll(second_worker, cancel=1) == "stopped"
    wait_for(lambda: not players(worker))
    assert "Chance of winning" in second.follow(second_worker, "done")


def test_the_other_worker_gives_the_same_result_when_one_is_killed(ask, worker, second_worker):
    expected, forecast = ask(3).follow(worker, "done"), ask(3)
    assert forecast.poll(second_worker) == "running"
    orphans = wait_for(lambda: players(second_worker))
    second_worker.kill()
    try:
        wait_for(lambda: not any(map(is_playing, orphans)))
        assert forecast.follow(worker, "done") == expected
    finally:
        second_worker.start()


def test_it_fails_and_frees_the_queue_when_its_own_process_is_killed(ask, worker, second_worker):
    forecast = ask(2000)
    wait_for(lambda: forecast.poll(worker) and "Chance of winning" in forecast.html)
    os.kill(players(worker)[0], signal.SIGKILL)
    forecast.follow(second_worker, "failed")
    assert "Chance of winning" in ask(1).follow(second_worker, "done")
