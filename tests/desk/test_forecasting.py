import re
import time
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.desk.forecasting import jobs
from combat.desk.models import Forecast
from combat.rooms.storage import journal
from combat.shipyard import designs
from tests.cast import client_of
from tests.forms import filled_in, submit


def poll(client, forecast, **fields):
    address = reverse("forecast-progress", args=[forecast.member.campaign_id, forecast.pk])
    return client.post(address, fields)


def design_page(member):
    draft = designs.create(member, STOCK["bodkin"])
    return reverse("forecast-design", args=[member.campaign_id, draft.pk])


@pytest.mark.django_db(transaction=True)
def test_a_players_design_is_forecast_in_the_background(officer):
    client = client_of(officer)
    response = submit(client, design_page(officer), {"enemy": "stock:wren", "runs": 3, "seed": 5})
    forecast, deadline = Forecast.objects.get(), time.monotonic() + 120
    assert response.url == forecast.get_absolute_url()
    while 'data-stage="done"' not in poll(client, forecast).text:
        assert time.monotonic() < deadline
        time.sleep(0.3)
    page = client.get(response.url).text
    for words in "Bodkin against Wren", "3 fights played, with seed 5", "A side wins", "<polyline":
        assert words in page


def test_a_player_can_forecast_against_nothing_that_is_the_gms(gm, officer):
    secret = designs.create(gm, STOCK["meridian"])
    monster = gm.campaign.monsters.create(sheet=CREATURES["gloamray"])
    for enemy in f"design:{secret.pk}", f"monster:{monster.pk}":
        assert submit(client_of(officer), design_page(officer), {"enemy": enemy}).status_code == 200
        assert not officer.forecasts.exists()
        assert submit(client_of(gm), design_page(gm), {"enemy": enemy}).status_code == 302
    battle = journal.open_battle(gm.campaign, "Ambush", sample_battle())
    for name, *more in ("forecast-battle", battle.pk), ("forecast-line-up",):
        address = reverse(name, args=[gm.campaign_id, *more])
        assert client_of(officer).post(address, {"runs": 1}).status_code == 403
    theirs = gm.forecasts.last()
    assert client_of(officer).get(theirs.get_absolute_url()).status_code == 404
    assert poll(client_of(officer), theirs, cancel=1).status_code == 404


def test_a_line_up_is_forecast_without_starting_its_battle(gm):
    client, address = client_of(gm), reverse("forecast-line-up", args=[gm.campaign_id])
    fields = filled_in(client.get(reverse("new_battle", args=[gm.campaign_id])))
    assert client.post(address, fields | {"feet": "far"}).status_code == 400
    assert client.post(address, fields).url == Forecast.objects.get().get_absolute_url()
    assert len(Forecast.objects.get().state.ships) == 2
    assert not gm.campaign.battles.exists()


def test_one_runs_at_a_time_until_it_is_cancelled_or_its_process_dies(gm, officer, opponent):
    first, second, third = (jobs.ask(m, "", sample_battle()) for m in (gm, officer, opponent))

    def stages():
        return list(Forecast.objects.order_by("pk").values_list("stage", flat=True))

    for forecast in first, second:
        poll(client_of(forecast.member), forecast)
    assert stages() == ["running", "waiting", "waiting"]
    assert "Cancelled" in poll(client_of(gm), first, cancel=1).text
    poll(client_of(officer), second)
    assert stages() == ["stopped", "running", "waiting"]
    Forecast.objects.update(heard=timezone.now() - 2 * jobs.SILENT_FOR)
    poll(client_of(opponent), third)
    assert stages() == ["stopped", "waiting", "running"]


def test_the_command_forecasts_the_sample_with_no_database():
    out = call_command("forecast", runs=2, seed=3, stdout=StringIO())
    assert out.startswith("2 runs, seed 3")
    shares = re.findall(r"^(?:The party|Pirates|Draws) +(\d+)%", out, re.MULTILINE)
    assert len(shares) == 3
    assert sum(map(int, shares)) == 100


def test_the_command_finds_a_stored_battle_by_name_or_number(campaign):
    battle = journal.open_battle(campaign, "Ambush", sample_battle())
    assert "1 run," in call_command("forecast", "ambush", runs=1, stdout=StringIO())
    journal.open_battle(campaign, "Ambush", sample_battle())
    for arguments, cause in (
        (["Ambush"], f"numbers: .*{battle.pk} "),
        (["9999"], "No stored battle"),
        (["--runs=0"], "from 1 to"),
    ):
        with pytest.raises(CommandError, match=cause):
            call_command("forecast", *arguments)
