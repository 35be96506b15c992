"""Every command against every kind of person. A new command must be listed here."""

import pytest

from combat.rooms.messages import MESSAGES
from combat.rooms.realtime.consumer import COMMANDS
from tests.rooms.made_up import least, shape_of
from tests.rooms.sockets import Page, db, join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action

ROLES = "gm", "gunner", "opponent", "spectator"
# Each is sent for the Gunner's character, wherever it names an actor.
WHO_MAY = {
    ("gm",): """
        add-body add-creature add-effect add-ship change-side duplicate end-effect inflict
        next-turn overrule put remove roll-initiative set-automatic set-fate set-initiative
        set-number set-options set-temperament show swing-door update-sheet
        amend-step autopilot-settings edit-step run-turn stop-turn
        add load-weapons move-up quick rename
    """,
    ("gm", "gunner"): """
        add-bonus barrel-roll dash defensive disengage dodge dogfight door draw-on-self
        drop-concentration drop-prone empower encourage end-turn escape fire fortify full-defence
        full-offence grapple hail haste helm-spell help heroism hold-course invisibility jam
        lens-spell let-go link-spokes load-aim longstrider misty-step offensive overload patch
        protection-from-energy ram refuel restore-link resume-turn
        sail save-power scan shield-of-faith shove
        stabilise stand stop-jamming take-post target-lock taunt thrust to-your-stations use walk
        answer cancel undo plot save-button
    """,
    ("gm", "gunner", "opponent"): """
        doorway piece-menu ping ruler prefer
    """,
    ROLES: """
        focus hello next-target pick roll-call say
    """,
}
ALLOWED = {op: roles for roles, ops in WHO_MAY.items() for op in ops.split()}
NOT_ALLOWED = "isn’t yours", "Spectators only watch", "Only the GM", "You can undo only"


def test_every_command_is_listed():
    assert set(ALLOWED) == {*COMMANDS, *MESSAGES}
    assert not COMMANDS.keys() & MESSAGES.keys()


async def fields_for(op, table, gm, gunner):
    """An answer, a cancel and an undo each need something of the Gunner's to act on."""
    if op == "plot":
        return {"pieces": ["tamsin"], "to": {"x": 0, "y": 0}}
    if op == "undo":
        await gunner.do("drop-prone", cid="theirs", actor="tamsin")
        return {"step": "theirs"}
    if op in ("answer", "cancel"):
        await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
        return {"question": room_of(table.battle).moment.pending.question.id}
    fields = least(shape_of(op))
    return fields | {"actor": "tamsin"} if "actor" in fields else fields


@pytest.mark.parametrize("role", ROLES)
@live
async def test_members(table, settings, role):
    settings.COMMANDS_A_SECOND, table.gunner.own_dice = 100_000, True
    await db(table.gunner.save)
    page, gm, gunner = await join(table.battle, getattr(table, role), table.gm, table.gunner)
    await clear_for_action(gm)
    room = room_of(table.battle)
    for op, roles in ALLOWED.items():
        await gm.do("set-number", cid=f"before-{op}", target="heron", number="fish", value=1)
        fields = await fields_for(op, table, gm, gunner)
        before = room.moment
        refusal = (await page.send(op, **fields)).refusal or ""
        assert any(words in refusal for words in NOT_ALLOWED) == (role not in roles), (op, refusal)
        assert role in roles or room.moment is before, op
        await gm.send("undo", step=f"before-{op}", through=room.moment.latest.step)
    assert (await moment_of(table.battle)).state.turn == "heron"


@live
async def test_outsiders_get_no_socket(table, removed, other_gm):
    for outsider in removed, other_gm, None:
        assert not (await Page.knock(table.battle, outsider)).accepted
    assert not (await Page.knock(table.battle, table.gunner, table.opponent.pk)).accepted
