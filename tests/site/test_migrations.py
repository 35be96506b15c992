"""A released database's rows pass through every migration, on PostgreSQL as on SQLite."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from combat.campaigns.models import Campaign
from combat.desk.archive.reading import restore
from combat.desk.archive.writing import export

PLAYED = Path(__file__).parents[1] / "data/released/1.0.0/played-data-folder.zip"
AS_RELEASED = [(app, "0001_initial") for app in ("campaigns", "shipyard", "rooms", "desk")]


@pytest.fixture
def released(transactional_db, settings, tmp_path):
    """The test database, put back to 1.0.0 and filled from a folder that was played in."""
    with zipfile.ZipFile(PLAYED) as folder:
        folder.extractall(tmp_path)
    database = next(tmp_path.rglob("spelljam.sqlite3"))
    settings.MEDIA_ROOT = database.parent / "uploads"
    executor = MigrationExecutor(connection)
    executor.migrate(AS_RELEASED)
    apps = executor.loader.project_state(AS_RELEASED).apps
    models = [model for app, _ in AS_RELEASED for model in apps.get_app_config(app).get_models()]
    models.append(apps.get_model("auth", "User"))
    with closing(sqlite3.connect(database)) as source, transaction.atomic():
        for model in models:
            copy_rows(model, source)
        connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), models))
    yield
    call_command("migrate", verbosity=0)


def copy_rows(model, source):
    fields, table = model._meta.concrete_fields, model._meta.db_table
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(f"CAST(%s AS {f.cast_db_type(connection)})" for f in fields)
    if connection.vendor == "sqlite":
        values = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        for row in source.execute(f"SELECT {columns} FROM {table}"):
            cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({values})", row)


def test_played_campaigns_migrate_and_can_then_move_house(released):
    call_command("migrate", verbosity=0)
    campaigns = list(Campaign.objects.all())
    assert campaigns
    for campaign in campaigns:
        creator = campaign.members.get(is_creator=True)
        copy = restore(export(campaign), creator.user, limited=False)
        assert contents(copy) == contents(campaign)


def contents(campaign):
    return (
        [character.sheet for character in campaign.characters.order_by("key")],
        [ship.design for ship in campaign.ships.order_by("key")],
        sorted(battle.steps.count() for battle in campaign.battles.all()),
    )
