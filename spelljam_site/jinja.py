"""The Jinja environment. An app adds to it with `install(env)` in its own `jinja.py`."""

from datetime import datetime
from importlib import import_module
from typing import Any

import jinja2
from django.apps import apps
from django.template.defaultfilters import date, pluralize
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.module_loading import module_has_submodule


class Loader(jinja2.FileSystemLoader):
    """Leaves the admin's .html templates, in the same folder, to Django's engine."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        if not template.endswith(".jinja"):
            raise jinja2.TemplateNotFound(template)
        return super().get_source(environment, template)


def url(name: str, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


def day(moment: datetime) -> str:
    """Its date, in the reader's time zone."""
    text = date(timezone.localtime(moment), "j F Y")
    return format_html('<time class="day" datetime="{}">{}</time>', moment.isoformat(), text)


def environment(loader: jinja2.FileSystemLoader, **options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = jinja2.Environment(loader=Loader(loader.searchpath), **options)
    env.globals.update(static=static, url=url)
    env.filters.update(day=day, pluralize=pluralize)
    for app in apps.get_app_configs():
        if app.name.startswith("combat.") and module_has_submodule(app.module, "jinja"):
            import_module(f"{app.name}.jinja").install(env)
    return env
