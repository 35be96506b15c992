"""A forecast belongs to whoever asked for it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from combat.autopilot.forecast import CONFIDENCE, WHAT_COUNTS
from combat.campaigns.access import gm_of, member_of
from combat.campaigns.pages import problem
from combat.desk.forecasting import jobs
from combat.desk.forecasting.forms import MatchupForm, RunsForm
from combat.desk.forecasting.plot import plot
from combat.desk.models import Forecast
from combat.rooms.setup.assembly import assemble
from combat.rooms.setup.form import SetupForm
from combat.rooms.storage import journal
from combat.rules.building.checks import errors
from combat.rules.errors import Refusal, require
from combat.shipyard import designs


def of_design(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    form, design = MatchupForm(member, request.POST or None), draft.design
    if form.is_valid():
        try:
            faults = errors(design)
            require(not faults, f"She can’t sail yet. {faults and faults[0].title}.")
            state = form.battle(design)
            title = " against ".join(side.name for side in state.sides.values())
            return redirect(jobs.ask(member, title, state, *_runs_and_seed(form)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    shown = {"campaign": member.campaign, "form": form, "name": design.name, "draft": draft}
    return render(request, "desk/forecast/ask.jinja", shown)


def of_battle(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Only for the GM, since it plays the battle with all of its secrets."""
    member = gm_of(request, campaign_id)
    battle, form = get_object_or_404(member.campaign.battles, pk=pk), RunsForm(request.POST or None)
    if form.is_valid():
        try:
            state = journal.load(battle.pk).state
            return redirect(jobs.ask(member, battle.name, state, *_runs_and_seed(form)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    shown = {"campaign": member.campaign, "form": form, "name": battle.name, "draft": None}
    return render(request, "desk/forecast/ask.jinja", shown)


@require_POST
def of_line_up(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The set-up page posts its form here, from another tab, and so keeps its line-up."""
    member = gm_of(request, campaign_id)
    form = SetupForm(member.campaign, request.POST)
    try:
        require(form.is_valid(), " ".join(str(e) for found in form.errors.values() for e in found))
        return redirect(jobs.ask(member, form.cleaned_data["name"], assemble(form)))
    except Refusal as refusal:
        return problem(400, "This line-up can’t be forecast", str(refusal))


def show(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Posting to it asks for the same fight again."""
    forecast = _own(request, campaign_id, pk)
    form = RunsForm(request.POST or None, initial={"runs": forecast.runs, "seed": forecast.seed})
    if form.is_valid():
        again = jobs.ask(forecast.member, forecast.title, forecast.state, *_runs_and_seed(form))
        return redirect(again)
    shown = {"campaign": forecast.member.campaign, "form": form, **_findings(forecast)}
    return render(request, "desk/forecast/show.jinja", shown)


@require_POST
def progress(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    forecast = _own(request, campaign_id, pk)
    if "cancel" in request.POST:
        jobs.stop(Forecast.objects.filter(pk=forecast.pk))
    else:
        jobs.watch(forecast)
    forecast.refresh_from_db(fields=["stage", "outlook"])
    return render(request, "desk/forecast/findings.jinja", _findings(forecast))


def _own(request: HttpRequest, campaign_id: int, pk: int) -> Forecast:
    return get_object_or_404(member_of(request, campaign_id).forecasts.defer("state"), pk=pk)


def _runs_and_seed(form: RunsForm) -> tuple[int, int | None]:
    return form.cleaned_data["runs"], form.cleaned_data["seed"]


def _findings(forecast: Forecast) -> dict[str, Any]:
    found = forecast.outlook
    return {
        "forecast": forecast,
        "found": found,
        "plot": found and plot(found),
        "confidence": CONFIDENCE,
        "what_counts": WHAT_COUNTS,
    }
