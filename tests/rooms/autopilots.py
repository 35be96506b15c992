"""A live room's autopilot, with no pauses between its steps."""

import asyncio

from combat.content.sample import sample_battle
from combat.rooms.autopilot import cockpit, flight
from tests.autopilot.scenes import started
from tests.rooms.sockets import room_of
from tests.rooms.tables import sample_table

PARTY = {"gunner": "tamsin", "pilot": "sefa", "captain": "isolde", "a": "quill", "b": "brannock"}


def no_pauses(monkeypatch):
    monkeypatch.setattr(cockpit, "LULL_SECONDS", 0.001)
    monkeypatch.setattr(cockpit, "GRACE_SECONDS", 0)
    monkeypatch.setattr(flight, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(flight, "CREW_PAUSE_SECONDS", 0)


def pirates_turn(gm):
    """The pirates' turn, with all five officers seated. Nobody is asked about reactions."""
    table = sample_table(gm, started(sample_battle(), "grudge"), PARTY)
    table.campaign.members.update(reactions="never")
    return table


async def until(battle, test):
    async with asyncio.timeout(30):
        while not test(room_of(battle).moment):
            await asyncio.sleep(0.01)
    return room_of(battle).moment


async def at_rest(battle):
    """Once the autopilot has had every chance to do something."""
    async with asyncio.timeout(30):
        while not cockpit.cockpit_of(room_of(battle)).is_idle:
            await asyncio.sleep(0.01)
    return room_of(battle).moment
