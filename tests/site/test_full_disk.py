"""A full disk is named wherever it is met, and a killed backup leaves nothing for long."""

import errno
import sqlite3
import zipfile
from pathlib import Path

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.urls import reverse

from combat.campaigns import disk
from combat.campaigns.models import Campaign
from combat.desk import backups
from combat.rules.errors import Refusal
from spelljam_site import launcher
from tests.cast import client_of

NO_SPACE = OSError(errno.ENOSPC, "No space left on device")
sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="It copies SQLite only")


def sqlite_full():
    """SQLite's own error, as Django passes it on."""
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("CREATE TABLE t (x)")
    error = OperationalError(*raised.value.args)
    error.__cause__ = raised.value
    return error


def raising(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_other_failures_are_not_blamed_on_the_disk():
    assert not disk.is_full(OperationalError("database is locked"))
    assert not disk.is_full(OSError(errno.EACCES, "Permission denied"))


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (sqlite_full(), 507, disk.FULL),
        (NO_SPACE, 507, disk.FULL),
        (Refusal("Not so."), 422, "Not so."),
    ],
)
def test_any_view_that_cannot_save_says_why(gm, monkeypatch, error, status, words):
    browser = client_of(gm)
    monkeypatch.setattr(Campaign, "save", raising(error))
    page = browser.post(reverse("new-campaign"), {"name": "Another"})
    assert (page.status_code, words in page.text) == (status, True)


def test_a_session_that_cannot_be_saved_says_why(officer, monkeypatch):
    browser = client_of(officer, raise_request_exception=False)
    monkeypatch.setattr(SessionStore, "save", raising(sqlite_full()))
    page = browser.get(officer.link)
    assert (page.status_code, disk.FULL in page.text) == (507, True)


@pytest.mark.parametrize("error", [sqlite_full(), NO_SPACE])
def test_any_command_says_that_the_disk_is_full(monkeypatch, error):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # to be put back afterwards
    monkeypatch.setattr(launcher, "manage", raising(error))
    with pytest.raises(SystemExit, match="the disk is full"):
        launcher.main(["changepassword"])


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return tmp_path / "backups"


@sqlite_only
@pytest.mark.parametrize("error", [sqlite_full().__cause__, NO_SPACE])
def test_a_backup_with_no_room_says_so_and_leaves_nothing(folder, monkeypatch, error):
    monkeypatch.setattr(zipfile.ZipFile, "write", raising(error))
    with pytest.raises(CommandError, match="the disk is full"):
        call_command("backup")
    assert not list(folder.iterdir())


@sqlite_only
def test_a_killed_backup_is_cleared_up_by_the_next(folder, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", raising(SystemExit))
        killed.setattr(backups.shutil, "rmtree", lambda *args, **kwargs: None)
        with pytest.raises(SystemExit):
            backups.back_up()
    for file in "tmpk3_x9q2a/spelljam.sqlite3", "tmp-mine-01/secret-key":
        (folder / file).parent.mkdir()
        (folder / file).touch()
    assert len(list(folder.iterdir())) == 3
    made = backups.back_up()
    assert set(folder.iterdir()) == {made, folder / "tmp-mine-01"}
