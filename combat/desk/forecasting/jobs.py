"""Forecasts wait in the database, and the site works on one at a time, whichever worker has it."""

import logging
import secrets
import threading
import time
from contextlib import closing, suppress
from datetime import timedelta

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from combat.autopilot import workers
from combat.autopilot.forecast import USUAL_RUNS, outlook
from combat.autopilot.trial import Result
from combat.campaigns.models import Member
from combat.desk.models import Forecast
from combat.rules.state import Battle

logger = logging.getLogger(__name__)
Stage = Forecast.Stage
KEPT_EACH, REPORT_SECONDS = 10, 0.5
SILENT_FOR = timedelta(seconds=15)  # its process has died, so it can be begun again
UNWATCHED_FOR = timedelta(seconds=90)  # a hidden tab may ask only once a minute


def ask(
    member: Member, title: str, state: Battle, runs: int = USUAL_RUNS, seed: int | None = None
) -> Forecast:
    """Queue a forecast, in place of any that this member is still waiting for."""
    workers.check(state)
    stop(member.forecasts.all())
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    forecast = member.forecasts.create(title=title, state=state, runs=runs, seed=seed)
    surplus = member.forecasts.order_by("-pk").values("pk")[KEPT_EACH:]
    Forecast.objects.filter(pk__in=surplus).delete()
    return forecast


def stop(forecasts: QuerySet[Forecast]) -> None:
    forecasts.filter(stage__in=(Stage.WAITING, Stage.RUNNING)).update(stage=Stage.STOPPED)


def watch(forecast: Forecast) -> None:
    """Note that someone still wants it, and begin it if nothing else is running."""
    now, this = timezone.now(), Forecast.objects.filter(pk=forecast.pk)
    this.update(watched=now)
    running = Forecast.objects.filter(stage=Stage.RUNNING)
    running.filter(heard__lt=now - SILENT_FOR).update(stage=Stage.WAITING)
    with suppress(IntegrityError), transaction.atomic():
        if this.filter(stage=Stage.WAITING).update(stage=Stage.RUNNING, heard=now):
            thread = threading.Thread(target=_work, args=(forecast,), daemon=True)
            transaction.on_commit(thread.start)


def _work(forecast: Forecast) -> None:
    this = Forecast.objects.filter(pk=forecast.pk, stage=Stage.RUNNING)
    try:
        _gather(forecast, this)
    except Exception:
        logger.exception("A forecast failed")
        this.update(stage=Stage.FAILED)
    finally:
        connection.close()


def _gather(forecast: Forecast, this: QuerySet[Forecast]) -> None:
    results: list[Result] = []
    due = 0.0
    with closing(workers.trials(forecast.state, forecast.runs, forecast.seed, spare=1)) as trials:
        for result in trials:
            results += [result] if result else []
            if time.monotonic() >= due:
                due, now = time.monotonic() + REPORT_SECONDS, timezone.now()
                so_far = outlook(forecast.state, results) if results else None
                wanted = this.filter(watched__gt=now - UNWATCHED_FOR)
                if not wanted.update(outlook=so_far, heard=now):
                    return stop(this)
    this.update(outlook=outlook(forecast.state, results), stage=Stage.DONE)
    return None
