"""Designs, the ships that a campaign has launched from them, and who serves aboard."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from combat.campaigns.fields import RecordField, new_key
from combat.campaigns.models import Campaign, Character, Member
from combat.rules import consistency
from combat.rules.ships.design import Design
from combat.rules.ships.stations import FITTINGS
from combat.rules.terms import GRADES


class ShipDesign(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="designs")
    design = RecordField(Design)
    name = models.CharField(max_length=80, editable=False)  # the design's, to search and sort by
    revision = models.PositiveIntegerField(default=1, editable=False)
    author = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="designs"
    )
    updated = models.DateTimeField(auto_now=True)
    editor = models.CharField(max_length=80, blank=True, editable=False)  # who changed it last
    shared = models.BooleanField(default=False, help_text="Players can open and change it.")
    # Who has asked the GM to launch or refit her. If the GM declines, until they have been told.
    asker = models.ForeignKey(Member, models.SET_NULL, null=True, editable=False, related_name="+")
    declined = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.design.name
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.campaign_id, self.pk])


class Snapshot(models.Model):
    """A design before and after one edit, or one undo, so that its author can take it back."""

    of = models.ForeignKey(ShipDesign, models.CASCADE, related_name="snapshots")
    revision = models.PositiveIntegerField()
    design = RecordField(Design)
    result = RecordField(Design)
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # None: anyone
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.design.name}, revision {self.revision}"


class CampaignShip(models.Model):
    """A ship in service. It has its own copy of the design, which only a refit changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ships")
    key = models.CharField(max_length=16, default=new_key, editable=False)  # its id in battles
    name = models.CharField(max_length=80)
    source = models.ForeignKey(
        ShipDesign,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="ships",
        verbose_name="built from",
    )
    design = RecordField(Design)
    hp = models.JSONField(default=dict, editable=False)  # by station id, and HULL; absent if whole
    temporary = models.JSONField(default=dict, editable=False)  # HP from Fortify, by part
    charges = models.PositiveIntegerField(default=0, help_text="In the Arcane Core.")
    reserve = models.PositiveIntegerField(default=0, help_text="Charges stored outside the Core.")
    fish = models.PositiveIntegerField(default=0, help_text="Caught, and not yet fed to the Core.")
    day = models.PositiveIntegerField(default=1, help_text="The date in her log.")
    lost = models.BooleanField(default=False, help_text="She keeps her log, but sails no more.")

    class Meta:
        ordering = ["pk"]
        verbose_name = "ship"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="ship_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("voyage", args=[self.campaign_id, self.key])

    def clean(self) -> None:
        if why := consistency.why_overcharged(self.design, self.charges or 0):
            raise ValidationError({"charges": why})

    def record(self, text: str) -> None:
        self.log.create(day=self.day, text=text)


class LogEntry(models.Model):
    """A line of a ship's log. Whoever may see the ship reads it."""

    ship = models.ForeignKey(CampaignShip, models.CASCADE, related_name="log")
    day = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "log"

    def __str__(self) -> str:
        return f"Day {self.day}"


class Crew(models.Model):
    """One hired hand."""

    ship = models.ForeignKey(CampaignShip, models.CASCADE, related_name="crew")
    key = models.CharField(max_length=16, default=new_key, editable=False)  # its id in battles
    name = models.CharField(max_length=80)
    grade = models.CharField(
        max_length=11, default="standard", choices=[(g, g.capitalize()) for g in GRADES]
    )
    trained = models.CharField(
        "trained for",
        max_length=10,
        blank=True,
        choices=[*((kind, f.name) for kind, f in FITTINGS.items()), ("weapon", "Weapons")],
    )
    station = models.CharField(max_length=16, blank=True)  # the id of the one that they work
    hp = models.PositiveIntegerField(null=True, editable=False)  # None if unhurt

    class Meta:
        ordering = ["pk"]
        verbose_name = "crew member"
        verbose_name_plural = "crew"

    def __str__(self) -> str:
        return self.name


class Berth(models.Model):
    """The ship that a character serves on."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="berth")
    ship = models.ForeignKey(CampaignShip, models.CASCADE, related_name="berths")

    def __str__(self) -> str:
        return f"{self.character} aboard {self.ship}"
