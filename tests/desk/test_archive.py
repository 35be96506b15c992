import io
import json
import operator
import random
import zipfile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from combat.campaigns import pictures
from combat.campaigns.models import Campaign, Picture
from combat.desk.archive import reading, unzipping
from combat.desk.archive.reading import restore
from combat.desk.archive.tables import LEFT_OUT, TABLES
from combat.desk.archive.writing import export
from combat.rooms import commands, steps
from combat.rooms.realtime import live
from combat.rooms.roster import read_roster
from combat.rooms.storage import journal
from combat.rooms.storage.records import Speech
from combat.rules.actions import ACTIONS
from combat.rules.errors import Refusal
from combat.rules.sheets import Sheet
from tests.campaigns.test_pictures import png
from tests.cast import client_of


@pytest.fixture
def storied(voyagers):
    """One battle ended and one under way, with some of everything."""
    campaign = voyagers.campaign
    voyagers.do("set-number", target="heron", number="hp", value=99)
    voyagers.end()
    voyagers.order("travel", distance="50m")
    voyagers.start()
    voyagers.do("roll-initiative")
    whisper = Speech("GM", "Psst", channel="whisper", hearers=frozenset({voyagers.player.pk}))
    voyagers.battle.remarks.create(after=1, speech=whisper)
    picture = pictures.store(campaign, pictures.reencode(png(40, 20)))
    campaign.monsters.create(sheet=Sheet("Lurker ☄", portrait=picture.key))
    campaign.invitations.create()
    voyagers.archive = export(campaign).read()
    return voyagers


