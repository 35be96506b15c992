from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from combat.campaigns.access import gm_of
from combat.campaigns.pages import problem
from combat.rooms.ending import closing
from combat.rooms.ending.plot import HEIGHT, WIDTH, plot
from combat.rooms.ending.write_back import WriteBack
from combat.rooms.models import Battle
from combat.rooms.storage import journal
from combat.rooms.views import look
from combat.rules.errors import Refusal
from combat.rules.ships.stability import hull_status
from combat.rules.summary import summarise


@never_cache
def end_battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    """Everyone's summary. While the battle is open, the GM ends it here."""
    battle = get_object_or_404(Battle, pk=battle_id)
    if request.method == "POST":
        _end(request, battle)
        return redirect("end_battle", battle.pk)
    try:
        audience, moment = look(request, battle_id).reader.audience, journal.load(battle_id)
    except Refusal as refusal:
        return problem(409, "This battle can’t be opened", str(refusal))
    summary, gm = summarise(moment.state, audience), audience is None
    keys = [ship.id for ship in summary.ships]
    context = {
        "campaign": battle.campaign,
        "battle": battle,
        "summary": summary,
        "plot": plot(summary.ships),
        "frame_size": (WIDTH, HEIGHT),
        "hull_status": hull_status,
        "write_back": WriteBack(battle, moment) if gm and not battle.ended else None,
        "question_open": gm and bool(moment.pending),
        "voyagers": battle.campaign.ships.filter(key__in=keys if gm else [], lost=False),
    }
    return render(request, "ending/page.jinja", context)


def _end(request: HttpRequest, battle: Battle) -> None:
    gm, posted = gm_of(request, battle.campaign_id), request.POST
    try:
        if "discard" in posted:
            closing.discard(battle, gm)
            messages.success(request, "The battle is over. The campaign is as it was.")
        else:
            closing.end(battle, gm, posted.get("stamp", ""), set(posted.getlist("keep")))
            messages.success(request, "The battle is over, and written to the campaign.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
