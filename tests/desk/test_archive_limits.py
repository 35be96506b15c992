"""An archive can't take the server's memory, or keep its rooms waiting."""

import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from combat.campaigns.access import campaigns_run_by
from combat.campaigns.models import Campaign, Member
from combat.desk.archive import reading
from combat.desk.archive.checking import checked
from combat.desk.archive.writing import export
from combat.rules.errors import Refusal
from tests.desk.test_archive import contents, edited, upload, zipped


@pytest.fixture
def archive(voyagers):
    return export(voyagers.campaign).read()


def with_empty_lists(archive, count):
    marked = edited(archive, lambda m: m["steps"][0].update(command={"x": "HERE"}))
    text = contents(marked)["campaign.json"].replace(b'"HERE"', b"[" + b"[]," * count + b"[]]")
    return zipped({"campaign.json": text})


def crowd(manifest):
    creatures = manifest["steps"][-1]["snapshot"]["data"]["state"]["creatures"]
    creatures |= {f"c{n}": creatures["tamsin"] for n in range(601)}


def overbuild(manifest):
    design = next(c["data"]["data"] for c in manifest["copies"] if "hull" in c["data"]["data"])
    design["deckhands"] = 5000


def test_a_small_archive_of_a_vast_list_is_refused(archive, gm):
    bomb = with_empty_lists(archive, 20_000_000)
    assert len(bomb) < 100_000
    assert "limit of 8,000,000 values" in upload(gm, bomb).text


def test_each_limit_is_named(archive):
    for bad, cause in [
        (with_empty_lists(archive, 400_000), "one of its steps is larger"),
        (zipped(contents(archive) | {str(n): "" for n in range(10_000)}), "10,000 files"),
        (edited(archive, lambda m: m.update(members=m["members"] * 2001)), "2,000 members"),
        (edited(archive, crowd), "600 creatures"),
        (edited(archive, overbuild), "500 deckhands"),
    ]:
        with pytest.raises(Refusal, match=cause):
            checked(bad, limited=True)


def test_a_campaign_is_stored_in_batches_and_seen_only_when_whole(archive, other_gm, monkeypatch):
    def lengthen(manifest):
        line = {"ship": manifest["ships"][0]["id"], "day": 1, "text": "Calm."}
        manifest["log"] = [line | {"id": n} for n in range(500)]

    create, seen = reading._create, []

    def watched(table, rows, ids):
        seen.append((len(rows), campaigns_run_by(other_gm.user).count()))
        return create(table, rows, ids)

    monkeypatch.setattr(reading, "_create", watched)
    arrived = reading.restore(io.BytesIO(edited(archive, lengthen)), other_gm.user, limited=False)
    assert (max(size for size, _ in seen), {run for _, run in seen}) == (reading.BATCH, {1})
    assert arrived.members.get(is_creator=True).user == other_gm.user


def test_the_next_import_clears_up_after_one_that_was_stopped(archive, gm):
    Member.objects.update(joined=timezone.now() - timedelta(days=9))
    before = set(Campaign.objects.values_list("name", flat=True))
    for name, hours in ("Stopped", 2), ("Arriving", 0):
        joined = timezone.now() - timedelta(hours=hours)
        Campaign.objects.create(name=name).members.create(role="gm", is_creator=True, joined=joined)
    reading.restore(io.BytesIO(archive), gm.user, "New", limited=False)
    assert set(Campaign.objects.values_list("name", flat=True)) == before | {"Arriving", "New"}


@pytest.mark.django_db(transaction=True)
def test_an_export_takes_no_write_lock(voyagers):
    with CaptureQueriesContext(connection) as queries:
        rows, _ = checked(export(voyagers.campaign).read(), limited=True)
    assert len(rows["characters"]) == 5
    assert queries[0]["sql"].startswith("BEGIN")
    assert not any("IMMEDIATE" in query["sql"] for query in queries)
