"""Exporting a campaign."""

import io
import zipfile
from typing import IO, Any

import msgspec
from django.db import connection, transaction

from combat.campaigns.models import Campaign
from combat.desk.archive.tables import FORMAT, MANIFEST, TABLES, VERSION, Table, picture_name
from combat.rooms.storage import snapshots


def export(campaign: Campaign) -> IO[bytes]:
    tables, file = _read_tables(campaign), io.BytesIO()
    _loosen_journals(tables)
    stored = [p for p in campaign.pictures.all() if p.file.storage.exists(p.file.name)]
    tables["pictures"] = [row for row in tables["pictures"] if row.id in {p.pk for p in stored}]
    with zipfile.ZipFile(file, "w") as archive:
        manifest = msgspec.json.encode({"format": FORMAT, "version": VERSION, **tables})
        archive.writestr(MANIFEST, manifest, zipfile.ZIP_DEFLATED)
        for picture in stored:
            with picture.file.open("rb") as webp:
                archive.writestr(picture_name(picture.key), webp.read())
    file.seek(0)
    return file


def _read_tables(campaign: Campaign) -> dict[str, list[Any]]:
    """All as of one instant, though a battle goes on meanwhile."""
    outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if outermost and connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        return {table.name: _rows(table, campaign) for table in TABLES}


def _rows(table: Table, campaign: Campaign) -> list[Any]:
    found = table.model.objects.filter(**{table.to_campaign: campaign.pk}).order_by("pk")
    return [table.row(*values) for values in found.values_list("pk", *table.kept.split())]


def _loosen_journals(tables: dict[str, list[Any]]) -> None:
    """Packed bytes become JSON. An ended battle has no undo, so it needs only its last snapshot."""
    ended = {battle.id for battle in tables["battles"] if battle.ended}
    last = {step.battle: step for step in sorted(tables["steps"], key=lambda step: step.version)}
    for step in tables["steps"]:
        needed = step.snapshot and (step.battle not in ended or step is last[step.battle])
        step.snapshot = snapshots.to_plain(bytes(step.snapshot)) if needed else None
    for copy in tables["copies"]:
        copy.data = msgspec.msgpack.decode(copy.data)
