"""`SOAK=1000 uv run python -m pytest tests/autopilot/test_soak.py` plays more battles."""

import os

import pytest

from tests.autopilot.soak import Soak


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK", "24"))))
def test_a_battle_keeps_its_invariants(seed):
    assert Soak(seed).run().total() > 10
