import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from combat.shipyard import editing
from tests.launcher import Server

RELEASED = Path(__file__).parents[1] / "data/released/1.0.0/spelljam.sqlite3.gz"


def hull_hp_after_each_step(campaign):
    draft, member = campaign.designs.get(pk=1), campaign.members.get(name="Olu")
    for back in (False, False, True, True, True, True, True):
        editing.step(draft, member, back)
        yield draft.design.hull.hp


def test_undo_history_and_requests_from_the_first_release_still_work(tmp_path):
    """Her hull HP was 1, 2, 400, 4 and 5 in turn, and the last two edits were undone."""
    (folder := tmp_path / "data").mkdir()
    (folder / "spelljam.sqlite3").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(folder / "spelljam.sqlite3")) as database, database:
        database.execute("UPDATE shipyard_shipdesign SET revision = 7, asked_by = 'Olu'")
        database.executemany(
            "INSERT INTO shipyard_snapshot (of_id, revision, design, undone) SELECT id, ?,"
            " json_set(design, '$.hull.hp', ?), ? FROM shipyard_shipdesign WHERE id = 1",
            [(1, 1, False), (2, 2, False), (5, 5, True), (6, 4, True)],
        )
    code = f"import {__name__} as t; print([*t.hull_hp_after_each_step(Campaign.objects.get())])"
    with Server(folder) as server:
        assert json.loads(server.run(code)) == [4, 5, 4, 400, 2, 1, 1]
        assert server.run("print(ShipDesign.objects.get(pk=1).asker)") == "Olu"
