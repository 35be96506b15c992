"""Exporting a campaign. It goes a row at a time, so that rooms play on meanwhile."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec
from django.db import connection
from django.db.models import Max

from combat.campaigns.models import Campaign, Picture
from combat.desk.archive.tables import FORMAT, MANIFEST, TABLES, VERSION, Table, picture_name
from combat.rooms.models import Copy, Step
from combat.rooms.storage import snapshots


def export(campaign: Campaign) -> IO[bytes]:
    file = io.BytesIO()
    with _one_instant(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        art = {p.pk: p for p in campaign.pictures.all() if p.file.storage.exists(p.file.name)}
        with archive.open(MANIFEST, "w") as manifest:
            manifest.write(f'{{"format":"{FORMAT}","version":{VERSION}'.encode())
            for table in TABLES:
                rows = _rows(table, campaign)
                if table.model is Picture:
                    rows = (row for row in rows if row.id in art)
                manifest.write(f',"{table.name}":['.encode())
                for number, row in enumerate(rows):
                    manifest.write(b"," * bool(number) + msgspec.json.encode(row))
                manifest.write(b"]")
            manifest.write(b"}")
        for picture in art.values():
            with picture.file.open("rb") as webp:
                archive.writestr(picture_name(picture.key), webp.read(), zipfile.ZIP_STORED)
    file.seek(0)
    return file


@contextmanager
def _one_instant() -> Iterator[None]:
    """Reads see no later change. `atomic` would take SQLite's write lock, and stop every battle."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(table: Table, campaign: Campaign) -> Iterator[Any]:
    """Packed bytes become JSON. An ended battle has no undo, so it needs only its last snapshot."""
    ended = campaign.battles.exclude(ended=None).values_list("pk").annotate(Max("steps__version"))
    last = dict(ended) if table.model is Step else {}
    found = table.model.objects.filter(**{table.to_campaign: campaign.pk}).order_by("pk")
    for values in found.values_list("pk", *table.kept.split()).iterator(chunk_size=200):
        row: Any = table.row(*values)
        if table.model is Step:
            needed = row.snapshot and row.version == last.get(row.battle, row.version)
            row.snapshot = snapshots.to_plain(bytes(row.snapshot)) if needed else None
        elif table.model is Copy:
            row.data = msgspec.msgpack.decode(row.data)
        yield row
