"""The sample battle with people at it."""

import itertools
from types import SimpleNamespace

from django.contrib.auth.models import User
from msgspec.structs import replace

from combat.campaigns.models import Campaign
from combat.content.sample import NAME, sample_battle
from combat.rooms.storage import journal
from combat.rules.moving import muster
from tests.cast import headers_of

SEATS = {"gunner": "tamsin", "pilot": "sefa", "captain": "isolde", "opponent": "morrow"}
NAMES = {"gunner": "Gil", "pilot": "Pia", "captain": "Cass", "opponent": "Oskar"}


def seat(campaign, state, name, key):
    """A new player, who runs that creature."""
    member, creature = campaign.members.create(name=name), state.creatures[key]
    campaign.characters.create(
        key=key, sheet=creature.sheet, post=creature.post or "", player=member
    )
    return member


def sample_table(gm, state=None, seats=SEATS):
    """Has `battle`, `campaign`, `gm`, `spectator`, and a member for each of the seats."""
    campaign, state = gm.campaign, state or sample_battle()
    players = {
        role: seat(campaign, state, NAMES.get(role, role), key) for role, key in seats.items()
    }
    spectator = campaign.members.create(name="Sam", role="spectator")
    battle = journal.open_battle(campaign, NAME, state)
    return SimpleNamespace(battle=battle, campaign=campaign, gm=gm, spectator=spectator, **players)


def fleet_battle(ships):
    """The sample, with more ships like its two in rows behind them: 30 creatures to each."""
    state = sample = sample_battle()
    models = itertools.cycle(sample.ships.values())
    for number, model in zip(range(2, ships), models, strict=False):
        x, y = number // 4 * 250, number % 4 * 200 + 200
        ship = replace(model, id=f"ship{number}", name=f"{model.name} {number}", x=x, y=y)
        company = [
            replace(c, id=f"{ship.id}{c.id}", company=ship.id, place=muster.UNPLACED)
            for c in sample.aboard(model)
        ]
        state = muster.embark(state, ship, company)
    return state


def for_remote_play(ships):
    """A table of seven, who make three audiences: the GM, five officers and an opponent."""
    user, _ = User.objects.get_or_create(username="Gwen", is_staff=True, is_superuser=True)
    seats = SEATS | {"navigator": "quill", "mechanic": "brannock"}
    table = sample_table(
        Campaign.objects.create(name=NAME).add_gm(user), fleet_battle(ships), seats
    )
    headers = {role: dict(headers_of(getattr(table, role))) for role in ("gm", *seats)}
    cookies = {role: found[b"cookie"].decode() for role, found in headers.items()}
    return {"battle": table.battle.pk, "campaign": table.campaign.pk, "cookies": cookies}


def on_heron(x, y):
    return {"ship": "heron", "deck": 0, "x": x, "y": y}


async def start_fight(gm_page):
    """Heron goes first."""
    await gm_page.do("set-initiative", target="heron", initiative=30)
    await gm_page.do("set-initiative", target="grudge", initiative=1)
    await gm_page.do("roll-initiative")


async def clear_for_action(gm_page):
    """As `start_fight`, and the helm has held course, so the guns may fire."""
    await start_fight(gm_page)
    await gm_page.do("hold-course", actor="sefa", faces=[20])
