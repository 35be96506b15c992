"""Panels: the parts of the room's page that follow the battle.

A panel draws the inside of one element, its slot. The same function fills the page, and makes
what is sent when the battle changes. Each module of `combat.rooms.panels` adds its own.
"""

import logging
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import jinja2
from django.conf import settings
from django.template import engines
from markupsafe import Markup

from combat.rooms.scene import Scene, Viewer

logger = logging.getLogger(__name__)
T = TypeVar("T")
Shared = Callable[[Scene], str]
Personal = Callable[[Scene, Viewer], str]
Changes = Callable[[Scene, Scene], str | None]


class Panel(NamedTuple):
    """Drawn once for each audience."""

    slot: str
    draw: Shared
    changes: Changes | None
    svg: bool

    def whole(self, html: str) -> str:
        # A morph can't make new SVG elements round old ones.
        return swap(self.slot, html, "innerHTML" if self.svg else "innerMorph", self.svg)


SHARED: dict[str, Panel] = {}
PERSONAL: dict[str, Personal] = {}


def shared(
    slot: str, changes: Changes | None = None, svg: bool = False
) -> Callable[[Shared], Shared]:
    """Adds a panel that is the same for a whole audience.

    It is drawn again after a change, and sent if it differs. With `changes(old, new)`, that is
    asked for the fragments instead, at once after every step. Its None means "draw it all".
    """

    def add(draw: Shared) -> Shared:
        SHARED[slot] = Panel(slot, draw, changes, svg)
        return draw

    return add


def personal(slot: str) -> Callable[[Personal], Personal]:
    """Adds a panel that depends on who is looking, or on their focus."""

    def add(draw: Personal) -> Personal:
        PERSONAL[slot] = draw
        return draw

    return add


def safely(draw: Callable[..., str | None], *arguments: Any) -> str | None:
    """None if it fails, since one broken panel mustn't cost the rest of the page."""
    try:
        html = draw(*arguments)
    except Exception:
        logger.exception("A panel couldn't be drawn")
        return None
    return None if html is None else str(html)  # plain, since Markup would escape what it joins


def swap(element_id: str, html: str = "", how: str = "outerMorph", svg: bool = False) -> str:
    """A fragment that puts `html` into the page. Appending an id that is there replaces it."""
    if svg:
        html, how = f"<svg>{html}</svg>", f"{how} strip:true"
    return f'<hx-partial hx-target="#{element_id}" hx-swap="{how}">{html}</hx-partial>'


def differences(old: Mapping[str, T], new: Mapping[str, T]) -> Iterator[tuple[T | None, T | None]]:
    """Each piece that differs, before and after. None is one that wasn't, or isn't, there."""
    if old is new:
        return
    found = 0
    for key, piece in new.items():
        before = old.get(key)
        found += before is not None
        if before is not piece and before != piece:
            yield before, piece
    if found < len(old):
        yield from ((piece, None) for key, piece in old.items() if key not in new)


def template(name: str) -> jinja2.Template:
    return _template.__wrapped__(name) if settings.DEBUG else _template(name)


def render(name: str, /, **context: Any) -> Markup:
    return Markup(template(name).render(context))


def macros(name: str) -> Any:
    """A template's macros, as functions. Calling one is quicker than rendering a template."""
    return template(name).module


@cache
def _template(name: str) -> jinja2.Template:
    found: jinja2.Template = engines["jinja2"].env.get_template(name)  # type: ignore[attr-defined]
    return found
