import pkgutil
from importlib import import_module

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "combat.rooms"

    def ready(self) -> None:
        from combat.rooms import panels
        from combat.rooms.realtime import live  # noqa: F401  (it listens for signals)

        for module in pkgutil.iter_modules(panels.__path__):
            import_module(f"{panels.__name__}.{module.name}")
