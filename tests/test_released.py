"""What each release stored still opens, and plays on. Never make these files again.

The played data folder is from real play. The others hold the sample battle, stopped as Tamsin's
player is asked for the 3d10 of a hit on Grudge.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.urls import reverse

from combat.desk.archive.reading import restore
from combat.rooms import commands, steps
from combat.rooms.roster import read_roster
from combat.rooms.storage import journal
from combat.rules.ships.stability import Status, status_of
from combat.rules.sight import fact
from combat.rules.view import seen
from combat.shipyard import design_file, fleet
from tests.cast import client_of
from tests.launcher import Server
from tests.rooms.voyagers import set_up

RELEASES = sorted((Path(__file__).parent / "data/released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def play_on(campaign):
    """Gives Grudge's hull before and after the open question is answered with 4, 5 and 6."""
    battle, player = campaign.battles.get(), campaign.members.get(name="Olu")
    assert (campaign.characters.count(), campaign.monsters.get().sheet.name) == (5, "Void eel")
    page = client_of(player, SERVER_NAME="localhost").get(reverse("room", args=[battle.pk])).text
    assert "casts Haste" in page
    assert "Gloamray" not in page

    moment, roster = journal.load(battle.pk), read_roster(battle.pk)
    heron = moment.state.ships["heron"]
    assert status_of(heron, "wheel") is Status.DAMAGED
    assert {effect.charm.name for effect in heron.effects} == {"Haste", "Offensive manoeuvre"}
    assert fact(seen(moment.state, frozenset({"party"})), "grudge", "hp").value == 222

    reply = commands.Reply(moment.pending.question.id, faces=(4, 5, 6))
    draft = steps.decide(moment, roster, commands.Command("on", reply, roster.people[player.pk]))
    journal.append([journal.row(battle.pk, journal.packer(battle.pk), draft)])
    return [m.state.ships["grudge"].parts["hull"].hp for m in (moment, journal.load(battle.pk))]


def test_its_database(release, tmp_path):
    (folder := tmp_path / "data").mkdir()
    database = gzip.decompress((release / "spelljam.sqlite3.gz").read_bytes())
    (folder / "spelljam.sqlite3").write_bytes(database)
    with Server(folder) as server:
        code = "from tests.test_released import play_on; print(play_on(Campaign.objects.get()))"
        assert json.loads(server.run(code)) == [222, 207]


def test_its_campaign_archive(release, gm):
    with (release / "campaign.zip").open("rb") as file:
        assert play_on(restore(file, gm.user)) == [222, 207]


def test_its_design_file(release, gm):
    draft = design_file.keep(gm, design_file.read((release / "design.json").read_bytes()))
    ship = fleet.commission(draft)
    assert (ship.name, ship.design.hull.hp, len(ship.design.stations)) == ("Heron", 400, 9)
    client = client_of(gm)
    setup = reverse("new_battle", args=[gm.campaign.pk])
    assert set_up(client, f"{setup}?ship={ship.key}").status_code == 302
    assert journal.load(gm.campaign.battles.get().pk).state.ships[ship.key].design == draft.design


def test_a_data_folder_from_real_play(release, tmp_path):
    folder = tmp_path / "data"
    shutil.unpack_archive(release / "played-data-folder.zip", folder)
    with closing(sqlite3.connect(folder / "spelljam.sqlite3")) as database:
        counts = database.execute(
            "SELECT count(snapshot), sum(log != '[]') + (SELECT count(*) FROM rooms_remark) "
            "FROM rooms_step"
        ).fetchone()
    with Server(folder) as server:
        code = "from tests.opening import open_everything; print(open_everything())"
        assert server.run(code) == str(counts)
