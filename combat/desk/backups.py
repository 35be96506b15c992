"""Copies of the whole server: its database, uploads and secret key, in one zip."""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

DATABASE, UNFINISHED = "spelljam.sqlite3", "backup.zip"


def back_up(target: Path | None = None, label: str = "backup") -> Path:
    """Safe while the server runs. Unzipped, the result is a data folder."""
    if connection.vendor != "sqlite":
        raise CommandError("This copies SQLite only. Use pg_dump, and copy the uploads folder.")
    if not connection.introspection.table_names():
        raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
    if not target or target.is_dir():
        folder = target or settings.DATA_DIR / "backups"
        folder.mkdir(exist_ok=True)
        target = folder / f"spelljam-{timezone.now():%Y-%m-%d-%H%M%S}-{label}.zip"
    if target.exists():
        raise CommandError(f"{target} already exists.")
    with _scratch_in(target.parent) as scratch:
        database, unfinished = scratch / DATABASE, scratch / UNFINISHED
        with closing(sqlite3.connect(database)) as copy:
            connection.connection.backup(copy)
        unfinished.touch(mode=0o600)
        with zipfile.ZipFile(unfinished, "w") as archive:
            archive.write(database, database.name, zipfile.ZIP_DEFLATED, compresslevel=1)
            # After the database, so that every picture which it names is there.
            for file in (settings.DATA_DIR / "secret-key", *Path(settings.MEDIA_ROOT).rglob("*")):
                if file.is_file():
                    archive.write(file, file.relative_to(settings.DATA_DIR))
        unfinished.replace(target)
    return target


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """Backups take turns, so any scratch folder that is already there was left by a killed one."""
    name = f".spelljam-unfinished-{zlib.crc32(bytes(settings.DATA_DIR)):08x}"  # servers may share
    usual, scratch = settings.DATA_DIR / "backups", folder / name
    with (settings.DATA_DIR / "backup-lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        for left in scratch, usual / name, *filter(_is_scratch, usual.glob("tmp????????/")):
            shutil.rmtree(left, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _is_scratch(folder: Path) -> bool:
    """Release 1.0.0 named its scratch folders at random, so they are known by what they hold."""
    return all(file.name.startswith((DATABASE, UNFINISHED)) for file in folder.iterdir())


def prepare_to_migrate() -> bool:
    """Refuse a newer database, and back up an older one. Returns whether it needs migrating."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.graph.nodes):
        raise CommandError(
            "this database was made by a newer release of Spelljam. "
            "Upgrade Spelljam, or restore a backup from this release."
        )
    if not executor.migration_plan(loader.graph.leaf_nodes()):
        return False
    if loader.applied_migrations and connection.vendor == "sqlite":
        print(f"Upgrading the database. The old one is kept in {back_up(label='before-upgrade')}")
    return True
