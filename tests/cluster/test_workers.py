"""One room across two workers."""

import asyncio

import pytest

from tests import remote
from tests.remote import Remote
from tests.rooms.tables import clear_for_action

BEFORE_A_HEARTBEAT = 2  # seconds


@pytest.fixture
def across(worker, second_worker):
    """Plays a scene with the GM at one worker and the Gunner at the other."""

    def play(scene):
        [table] = remote.open_tables(worker)

        async def run():
            async with remote.session() as http:
                gm = await Remote.join(http, worker, table, "gm")
                gunner = await Remote.join(http, second_worker, table, "gunner")
                await gm.sees("2 at the table")
                await scene(gm, gunner, lambda at, seat: Remote.join(http, at, table, seat))

        asyncio.run(run())

    return play


def set_fish(gm, value):
    return gm.do("set-number", target="heron", number="fish", value=value)


def test_steps_chat_and_undo_cross_between_workers(across):
    async def scene(gm, gunner, _):
        await clear_for_action(gm)
        await gunner.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")
        await gm.sees('id="line-shot"', BEFORE_A_HEARTBEAT)
        await gunner.do("say", text="/w gm Did that hit?")
        await gm.sees("Did that hit?", BEFORE_A_HEARTBEAT)
        await gm.do("undo", step="shot")
        await gunner.sees('id="line-shot" class="is-undone"', BEFORE_A_HEARTBEAT)

    across(scene)


def test_commands_at_both_workers_at_once_are_all_kept(across, second_worker):
    async def scene(gm, gunner, join):
        other = await join(second_worker, "gm")
        await asyncio.gather(*(set_fish((gm, other)[n % 2], 100 + n) for n in range(40)))
        for number in range(100, 140):
            await gunner.sees(f"Fish to {number}")
            assert gunner.html.count(f"Fish to {number}") == 1

    across(scene)


def test_a_removal_at_one_worker_closes_the_socket_at_another(across, worker):
    async def scene(gm, gunner, _):
        worker.run("Member.objects.filter(name='Gil').last().delete()")
        await asyncio.wait_for(gunner.reader, BEFORE_A_HEARTBEAT)
        assert gunner.socket.close_code == 4003

    across(scene)


def test_all_converge_when_redis_restarts(across, redis):
    async def scene(gm, gunner, _):
        redis.kill()
        await set_fish(gm, 41)
        await gunner.sees("Fish to 41")  # by the heartbeat alone
        redis.start()
        await asyncio.sleep(3)
        for value in range(42, 46):
            await set_fish(gm, value)
            await gunner.sees(f"Fish to {value}", BEFORE_A_HEARTBEAT)

    across(scene)


def test_the_battle_goes_on_when_a_worker_is_killed(across, worker, second_worker):
    async def scene(gm, gunner, join):
        await clear_for_action(gm)
        await gunner.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")
        second_worker.kill()
        try:
            await gm.sees('id="line-shot"')
            await set_fish(gm, 51)
            gunner = await join(worker, "gunner")
            await gunner.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")
            await set_fish(gm, 52)
            await gunner.sees("Fish to 52")
            assert gm.html.count('id="line-shot"') == 1
        finally:
            second_worker.start()

    across(scene)
