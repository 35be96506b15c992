from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from combat.rules.state import Options

if TYPE_CHECKING:
    from combat.campaigns.models.people import Member


def option(label: str, default: str, other: str, help_text: str) -> models.BooleanField[bool, bool]:
    choices = [(False, default), (True, other)]
    return models.BooleanField(label, default=False, choices=choices, help_text=help_text)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    notes = models.TextField(
        "shared notes", blank=True, help_text="Everyone in the campaign reads these on its home."
    )
    secret_notes = models.TextField(blank=True, help_text="Only GMs can read these.")
    archived = models.BooleanField(
        default=False, help_text="It keeps everything, but is put away and takes no new players."
    )
    created = models.DateTimeField(default=timezone.now, editable=False)

    literal_ram = option(
        "ram damage",
        "Scaled",
        "Literal",
        "Literal counts speed in feet, not tens of feet: one ram wrecks most hulls.",
    )
    free_manoeuvre = option(
        "helm",
        "One manoeuvre a turn",
        "One free manoeuvre, and an action",
        "With a free manoeuvre, the action can be Barrel Roll or Dogfighting.",
    )
    unrolled_course = option(
        "normal operation",
        "Rolled",
        "Not rolled",
        "Whether the helm rolls on a turn when it picks nothing else.",
    )
    open_numbers = option(
        "enemy numbers",
        "Hidden until scanned",
        "Open",
        "Whether players see an enemy's AC, speed and hit points.",
    )
    alternating_diagonals = option(
        "diagonals", "5 ft", "Alternating 5 and 10 ft", "What a diagonal step costs on deck."
    )

    class Meta:
        ordering = ["archived", "name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in Options.__struct_fields__})

    def lock(self) -> None:
        """Until this transaction ends, no other starts a battle, ends one or sails a ship."""
        Campaign.objects.select_for_update(no_key=True).get(pk=self.pk)

    def add_gm(self, user: User) -> "Member":
        standing = {"role": "gm", "removed": False}
        new = {"name": user.username[:40], "is_creator": not self.members.filter(role="gm")}
        member, _ = self.members.update_or_create(
            user=user, defaults=standing, create_defaults=standing | new
        )
        return member
