"""Checking that all of an archive can be opened and played on, before any of it is stored."""

from typing import Any

import msgspec

from combat.desk.archive import journals
from combat.desk.archive.tables import TABLES, Table
from combat.desk.archive.unpacking import Pictures, Rows
from combat.desk.archive.unzipping import TOO_LARGE, damaged, unzip
from combat.imports.files import count_values
from combat.rules.building.limits import enforce_limits
from combat.rules.errors import require

# A design with a wall on every edge of every deck has 500,000 values.
MOST_ROW_VALUES, MOST_ROW_BYTES = 600_000, 16 * 1024 * 1024


def checked(archive: bytes, limited: bool) -> tuple[Rows, Pictures]:
    """Rows come back encoded, so that the server need hold only a few of them as objects."""
    manifest, art = unzip(archive, limited)
    if len(manifest.campaigns) != 1:
        raise damaged("it must hold one campaign")
    rows = {table.name: _encoded(table, getattr(manifest, table.name), limited) for table in TABLES}
    for row in (*manifest.designs, *manifest.ships):
        enforce_limits(row.design)
    journals.check(manifest)
    return rows, art


def _encoded(table: Table, rows: list[Any], limited: bool) -> list[bytes]:
    too_many = TOO_LARGE.format(f"{table.most:,} {table.name}")
    require(len(rows) <= table.most or not limited, too_many)
    encoded = [msgspec.json.encode(row) for row in rows]
    if any(len(row) > MOST_ROW_BYTES or count_values(row) > MOST_ROW_VALUES for row in encoded):
        raise damaged(f"one of its {table.name} is larger than any that Spelljam makes")
    return encoded
