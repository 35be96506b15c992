"""Copies of the whole server: its database, uploads and secret key, in one zip."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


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
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        database, unfinished = Path(scratch, "spelljam.sqlite3"), Path(scratch, "backup.zip")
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
