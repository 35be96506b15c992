from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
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
from combat.rules.summary import summarise


@never_cache
def end_battle(request: HttpRequest, battle_id: int) -> HttpResponse:
    """Everyone's summary. While the battle is open, the GM ends it here."""
    battle = get_object_or_404(Battle, pk=battle_id)
    if request.method == "POST":
        query = {} if _end(request, battle) else _switches(request)
        return redirect(reverse("end_battle", args=[battle.pk], query=query))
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
        "write_back": WriteBack(battle, moment) if gm and not battle.ended else None,
        "keep": request.GET.getlist("keep"),
        "give_up": request.GET.getlist("give-up"),
        "question_open": gm and bool(moment.pending),
        "voyagers": battle.campaign.ships.filter(key__in=keys if gm else [], lost=False),
    }
    return render(request, "ending/page.jinja", context)


def _end(request: HttpRequest, battle: Battle) -> bool:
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
        return False
    return True


def _switches(request: HttpRequest) -> dict[str, list[str]]:
    """Those that the GM flipped. The rest follow the battle, in which a ship may since be lost."""
    kept, usual = (set(request.POST.getlist(name)) for name in ("keep", "usual"))
    return {"keep": sorted(kept - usual), "give-up": sorted(usual - kept)}
