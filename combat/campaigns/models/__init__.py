from combat.campaigns.models.campaign import Campaign
from combat.campaigns.models.creatures import Character, Monster
from combat.campaigns.models.people import Invitation, Member
from combat.campaigns.models.picture import Picture

__all__ = ["Campaign", "Character", "Invitation", "Member", "Monster", "Picture"]
