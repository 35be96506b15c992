import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from combat.imports.files import MOST_BYTES
from combat.imports.summary import summarise_file
from combat.isolation import isolated
from combat.rules.errors import Refusal


class Command(BaseCommand):
    help = "Prints what importing a file would make, as a JSON list. Nothing is saved."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        try:
            with file.open("rb") as opened:
                content = opened.read(MOST_BYTES + 1)
            return json.dumps(isolated(summarise_file, content, file.name), indent=2)
        except OSError as error:
            raise CommandError(f"Can’t read {file}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
