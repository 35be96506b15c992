"""The standing cast. Each is a Member, and `tests.cast.client_of` signs one in."""

import pytest
from django.core.cache import cache

from combat.campaigns.models import Campaign
from combat.rooms.realtime import repeats
from tests.cast import make_gm, make_player
from tests.rooms.voyagers import Voyagers


@pytest.fixture(autouse=True)
def _forget_throttled_tries():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_double_clicks(monkeypatch):
    """A test sends its commands faster than a person can mean them."""
    monkeypatch.setattr(repeats, "SAME_PRESS_SECONDS", 0)


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="The Cinder Run")


@pytest.fixture
def gm(campaign):
    return make_gm(campaign, "Gwen")


@pytest.fixture
def officer(campaign):
    return make_player(campaign, "Olu", "Tamsin", "gunner")


@pytest.fixture
def opponent(campaign):
    """A player whose character a battle should put on the other side."""
    return make_player(campaign, "Oskar", "Morrow", "captain")


@pytest.fixture
def spectator(campaign):
    return campaign.members.create(name="Sam", role="spectator")


@pytest.fixture
def removed(campaign):
    return campaign.members.create(name="Rex", removed=True)


@pytest.fixture
def other_gm(db):
    return make_gm(Campaign.objects.create(name="Another Table"), "Otto")


@pytest.fixture
def stranger(db):
    return None


@pytest.fixture
def voyagers(gm):
    """The sample campaign with its battle open, and ways to end it, sail on and fight again."""
    return Voyagers(gm.user)
