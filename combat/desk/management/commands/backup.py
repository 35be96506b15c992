from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from combat.desk.backups import back_up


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
        except OSError as error:
            raise CommandError(f"Can't write the backup: {error.strerror}.") from error
