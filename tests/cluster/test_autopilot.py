"""One room's autopilot, with the room open at two workers."""

import asyncio
import json
from collections import Counter

import pytest

from combat.rooms.autopilot import cockpit
from tests import remote
from tests.remote import Remote

SET_UP = """
from tests.cast import headers_of, make_gm
from tests.rooms.autopilots import pirates_turn

campaign = Campaign.objects.create(name="Wildspace")
table = pirates_turn(make_gm(campaign, f"gm{User.objects.count()}"))
table.other_gm = make_gm(table.campaign, f"gm{User.objects.count()}")
table.campaign.members.update(reactions="never")
seats = "gm", "other_gm", "gunner"
cookies = {s: dict(headers_of(getattr(table, s)))[b"cookie"].decode() for s in seats}
print(json.dumps({"battle": table.battle.pk, "cookies": cookies}))
"""
STEPS = """
steps = Step.objects.filter(battle=%d, version__gt=1)
print(json.dumps([[step.command_id, step.group, step.command] for step in steps]))
"""
TURN = "1 grudge"
AUTOMATIC = {"op": "set-automatic", "side": "pirates", "automatic": True}
HERONS_TURN = "<b>Heron</b>’s turn"  # in the log


class Scene:
    def __init__(self, http, table, workers):
        self.http, self.table, self.workers = http, table, workers

    def join(self, worker, seat):
        return Remote.join(self.http, self.workers[worker], self.table, seat)

    async def steps(self):
        return json.loads(
            await asyncio.to_thread(self.workers[0].run, STEPS % self.table["battle"])
        )

    async def played_once(self):
        """The turn's steps, which no worker has repeated and which one undo would take back."""
        steps = [step for step in await self.steps() if step[1].startswith("autopilot")]
        ops = Counter(command["op"] for _, _, command in steps)
        assert (ops["encourage"], ops["next-turn"]) == (1, 1)
        assert len({group for _, group, _ in steps}) == 1
        return steps


def workers_of(steps):
    """A step's id begins with its worker's."""
    return {command_id[:16] for command_id, _, _ in steps}


@pytest.fixture
def play(worker, second_worker):
    def play(scene):
        table = json.loads(worker.run(SET_UP))

        async def run():
            async with remote.session() as http:
                await scene(Scene(http, table, (worker, second_worker)))

        asyncio.run(run())
        assert "Traceback" not in worker.output + second_worker.output

    return play


def test_run_at_both_workers_at_once_plays_the_turn_once(play):
    async def scene(room):
        gms = await room.join(0, "gm"), await room.join(1, "other_gm")
        await asyncio.gather(*(gm.do("run-turn", plan=TURN) for gm in gms))
        for gm in gms:
            await gm.sees(HERONS_TURN)
        assert len(workers_of(await room.played_once())) == 1

    play(scene)


def test_an_automatic_turn_is_played_by_one_worker(play):
    async def scene(room):
        gm, _ = await room.join(0, "gm"), await room.join(1, "gunner")
        await gm.do(**AUTOMATIC)
        await gm.sees(HERONS_TURN)
        assert len(workers_of(await room.played_once())) == 1

    play(scene)


@pytest.mark.parametrize("start", [{"op": "run-turn", "plan": TURN}, AUTOMATIC])
def test_stop_at_the_other_worker_stops_the_turn_and_run_there_finishes_it(play, start):
    async def scene(room):
        gm = await room.join(0, "gm")
        other = await room.join(1, "other_gm")
        await gm.do(**start)
        await other.sees("<b>Stop</b>")
        await other.do("stop-turn", plan=TURN)
        await asyncio.sleep(cockpit.SILENT_SECONDS + 1)
        assert (await room.steps())[-1][2]["op"] == "pause"
        await other.do("run-turn", plan=TURN)
        await gm.sees(HERONS_TURN)
        await room.played_once()

    play(scene)


@pytest.mark.parametrize("start", [{"op": "run-turn", "plan": TURN}, AUTOMATIC])
def test_a_turn_is_finished_when_its_worker_is_killed(play, second_worker, start):
    async def scene(room):
        doomed = await room.join(1, "other_gm")
        await doomed.do(**start)
        await doomed.sees("<b>Stop</b>")
        doomed.html = ""
        await doomed.sees('id="line-')
        second_worker.kill()
        try:
            gm = await room.join(0, "gm")
            if start is not AUTOMATIC:  # what the GM had unticked has gone with the worker
                await gm.sees("Run Grudge’s turn")
                await gm.do("run-turn", plan=TURN)
            await gm.sees(HERONS_TURN)
            assert len(workers_of(await room.played_once())) == 2
        finally:
            second_worker.start()

    play(scene)
