import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from combat.campaigns import disk
from combat.desk.backups import back_up

NO_ROOM = "the disk is full. Make room, or name a folder on another disk"


class Command(BaseCommand):
    help = "Copy the database, uploads and secret key to one zip. The server can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            type=Path,
            help="a file or folder (default: backups/ in the data folder)",
        )

    def handle(self, target: Path | None, **_: Any) -> None:
        try:
            self.stdout.write(str(back_up(target)))
        except (OSError, sqlite3.Error) as error:
            cause = NO_ROOM if disk.is_full(error) else getattr(error, "strerror", error)
            raise CommandError(f"Can't write the backup: {cause}.") from error
