import pytest

from combat.rooms import commands
from tests.rooms.tables import sample_table


@pytest.fixture
def table(gm):
    return sample_table(gm)


@pytest.fixture
def faces(monkeypatch):
    """The server rolls what is put in this list, and after that the middle of each die."""
    loaded = []
    monkeypatch.setattr(commands, "roll", lambda sides: loaded.pop(0) if loaded else sides // 2)
    return loaded
