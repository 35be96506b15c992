"""Importing a campaign: all of it, or nothing."""

from collections import defaultdict
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, transaction

from combat.campaigns import pictures
from combat.campaigns.models import Campaign, Member, Picture
from combat.desk.archive import journals
from combat.desk.archive.tables import TABLES, Table
from combat.desk.archive.unzipping import damaged, unzip
from combat.rules.building.limits import enforce_limits

Ids = dict[type, dict[int, int]]  # for each model, from the archive's ids to this server's


def restore(file: IO[bytes], user: User, name: str = "", limited: bool = True) -> Campaign:
    """A new campaign. The user stands in for all of its GMs, and its players get new links."""
    manifest, art = unzip(file, limited)
    if len(manifest.campaigns) != 1:
        raise damaged("it must hold one campaign")
    manifest.campaigns[0].name = name or manifest.campaigns[0].name
    for row in (*manifest.designs, *manifest.ships):
        enforce_limits(row.design)
    journals.check(manifest)
    stored: list[Picture] = []
    try:
        with transaction.atomic():
            campaign = _create_rows(manifest, user)
            stored.extend(pictures.store(campaign, webp, key) for key, webp in art.items())
    except Exception as error:
        for picture in stored:
            picture.file.delete(save=False)
        if isinstance(error, IntegrityError | DataError):
            raise damaged("its rows don’t fit together") from None
        raise
    return campaign


def _create_rows(manifest: Any, user: User) -> Campaign:
    ids: Ids = defaultdict(dict)
    campaigns, members, *others = (table for table in TABLES if table.model is not Picture)
    (campaign,) = _create(campaigns, manifest.campaigns, ids)
    assert isinstance(campaign, Campaign)
    gm = campaign.add_gm(user)
    ids[Member] = {row.id: gm.pk for row in manifest.members if row.role == Member.Role.GM}
    _create(members, [row for row in manifest.members if row.id not in ids[Member]], ids)
    journals.renumber(manifest, ids[Member])
    for table in others:
        _create(table, getattr(manifest, table.name), ids)
    return campaign


def _create(table: Table, rows: list[Any], ids: Ids) -> list[Any]:
    made = [
        table.model(**{c.attname: _value(table, row, c, ids) for c in table.columns})
        for row in rows
    ]
    table.model.objects.bulk_create(made, batch_size=500)
    ids[table.model] |= {row.id: new.pk for row, new in zip(rows, made, strict=True)}
    return made


def _value(table: Table, row: Any, column: Any, ids: Ids) -> Any:
    """A row can refer only to others in the archive."""
    value = getattr(row, column.name)
    if value is None or not column.is_relation:
        return value
    if value not in ids[column.related_model]:
        raise damaged(f"one of its {table.name} names a {column.name} that isn’t in it")
    return ids[column.related_model][value]
