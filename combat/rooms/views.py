"""The room's page, and what it fetches. These read the database, never a live room."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from markupsafe import Markup

from combat.campaigns.access import member_of
from combat.campaigns.pages import problem
from combat.rooms import screen
from combat.rooms.models import Battle
from combat.rooms.panels import log
from combat.rooms.roster import Person, read_roster
from combat.rooms.scene import Focus, Scene, Viewer, scene_of, viewer_of
from combat.rooms.storage import journal, lines
from combat.rooms.storage.lines import Line, Reader
from combat.rooms.visits import Visit
from combat.rules.errors import Refusal


class Look(NamedTuple):
    """A battle, as whoever made a request may see it."""

    scene: Scene
    viewer: Viewer
    reader: Reader
    visit: Visit
    member: Person


def look(request: HttpRequest, battle_id: int) -> Look:
    """Where every view of a battle starts. To an outsider, it doesn't exist."""
    battle = get_object_or_404(Battle, pk=battle_id)
    visit = Visit.of(member_of(request, battle.campaign_id), request.GET.get("as", ""))
    roster = read_roster(battle_id)
    if not roster or not visit.stands(roster):
        raise Http404
    moment, (member, person) = journal.load(battle_id), visit.people(roster)
    reader = visit.reader(roster, moment.state)
    scene = scene_of(moment, roster, reader.audience)
    return Look(scene, viewer_of(moment, scene, person, Focus()), reader, visit, member)


@require_safe
@never_cache
def room(request: HttpRequest, battle_id: int) -> HttpResponse:
    try:
        scene, viewer, reader, visit, member = look(request, battle_id)
    except Refusal as refusal:
        return problem(409, "This battle can’t be opened", str(refusal))
    latest = lines.latest(battle_id, reader)
    context: dict[str, object] = {
        "scene": scene,
        "viewer": viewer,
        "visit": visit,
        "member": member,
    }
    context |= {"stamp": scene.stamp(lines.marks(latest)), "panel": _panels(scene, viewer)}
    context |= {"log": _log(latest)}
    return render(request, "room/page.jinja", context)


@require_safe
@never_cache
def refresh(request: HttpRequest, battle_id: int) -> HttpResponse:
    """The shared panels and the log. The socket brings the rest, since it knows the focus."""
    scene, _, reader, _, _ = look(request, battle_id)
    panels = (p.whole(screen.safely(p.draw, scene) or "") for p in screen.SHARED.values())
    page = _log(lines.latest(battle_id, reader))
    return HttpResponse("".join([*panels, screen.swap("log", page, "innerMorph")]))


@require_safe
@never_cache
def older_lines(request: HttpRequest, battle_id: int) -> HttpResponse:
    reader = look(request, battle_id).reader
    found = lines.find(battle_id, request.GET.get("before", "").replace("\0", ""))
    if not (line := next(filter(None, map(reader.reads, found)), None)):
        raise Http404
    older = lines.latest(battle_id, reader, before=line.place)
    return HttpResponse(_log(older))


@require_safe
@never_cache
def log_text(request: HttpRequest, battle_id: int) -> HttpResponse:
    scene, _, reader, _, _ = look(request, battle_id)
    read = filter(None, map(reader.reads, lines.since(battle_id, (1, journal.head(battle_id)))))
    text = "".join(f"{words}\n" for line in read for words in log.as_text(line))
    name = f"{slugify(scene.venue.name) or 'battle'}-log.txt"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


def _log(page: list[Line]) -> Markup:
    draw = screen.macros("room/log.jinja").line
    return Markup("".join(screen.safely(draw, line) or "" for line in page))


def _panels(scene: Scene, viewer: Viewer) -> Callable[[str], Markup]:
    def panel(slot: str) -> Markup:
        if slot in screen.PERSONAL:
            return Markup(screen.safely(screen.PERSONAL[slot], scene, viewer) or "")
        shared = screen.SHARED.get(slot)
        return Markup((shared and screen.safely(shared.draw, scene)) or "")

    return panel
