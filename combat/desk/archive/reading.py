"""Importing a campaign: all of it, or nothing.

Rows go in a few at a time, because one long transaction would stop every room's steps. Nobody can
see the campaign until the end, when its GM's account is joined to it.
"""

from collections import defaultdict
from datetime import timedelta
from typing import IO, Any

import msgspec
from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from combat.campaigns import pictures
from combat.campaigns.models import Campaign, Member, Picture
from combat.desk.archive import journals
from combat.desk.archive.checking import checked
from combat.desk.archive.tables import TABLES, Table
from combat.desk.archive.unpacking import Rows, unpack
from combat.desk.archive.unzipping import damaged
from combat.isolation import isolated

Ids = dict[type, dict[int, int]]  # for each model, from the archive's ids to this server's
BATCH = 200
ABANDONED_AFTER = timedelta(hours=1)
CAMPAIGNS, MEMBERS, *OTHERS = (table for table in TABLES if table.model is not Picture)


def restore(file: IO[bytes], user: User, name: str = "", limited: bool = True) -> Campaign:
    """A new campaign. The user stands in for all of its GMs, and its players get new links."""
    rows, art = isolated(unpack, file.read()) if limited else checked(file.read(), limited=False)
    _delete_unfinished()
    ids: Ids = defaultdict(dict)
    with transaction.atomic():
        (campaign,) = _create(CAMPAIGNS, _decoded(CAMPAIGNS, rows["campaigns"]), ids)
        assert isinstance(campaign, Campaign)
        campaign.name = name or campaign.name
        campaign.save(update_fields=["name"])
        gm = campaign.members.create(name=user.username[:40], role=Member.Role.GM, is_creator=True)
    try:
        _fill(rows, gm, ids)
        for key, webp in art.items():
            pictures.store(campaign, webp, key)
        gm.user = user
        gm.save(update_fields=["user"])
    except BaseException:
        campaign.delete()
        raise
    return campaign


def _delete_unfinished() -> None:
    """What an import left, if the server was stopped in the midst of it."""
    long_ago = timezone.now() - ABANDONED_AFTER
    waiting = Member.objects.filter(is_creator=True, user=None, joined__lt=long_ago)
    Campaign.objects.filter(pk__in=waiting.values("campaign")).delete()


def _fill(rows: Rows, gm: Member, ids: Ids) -> None:
    members = _decoded(MEMBERS, rows["members"])
    ids[Member] = {row.id: gm.pk for row in members if row.role == Member.Role.GM}
    _create(MEMBERS, [row for row in members if row.id not in ids[Member]], ids)
    for table in OTHERS:
        for start in range(0, len(rows[table.name]), BATCH):
            _create(table, _decoded(table, rows[table.name][start : start + BATCH]), ids)


def _decoded(table: Table, rows: list[bytes]) -> list[Any]:
    return [msgspec.json.decode(row, type=table.row) for row in rows]


def _create(table: Table, rows: list[Any], ids: Ids) -> list[Any]:
    for row in rows:
        journals.repack(table.model, row, ids[Member])
    made = [
        table.model(**{c.attname: _value(table, row, c, ids) for c in table.columns})
        for row in rows
    ]
    try:
        with transaction.atomic():
            table.model.objects.bulk_create(made)
    except (IntegrityError, DataError):
        raise damaged("its rows don’t fit together") from None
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
