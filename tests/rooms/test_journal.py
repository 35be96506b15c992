import pytest
from django.db import IntegrityError, transaction
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.rooms import steps
from combat.rooms.commands import Command
from combat.rooms.realtime import live
from combat.rooms.storage import journal, news
from combat.rules.actions import parse
from combat.rules.errors import Refusal
from combat.rules.sheets import Sheet


def push(table, op, **fields):
    return live.push(table.battle, parse({"op": op, **fields}))


def test_a_battle_loads_as_it_was_stored(table):
    assert journal.load(table.battle.pk).state == sample_battle()
    push(table, "roll-initiative")
    stored = push(table, "remove", targets=["grudge"])
    assert stored.state.departed_creatures
    assert journal.load(table.battle.pk) == stored


def test_designs_and_sheets_are_stored_once(table):
    state = sample_battle()
    distinct = len(state.ships) + len({creature.sheet for creature in state.creatures.values()})
    eel, place = CREATURES["void-eel"], {"ship": "", "deck": 0, "x": 400, "y": 400}
    for _ in range(2):
        push(table, "add-creature", sheet=eel, side="pirates", to=place, count=3)
    push(table, "remove", targets=["grudge"])
    assert table.battle.copies.count() == distinct + 1
    assert eel.name not in str(table.battle.steps.get(version=2).command)
    assert all(len(step.snapshot) < 3_000 for step in table.battle.steps.all())


def test_the_log_is_kept_for_good_and_the_last_200_snapshots(table):
    moment, roster, packer, _ = news.opening(table.battle.pk)
    for number in range(2, 301):
        action = parse({"op": "set-number", "target": "heron", "number": "fish", "value": number})
        draft = steps.decide(moment, roster, Command(f"c{number}", action))
        journal.append([journal.row(table.battle.pk, packer, draft)])
        moment = draft.moment
    stored = table.battle.steps
    assert stored.exclude(log=[]).count() == 299
    assert [step.version for step in stored.exclude(snapshot=None)] == list(range(100, 301))
    assert journal.rewind(table.battle.pk, "c101", 300).moment.state.ships["heron"].fish == 100
    with pytest.raises(Refusal, match="only 200 steps"):
        journal.rewind(table.battle.pk, "c100", 300)


@pytest.mark.parametrize("second", [{"command_id": "other"}, {"version": 3}])
def test_a_version_and_a_command_id_are_each_used_once(table, second):
    moment, roster, packer, _ = news.opening(table.battle.pk)
    draft = steps.decide(moment, roster, Command("first", parse({"op": "roll-initiative"})))
    journal.append([journal.row(table.battle.pk, packer, draft)])
    later = replace(draft.moment, version=second.get("version", 2))
    rival = replace(draft, command_id=second.get("command_id", "first"), moment=later)
    with pytest.raises(IntegrityError), transaction.atomic():
        journal.append([journal.row(table.battle.pk, packer, rival)])


def test_a_step_keeps_the_dice_that_it_rolled(table, faces):
    faces += [19, 3]
    push(table, "roll-initiative")
    assert table.battle.steps.last().dice == [19, 3]


def test_a_snapshot_in_another_format_is_refused(table):
    table.battle.steps.update(snapshot=b"\x63later")
    with pytest.raises(Refusal, match="newer Spelljam"):
        journal.load(table.battle.pk)


def test_nothing_is_stored_that_could_not_be_read_back(table):
    with pytest.raises(Refusal, match="past a limit"):
        push(table, "update-sheet", target="tamsin", sheet=Sheet("Tamsin", hp=10**6))
    assert journal.load(table.battle.pk).version == 1
