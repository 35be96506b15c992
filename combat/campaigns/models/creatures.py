"""The creatures that a campaign keeps between battles."""

from typing import Any, cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from combat.campaigns.fields import RecordField, new_key
from combat.campaigns.models.campaign import Campaign
from combat.campaigns.models.people import Member
from combat.rules import conditions, consistency
from combat.rules.errors import require
from combat.rules.moving import muster
from combat.rules.sheets import Sheet
from combat.rules.ships import posts
from combat.rules.state import Creature
from combat.rules.terms import POSTS, Post


class Sheeted(models.Model):
    sheet = RecordField(Sheet)
    name = models.CharField(max_length=80, editable=False)  # the sheet's, to search and sort by

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.sheet.name
        super().save(*args, **kwargs)


class Character(Sheeted):
    """An officer, and a seat at the table: whoever is its `player` runs it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.CharField(max_length=16, default=new_key, editable=False)  # its id in battles
    post = models.CharField(
        max_length=11, blank=True, choices=[("", "No post"), *((p, p.capitalize()) for p in POSTS)]
    )
    player = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="characters",
        help_text="With none, the seat is free. A GM’s own characters are hidden from players.",
    )
    hp = models.PositiveIntegerField(
        "hit points left", null=True, blank=True, help_text="Leave empty if unhurt."
    )
    temporary = models.PositiveIntegerField("temporary hit points", default=0, editable=False)
    slots = models.JSONField(null=True, editable=False)  # left, by level; None if all are
    exhaustion = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(6)])
    dead = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="character_key")]

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.key])

    def clean(self) -> None:
        if not self.dead and (why := consistency.why_not_alive(self.exhaustion)):
            raise ValidationError(why)

    def check_post(self) -> None:
        """Before saving: refuse to take up a post that a shipmate holds."""
        berthed = Character.objects.filter(berth__isnull=False)
        stored = berthed.filter(pk=self.pk).first()
        if not stored or self.why_unfit or (stored.post == self.post and not stored.why_unfit):
            return
        shipmates = berthed.filter(berth__ship=stored.berth.ship_id)
        why = consistency.why_not_posted(self._officer, (other._officer for other in shipmates))
        require(not why, why)

    @property
    def _officer(self) -> Creature:
        post = cast(Post, self.post) or None
        return replace(muster.enlist(self.key, self.sheet, "", post=post), dead=self.dead)

    @property
    def why_unfit(self) -> str:
        """Why they can't hold their post. Empty if they can."""
        officer = self._officer
        return posts.why_unfit(officer, officer.post) if officer.post else ""

    @property
    def is_secret(self) -> bool:
        """A GM's own characters are hidden from players."""
        return bool(self.player and self.player.is_gm)

    @property
    def hp_most(self) -> int:
        """Exhaustion can halve the sheet's."""
        rested = muster.enlist("", self.sheet, "")
        return conditions.most_hp(replace(rested, exhaustion=self.exhaustion))

    @property
    def hp_left(self) -> int:
        return self.hp_most if self.hp is None else min(self.hp, self.hp_most)

    @property
    def slots_left(self) -> tuple[int, ...]:
        """The helm grants 1st-level slots beyond the sheet's, so only the others are capped."""
        if not self.slots:
            return self.sheet.slots
        left = dict(enumerate(self.slots))
        higher = enumerate(self.sheet.slots[1:], 1)
        return (self.slots[0], *(min(most, left.get(i, most)) for i, most in higher))


class Monster(Sheeted):
    """An entry in a campaign's bestiary."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="monsters")

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "bestiary"

    def get_absolute_url(self) -> str:
        return reverse("monster", args=[self.campaign_id, self.pk])
