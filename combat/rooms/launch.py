"""Opening a battle, and claiming the ships and characters that fight in it."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Q

from combat.campaigns.models import Campaign
from combat.content import sample
from combat.rooms.models import Battle, Claim
from combat.rooms.storage import journal
from combat.rules.errors import Refusal
from combat.rules.state import Battle as State
from combat.shipyard import fleet
from combat.shipyard.models import Berth


@transaction.atomic
def start(campaign: Campaign, name: str, state: State) -> Battle:
    battle = journal.open_battle(campaign, name, state)
    claim(battle, state.ships, state.creatures)
    return battle


def claim(battle: Battle, ship_keys: Collection[str], character_keys: Collection[str]) -> list[int]:
    """Gives the claims that are new. The database refuses one that another battle holds."""
    ships = battle.campaign.ships.filter(key__in=ship_keys).exclude(claim__battle=battle)
    characters = battle.campaign.characters.filter(key__in=character_keys)
    characters = characters.exclude(claim__battle=battle)
    claims = [Claim(battle=battle, ship=ship) for ship in ships]
    claims += [Claim(battle=battle, character=character) for character in characters]
    try:
        with transaction.atomic():
            return [made.pk for made in Claim.objects.bulk_create(claims)]
    except IntegrityError:
        if taken := Claim.objects.filter(Q(ship__in=ships) | Q(character__in=characters)).first():
            raise Refusal(f"{taken}. End that battle first.") from None
        raise


def release(claims: list[int]) -> None:
    Claim.objects.filter(pk__in=claims).delete()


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