def contents(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def edited(archive, edit):
    files = contents(archive)
    edit(manifest := json.loads(files["campaign.json"]))
    return zipped(files | {"campaign.json": json.dumps(manifest)})


def upload(member, archive, address=None):
    file = SimpleUploadedFile("campaign.zip", archive)
    return client_of(member).post(address or reverse("import-campaign"), {"file": file})


def test_every_model_and_field_is_archived_or_left_out_on_purpose():
    ours = {model for model in apps.get_models() if model.__module__.startswith("combat.")}
    assert ours == {*LEFT_OUT, *(table.model for table in TABLES)}, "See archive/tables.py"
    for table in TABLES:
        fields = {f.name for f in (*table.model._meta.fields, *table.model._meta.many_to_many)}
        assert fields == {"id", *table.kept.split(), *table.left_out.split()}, table.name


def test_an_archive_holds_no_password_and_no_live_link(storied):
    text = b"".join(contents(storied.archive).values()).decode(errors="replace")
    tokens = [row.token for row in (storied.player, storied.gm, storied.campaign.invitations.get())]
    assert not any(secret in text for secret in (*tokens, storied.gm.user.password))


def test_a_campaign_arrives_whole(storied, other_gm):
    copy = restore(io.BytesIO(storied.archive), other_gm.user)
    packed = {"snapshot", "data", "speech", "file", "updated"}
    for table in (table for table in TABLES if table.name != "members"):
        names = [c.name for c in table.columns if not c.is_relation and c.name not in packed]
        rows = table.model.objects.order_by("pk").values("pk", *names)
        old, new = (rows.filter(**{table.to_campaign: c.pk}) for c in (storied.campaign, copy))
        assert old, f"The test's campaign has no {table.name}"
        assert [row | {"pk": 0} for row in old] == [row | {"pk": 0} for row in new]
    for old, new in zip(storied.campaign.battles.all(), copy.battles.all(), strict=True):
        assert journal.load(old.pk).state == journal.load(new.pk).state
    assert copy.pictures.get().file.read() == storied.campaign.pictures.get().file.read()
    gm, player = copy.members.all()
    assert (gm.user, player.characters.get().key) == (other_gm.user, "tamsin")
    assert player.token != storied.player.token
    assert copy.battles.first().remarks.get().speech.hearers == {player.pk}


def test_play_goes_on_after_an_import(storied, other_gm):
    drop_zone = reverse("import", args=[other_gm.campaign_id])
    assert upload(other_gm, storied.archive, drop_zone).status_code == 302
    copy = Campaign.objects.latest("pk")
    storied.campaign.delete()
    storied.campaign, storied.battle = copy, copy.battles.first()
    storied.gm = copy.members.get(user=other_gm.user)
    storied.client = client_of(storied.gm)
    moment, roster = journal.load(storied.battle.pk), read_roster(storied.battle.pk)
    assert moment.latest.member == storied.gm.pk
    undo = commands.Command("u", commands.Undo(moment.latest.step), roster.people[storied.gm.pk])
    assert steps.decide(moment, roster, undo).moment.state.round == 0
    live.push(storied.battle, ACTIONS["set-number"](target="heron", number="hp", value=42))
    assert storied.client.get(storied.battle.get_absolute_url()).status_code == 200
    storied.end()
    assert (storied.heron.hp, storied.heron.charges) == ({"hull": 42}, 15)


def test_an_archive_that_was_unpacked_and_zipped_again_is_read(storied, tmp_path):
    files = {f"Cinder/{name}": data for name, data in contents(storied.archive).items()}
    files["Cinder/campaign.json"] = files["Cinder/campaign.json"].decode().encode("utf-8-sig")
    (path := tmp_path / "again.zip").write_bytes(zipped(files | {"__MACOSX/._campaign.json": "x"}))
    call_command("import_campaign", path, "gwen", stdout=io.StringIO())
    assert Campaign.objects.latest("pk").battles.count() == 2


def test_a_bad_archive_is_refused_with_its_cause_and_leaves_nothing(storied, monkeypatch):
    good, before = storied.archive, (Campaign.objects.count(), Picture.objects.count())
    files = contents(good)
    picture = next(name for name in files if name.endswith("webp"))
    monkeypatch.setattr(unzipping, "MOST_UNPACKED", 2**20)
    monkeypatch.setattr(reading, "isolated", operator.call)  # a process for each would be slow
    for archive, cause in [
        (good[: len(good) // 2], "cut off"),
        (b"{}", "isn’t an exported campaign"),
        (zipped({"notes.txt": "x"}), "isn’t a Spelljam campaign"),
        (zipped(files | {"filler": bytes(2**21)}), "1 MB, unpacked"),
        (zipped(files, zipfile.ZIP_BZIP2), "repacked"),
        (zipped({"campaign.json": files["campaign.json"]}), "lacks pictures/"),
        (zipped(files | {picture: "<script>"}), "picture can’t be read"),
        (edited(good, lambda m: m.update(version=99, novelty=1)), "newer Spelljam"),
        (edited(good, lambda m: m.update(version="2")), "$.version"),
        (edited(good, lambda m: m["ships"][0].update(charges=-1)), "ships[0].charges"),
        (edited(good, lambda m: m["remarks"][0].update(battle=999)), "battle that isn’t in it"),
        (edited(good, lambda m: m["claims"].append(m["claims"][0])), "don’t fit together"),
        (edited(good, lambda m: m["copies"].pop()), "can’t be read"),
        (edited(good, lambda m: m["steps"][-1].update(snapshot=None)), "lacks its last step"),
    ]:
        assert cause in upload(storied.gm, archive).text, cause
    assert (Campaign.objects.count(), Picture.objects.count()) == before


def test_a_flipped_byte_is_refused_or_harmless(storied):
    rng, good = random.Random(3), storied.archive
    for place in (*rng.sample(range(len(good)), 20), *range(len(good) - 160, len(good))):
        flipped = good[:place] + bytes([good[place] ^ 1 << rng.randrange(8)]) + good[place + 1 :]
        try:
            manifest, _ = unzipping.unzip(flipped)
        except Refusal:
            continue
        assert manifest.campaigns[0].name == storied.campaign.name


def test_only_a_gm_exports_or_imports(storied, other_gm):
    address = reverse("export-campaign", args=[storied.campaign.pk])
    members = storied.gm, storied.player, other_gm
    assert [client_of(m).get(address).status_code for m in members] == [200, 403, 404]
    before = Campaign.objects.count()
    upload(storied.player, storied.archive)
    upload(storied.player, storied.archive, reverse("import", args=[storied.campaign.pk]))
    assert Campaign.objects.count() == before


def test_the_admin_duplicates_a_campaign(storied):
    chosen = {"action": "duplicate", "_selected_action": storied.campaign.pk}
    storied.client.post(reverse("admin:campaigns_campaign_changelist"), chosen)
    copy = Campaign.objects.latest("pk")
    assert (copy.name, copy.battles.count()) == ("The Cinder Run (copy)", 2)
