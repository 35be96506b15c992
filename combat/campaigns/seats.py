"""Taking and giving seats. A seat is a character."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from combat.campaigns.models import Campaign, Character, Member
from combat.campaigns.signals import announce
from combat.rules.errors import require


def free_seats(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(player=None, dead=False)


@transaction.atomic
def take(member: Member, keys: Collection[str]) -> None:
    """All of these seats or none, even if two people click at once."""
    require(not keys or member.role != Member.Role.SPECTATOR, "Ask the GM for a seat.")
    taken = free_seats(member.campaign).filter(key__in=keys).update(player=member)
    require(taken == len(set(keys)), "Someone has just taken that seat. Pick another.")
    announce(member.campaign_id)


@transaction.atomic
def give(character: Character, member: Member | None) -> None:
    if member and member.role == Member.Role.SPECTATOR:
        member.role = Member.Role.PLAYER
        member.save(update_fields=["role"])
    character.player = member
    character.save(update_fields=["player"])
