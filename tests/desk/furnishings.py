"""Fills a campaign with one of everything that the admin shows."""

from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rooms.models import Step
from combat.rules.sheets import Sheet


def furnish(campaign, name):
    """Every row is called `name`."""
    player = campaign.members.create(name=name)
    campaign.invitations.create()
    character = campaign.characters.create(sheet=Sheet(name), player=player)
    campaign.monsters.create(sheet=Sheet(name))
    saved = campaign.designs.create(design=replace(STOCK["heron"], name=name), author=player)
    ship = campaign.ships.create(name=name, design=saved.design, source=saved)
    ship.crew.create(name=name, station="w1")
    ship.record(name)
    ship.berths.create(character=character)
    battle = campaign.battles.create(name=name)
    Step.objects.create(battle=battle, version=1, command_id="first", actor=name)
