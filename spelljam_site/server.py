"""Sets the data folder up, then serves through Daphne."""

import gc
import threading
import webbrowser

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from spelljam_site import network, static_files
from spelljam_site.bodies import bound_requests
from spelljam_site.data_folder import sole_use


def serve(open_browser: bool) -> None:
    django.setup()
    from combat.desk.backups import prepare_to_migrate

    with sole_use(settings.DATA_DIR):
        if prepare_to_migrate():
            call_command("migrate", interactive=False, verbosity=0)
        static_files.collect()

    from spelljam_site.asgi import application  # reads the static files collected above

    address, greeting = welcome()
    if connection.vendor != "sqlite":  # which checkpoints each time its last connection closes
        connection.close()

    def ready() -> None:
        print(greeting, flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    bound_requests()
    gc.freeze()  # what is loaded by now stays, so no collection need look through it
    endpoints = build_endpoint_description_strings(host=settings.HOST, port=settings.PORT)
    Server(application, endpoints=endpoints, ready_callable=ready).run()


def welcome() -> tuple[str, str]:
    """The address to open, and what to print."""
    from combat.campaigns.owner import owner_link

    address = settings.PUBLIC_URL or network.local_url(settings.HOST, settings.PORT)
    lines = [f"Spelljam is running at {address}/"]
    if settings.SHARED_URL:
        lines.append(f"Players can reach it at {settings.SHARED_URL}/")
    lines.append(f"Your data is in {settings.DATA_DIR}")
    if link := owner_link():
        address += link
        lines.append(f"\nOpen this one-time link to become the owner:\n  {address}\n")
    return address, "\n".join([*lines, "Press Ctrl+C to stop."])
