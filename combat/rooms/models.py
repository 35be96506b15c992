"""A battle is a journal of steps. What people say is kept beside it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from combat.campaigns.fields import RecordField, new_key
from combat.campaigns.models import Campaign, Character
from combat.rooms.storage.records import Speech
from combat.shipyard.models import CampaignShip


class Battle(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    name = models.CharField(max_length=80)
    created = models.DateTimeField(default=timezone.now, editable=False)
    ended = models.DateTimeField(null=True, blank=True, editable=False)
    written_back = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])


class Claim(models.Model):
    """A ship or a character is in one open battle at most."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="claims")
    ship = models.OneToOneField(CampaignShip, models.CASCADE, null=True, related_name="claim")
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="claim")

    def __str__(self) -> str:
        return f"{self.ship or self.character} is in the battle “{self.battle}”"


class Step(models.Model):
    """One accepted command, and the battle as it left it."""

    # The unique constraints index this already, and each index slows each move.
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps", db_index=False)
    version = models.PositiveIntegerField()
    command_id = models.CharField(max_length=64)
    group = models.CharField(max_length=64, default="")  # steps that one undo takes back together
    actor = models.CharField(max_length=80)
    command = models.JSONField(default=dict)
    dice = models.JSONField(default=list)  # the faces that the server rolled
    log = models.JSONField(default=list)
    undone_by = models.PositiveIntegerField(default=0)  # the version of the undo, if any
    snapshot = models.BinaryField(null=True)  # only the latest steps keep theirs
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "version"], name="one_step_a_version"),
            models.UniqueConstraint(fields=["battle", "command_id"], name="one_step_a_command"),
        ]

    def __str__(self) -> str:
        return f"Step {self.version}"


class Copy(models.Model):
    """A design or a sheet as it entered a battle. Steps name it by the digest of its data."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="copies", db_index=False)
    digest = models.CharField(max_length=24)
    data = models.BinaryField()

    class Meta:
        verbose_name_plural = "copies"
        constraints = [models.UniqueConstraint(fields=["battle", "digest"], name="one_copy")]

    def __str__(self) -> str:
        return self.digest


class Remark(models.Model):
    """A line of chat. No undo takes it back."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="remarks", db_index=False)
    key = models.CharField(max_length=64, default=new_key)  # the id of the command that said it
    after = models.PositiveIntegerField()  # the version of the step that it follows in the log
    speech = RecordField(Speech)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="one_remark_a_key")]
        indexes = [models.Index(fields=["battle", "id"], name="remarks_in_order")]

    def __str__(self) -> str:
        return self.speech.text
