from django.db import models
from django.urls import reverse

from combat.campaigns.fields import new_key
from combat.campaigns.models.campaign import Campaign


class Picture(models.Model):
    """Deck art or a portrait. Sheets and designs name it by its key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    key = models.CharField(max_length=16, default=new_key, editable=False)
    file = models.FileField(upload_to="pictures")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="picture_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.key])
