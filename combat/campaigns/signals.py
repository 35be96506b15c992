"""Tells open rooms, which this app may not import, that the table has changed."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver

from combat.campaigns.models import Campaign, Character, Member, Picture

# Sent with `campaign_id`, after the commit: members, seats, preferences, characters or options.
table_changed = Signal()


def announce(campaign_id: int) -> None:
    """Saving and deleting do this unasked. Call it after a bulk `update`."""
    transaction.on_commit(lambda: table_changed.send_robust(Campaign, campaign_id=campaign_id))


@receiver([post_save, post_delete], sender=Campaign)
def campaign_changed(instance: Campaign, **_: Any) -> None:
    announce(instance.pk)


@receiver([post_save, post_delete], sender=Member)
@receiver([post_save, post_delete], sender=Character)
def seat_changed(instance: Member | Character, **_: Any) -> None:
    announce(instance.campaign_id)


@receiver(post_delete, sender=Picture)
def picture_deleted(instance: Picture, **_: Any) -> None:
    if not Picture.objects.filter(file=instance.file.name).exists():  # a copy may share the file
        transaction.on_commit(lambda: instance.file.delete(save=False))
