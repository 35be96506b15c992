"""Tells open rooms, which this app may not import, that the table has changed."""

from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import Signal, receiver

from combat.campaigns.models import Campaign, Character, Member, Picture

# Sent with `campaign_id`, after the commit: members, accounts, seats, characters or options.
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


@receiver(pre_save, sender=User)
def account_changing(instance: User, **_: Any) -> None:
    instance.earlier = User.objects.filter(pk=instance.pk).first()  # type: ignore[attr-defined]


@receiver(post_save, sender=User)
def account_changed(instance: User, **_: Any) -> None:
    """Deleting an account needs nothing here, since its members are deleted too."""
    earlier: User = getattr(instance, "earlier", None) or instance
    new_password = instance.password != earlier.password
    deactivated = earlier.is_active and not instance.is_active
    if new_password:
        lift_lockout(username=instance.username)
    if new_password or deactivated:
        for member in instance.memberships.filter(removed=False):
            if deactivated:
                member.close_links()
            announce(member.campaign_id)


@receiver(post_delete, sender=Picture)
def picture_deleted(instance: Picture, **_: Any) -> None:
    if not Picture.objects.filter(file=instance.file.name).exists():  # a copy may share the file
        transaction.on_commit(lambda: instance.file.delete(save=False))
