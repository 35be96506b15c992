"""A battle is a journal of steps."""

from django.db import models

from combat.campaigns.models import Campaign


class Battle(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    name = models.CharField(max_length=80)
    created = models.DateTimeField(auto_now_add=True)
    ended = models.DateTimeField(null=True, blank=True, editable=False)
    written_back = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/battles/{self.pk}/"


class Step(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    version = models.PositiveIntegerField()
    command_id = models.CharField(max_length=64)
    actor = models.CharField(max_length=80)
    command = models.JSONField(default=dict)
    log = models.JSONField(default=list)
    snapshot = models.BinaryField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "version"], name="one_step_a_version"),
            models.UniqueConstraint(fields=["battle", "command_id"], name="one_step_a_command"),
        ]

    def __str__(self) -> str:
        return f"Step {self.version}"
