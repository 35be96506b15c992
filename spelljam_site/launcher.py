"""The `spelljam` command: serves the site, or runs one of Django's management commands."""

import argparse
import asyncio
import os
import socket
import sys
import tempfile
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, load_command_class
from django.db import DatabaseError

from combat.campaigns import disk
from spelljam_site.data_folder import data_folder


def main(arguments: list[str] | None = None) -> None:
    folder_option = argparse.ArgumentParser(prog="spelljam", add_help=False, allow_abbrev=False)
    folder_option.add_argument(
        "--data-dir", metavar="DIR", help="where the database and uploads are kept"
    )
    chosen, rest = folder_option.parse_known_args(arguments)
    if rest[:1] == ["inspect"]:
        return inspect(rest[1:])
    if chosen.data_dir:
        os.environ["SPELLJAM_DATA_DIR"] = chosen.data_dir
    os.environ["DJANGO_SETTINGS_MODULE"] = "spelljam_site.settings"
    try:
        if rest[:1] == ["runserver"]:  # Django's own has no sockets
            rest = as_flags(rest[1:])
        if rest and not rest[0].startswith("-"):
            manage(rest)
        else:
            start(serving_options(folder_option).parse_args(rest))
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"spelljam: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if disk.is_full(error):
            sys.exit("spelljam: the disk is full. Make room, and try again.")
        if isinstance(error, DatabaseError):
            sys.exit(f"spelljam: can't use the database: {str(error).splitlines()[0]}")
        raise


def manage(command: list[str]) -> None:
    check_data_folder()
    django.setup()
    if command[0] == "migrate":
        from combat.desk.backups import prepare_to_migrate

        prepare_to_migrate()
    execute_from_command_line(["spelljam", *command])


def as_flags(runserver_arguments: list[str]) -> list[str]:
    flags = ["--no-browser"]
    for argument in runserver_arguments:
        if not argument.startswith("-"):
            host, _, port = argument.rpartition(":")
            flags += ["--port", port, *(["--host", host.strip("[]")] if host else [])]
    return flags


def inspect(arguments: list[str]) -> None:
    """Runs without the site, so it starts quickly and needs no data folder."""
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    load_command_class("combat.desk", "inspect").run_from_argv(["spelljam", "inspect", *arguments])


def serving_options(folder_option: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spelljam",
        description="Serve Spelljam, a tabletop for ship combat.",
        epilog="Other commands: spelljam inspect, forecast, backup; spelljam help lists them all.",
        parents=[folder_option],
    )
    parser.add_argument(
        "--host",
        default=os.environ.get("SPELLJAM_HOST", "127.0.0.1"),
        help="0.0.0.0 lets other devices on your network join (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=os.environ.get("SPELLJAM_PORT", "8000"),
        help="default: %(default)s",
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument("--version", action="version", version=version("spelljam"))
    return parser


def start(options: argparse.Namespace) -> None:
    check_data_folder()
    port = free_port(options.host, options.port)
    os.environ.update(SPELLJAM_HOST=options.host, SPELLJAM_PORT=str(port))

    if sys.platform != "win32":  # before Daphne, which makes its loop as it is imported
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from spelljam_site.server import serve  # Daphne is slow to load, and commands don't need it

    serve(open_browser=not options.no_browser)


def check_data_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=data_folder()).close()
    except OSError as error:
        raise CommandError(
            f"can't write to the data folder ({error.strerror}: {error.filename}). "
            "Choose another with --data-dir."
        ) from error


def free_port(host: str, port: int) -> int:
    """Check that we can listen there. Port 0 means any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(
            f"can't listen on {host}, port {port} ({cause}). Choose another with --port or --host."
        ) from error
