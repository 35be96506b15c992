"""Who is in a campaign, and the links that let them in."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from combat.campaigns.fields import new_token
from combat.campaigns.models.campaign import Campaign
from combat.rules.errors import require


class Member(models.Model):
    """Someone at the table. GMs have an account; everyone else has only a personal link."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"
        SPECTATOR = "spectator"

    class Reactions(models.TextChoices):
        ASK = "ask", "Ask me"
        ALWAYS = "always", "Always take them"
        NEVER = "never", "Never take them"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="memberships"
    )
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=9, choices=Role, default=Role.PLAYER)
    is_creator = models.BooleanField(default=False, editable=False)  # the campaign's first GM
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    own_dice = models.BooleanField(default=False, help_text="Rolls real dice and types the faces.")
    reactions = models.CharField(max_length=6, choices=Reactions, default=Reactions.ASK)
    removed = models.BooleanField(
        default=False, help_text="They lose their seats, and their link stops working at once."
    )
    joined = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        require(not self._why_invalid, self._why_invalid)
        with transaction.atomic():
            leaving = self.removed and Member.objects.filter(pk=self.pk, removed=False).exists()
            super().save(*args, **kwargs)
            if leaving:
                self.close_links()
            if self.removed or self.role == self.Role.SPECTATOR:
                self.characters.update(player=None)

    def clean(self) -> None:
        if self._why_invalid:
            raise ValidationError(self._why_invalid)

    @property
    def _why_invalid(self) -> str:
        ousted = self.is_creator and (self.removed or not self.is_gm)
        return f"{self} created this campaign, and stays its GM." if ousted else ""

    def close_links(self) -> None:
        """End their ways back in. A GM has seen every co-GM link, whoever made it."""
        self.token = new_token()
        Member.objects.filter(pk=self.pk).update(token=self.token)
        if self.is_gm:
            known = models.Q(maker=self) | models.Q(kind=Invitation.Kind.CO_GM)
            self.campaign.invitations.filter(known).update(revoked=True)

    def remove(self) -> None:
        self.removed = True
        self.save(update_fields=["removed"])

    def reset_link(self) -> None:
        """This signs them out everywhere."""
        self.token = new_token()
        self.save(update_fields=["token"])

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def link(self) -> str:
        return reverse("personal-link", args=[self.token])


class Invitation(models.Model):
    class Kind(models.TextChoices):
        PLAYERS = "players", "Players"
        SPECTATOR = "spectator", "Spectators, or a TV"
        CO_GM = "co-gm", "A co-GM (works once)"
        GM = "gm", "A further GM (works once)"

    campaign = models.ForeignKey(  # a further GM is invited to the server, not to a campaign
        Campaign, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    kind = models.CharField("for", max_length=9, choices=Kind, default=Kind.PLAYERS)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    revoked = models.BooleanField(
        default=False, help_text="The link stops working. Those who have joined stay."
    )
    maker = models.ForeignKey(Member, models.SET_NULL, null=True, editable=False, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["revoked", "-pk"]

    def __str__(self) -> str:
        return f"Invitation: {self.get_kind_display()}"

    @property
    def is_for_a_gm(self) -> bool:
        return self.kind in (self.Kind.CO_GM, self.Kind.GM)

    @property
    def link(self) -> str:
        return reverse("join", args=[self.token])
