"""Opening a battle, and claiming the ships and characters that fight in it."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Q

from combat.campaigns.models import Campaign
from combat.content import sample
from combat.rooms import journal
from combat.rooms.models import Battle, Claim
from combat.rules.errors import Refusal
from combat.rules.state import Battle as State
from combat.shipyard import fleet
from combat.shipyard.models import Berth


def start(campaign: Campaign, name: str, state: State) -> Battle:
    """The database refuses a second claim, so two GMs who click at once can't share a ship."""
    ships = campaign.ships.filter(key__in=state.ships)
    characters = campaign.characters.filter(key__in=state.creatures)
    try:
        with transaction.atomic():
            battle = journal.open_battle(campaign, name, state)
            claims = [Claim(battle=battle, ship=ship) for ship in ships]
            claims += [Claim(battle=battle, character=character) for character in characters]
            Claim.objects.bulk_create(claims)
    except IntegrityError:
        taken = Claim.objects.filter(Q(ship__in=ships) | Q(character__in=characters))
        if claim := taken.first():
            raise Refusal(f"{claim}. End that battle first.") from None
        raise
    return battle


@transaction.atomic
def start_sample(user: User) -> Battle:
    """A new campaign that holds the sample's ships and officers, with its battle open."""
    campaign = Campaign.objects.create(name=sample.NAME)
    campaign.add_gm(user)
    state = sample.sample_battle()
    for ship in state.ships.values():
        company = [c for c in state.creatures.values() if c.company == ship.id]
        row = fleet.adopt(campaign, ship, company)
        for officer in (c for c in company if c.character):
            character = campaign.characters.create(
                key=officer.id, sheet=officer.sheet, post=officer.post or ""
            )
            Berth.objects.create(character=character, ship=row)
    return start(campaign, "Pirates off the bow", state)
