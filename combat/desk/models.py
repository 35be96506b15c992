from datetime import timedelta
from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from combat.autopilot.forecast import Outlook
from combat.campaigns.fields import RecordField
from combat.campaigns.models import Member
from combat.imports import uploads
from combat.imports.finds import Haul
from combat.rules.state import Battle

KEPT_FOR, KEPT_EACH = timedelta(days=1), 5


class Upload(models.Model):
    """What was understood of a file, waiting for its preview. The file itself isn't kept."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=80)
    packed = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import-preview", args=[self.member.campaign_id, self.pk])

    @cached_property
    def haul(self) -> Haul:
        return uploads.unpack(self.packed)

    @classmethod
    def hold(cls, member: Member, name: str, haul: Haul) -> "Upload":
        """Keep it, and forget those that were abandoned."""
        upload = member.uploads.create(name=name, packed=msgspec.msgpack.encode(haul))
        surplus = member.uploads.order_by("-pk").values("pk")[KEPT_EACH:]
        stale = models.Q(created__lt=timezone.now() - KEPT_FOR)
        cls.objects.filter(stale | models.Q(pk__in=surplus)).delete()
        return upload


class Forecast(models.Model):
    """A fight to play many times, and what has been found so far."""

    class Stage(models.TextChoices):
        WAITING, RUNNING, DONE = "waiting", "running", "done"
        STOPPED, FAILED = "stopped", "failed"

    member = models.ForeignKey(Member, models.CASCADE, related_name="forecasts")
    title = models.TextField()
    state = RecordField(Battle)
    runs = models.PositiveIntegerField()
    seed = models.PositiveIntegerField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING)
    outlook = RecordField(Outlook, null=True)  # type: ignore[misc]
    heard = models.DateTimeField(default=timezone.now)  # from the process that is playing it
    watched = models.DateTimeField(default=timezone.now)  # by the page that shows it

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["stage"], condition=models.Q(stage="running"), name="one_forecast_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("forecast", args=[self.member.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.stage in (self.Stage.WAITING, self.Stage.RUNNING)


class Receipt(models.Model):
    """A POST that is running, or its response, kept for any repeat of it. See `repeats`."""

    key = models.CharField(max_length=64, unique=True)
    key_after = models.CharField(max_length=64, db_index=True)
    series = models.CharField(max_length=64, db_index=True)
    wrote = models.BooleanField(default=False)  # set in the same transaction as what it stored
    response = models.BinaryField(null=True)
    heartbeats = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
