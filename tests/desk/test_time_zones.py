from datetime import UTC, datetime

import pytest
from django.urls import reverse

from combat.desk.time_zones import COOKIE
from tests.cast import client_of

LATE = datetime(2026, 3, 1, 2, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day", "in_admin"),
    [
        ("America/Los_Angeles", "28 February 2026", "28 Feb 2026, 6:30 p.m."),
        ("Asia/Tokyo", "1 March 2026", "1 Mar 2026, 11:30 a.m."),
        ("../nowhere", "1 March 2026", "1 Mar 2026, 2:30 a.m."),
    ],
)
def test_dates_are_in_the_readers_time_zone(voyagers, zone, day, in_admin):
    voyagers.end()
    voyagers.campaign.battles.update(created=LATE, ended=LATE)
    client = client_of(voyagers.gm)
    client.cookies[COOKIE] = zone
    for address in (voyagers.campaign.get_absolute_url(), voyagers.summary):
        assert day in client.get(address).text
    assert in_admin in client.get(reverse("admin:rooms_battle_changelist")).text
