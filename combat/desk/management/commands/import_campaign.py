from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from combat.desk.archive.reading import restore
from combat.rules.errors import Refusal


class Command(BaseCommand):
    help = "Import an exported campaign that is too large to upload."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("gm", help="The name that its GM signs in with.")

    def handle(self, *args: Any, file: Path, gm: str, **options: Any) -> None:
        if not (user := User.objects.filter(username__iexact=gm).first()):
            raise CommandError(f"No GM here is called {gm}.")
        try:
            with file.open("rb") as archive:
                self.stdout.write(f"{restore(archive, user, limited=False)} has arrived.")
        except (Refusal, OSError) as error:
            raise CommandError(error) from None
