import os
import re

import psutil
import pytest

from combat import isolation
from combat.imports import files
from combat.isolation import isolated
from combat.rules.errors import Refusal, require


@pytest.fixture(autouse=True)
def _no_reader_is_left_running():
    def readers():
        return {c.pid for c in psutil.Process().children() if "spawn_main" in str(c.cmdline())}

    before = readers()
    yield
    assert readers() <= before


def test_the_work_is_done_in_another_process():
    assert isolated(os.getpid) != os.getpid()


def test_a_refusal_comes_back_in_its_own_words_and_a_fault_with_its_traceback():
    with pytest.raises(Refusal, match=r"^No thanks\.$"):
        isolated(require, False, "No thanks.")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        isolated(divmod, 1, 0)


def test_a_pattern_that_would_run_for_ever_is_stopped(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_CPU_SECONDS", 1)
    with pytest.raises(Refusal, match="limit of 1 seconds"):
        isolated(re.findall, "(a+)+$", "a" * 99 + "!")


def test_work_that_would_fill_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_MEMORY", 100 << 20)
    with pytest.raises(Refusal, match="100 MB of memory"):
        isolated(set, range(10_000_000))


def test_too_large_a_result_stays_out_of_the_server():
    with pytest.raises(Refusal, match="limit of 256 MB"):
        isolated(bytes, isolation.MOST_RESULT_BYTES)


def test_a_reader_that_crashes_is_a_refusal():
    with pytest.raises(Refusal, match="stopped before it finished"):
        isolated(os._exit, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_of_too_many_values_is_refused_unparsed(encoding, monkeypatch):
    monkeypatch.setattr(files, "json", None)
    with pytest.raises(Refusal, match="limit of 4,000,000 values"):
        files.parse(("[" + "[]," * 2_000_000 + "[]]").encode(encoding))
