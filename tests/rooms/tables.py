"""The sample battle with people at it."""

from types import SimpleNamespace

from combat.content.sample import NAME, sample_battle
from combat.rooms import journal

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


def on_heron(x, y):
    return {"ship": "heron", "deck": 0, "x": x, "y": y}


async def start_fight(gm_page):
    """Heron goes first."""
    await gm_page.do("set-initiative", target="heron", initiative=30)
    await gm_page.do("set-initiative", target="grudge", initiative=1)
    await gm_page.do("roll-initiative")
