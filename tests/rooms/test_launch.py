import pytest

from combat.content.sample import sample_battle
from combat.rooms import launch
from combat.rooms.storage import journal
from combat.rules.errors import Refusal


def test_the_sample_is_a_campaign_with_seats_ships_and_an_open_battle(gm):
    battle = launch.start_sample(gm.user)
    campaign, state = battle.campaign, journal.load(battle.pk).state
    assert campaign.members.get().user == gm.user
    assert {c.key: c.berth.ship.key for c in campaign.characters.all()} == dict.fromkeys(
        ("isolde", "sefa", "quill", "brannock", "tamsin"), "heron"
    )
    for ship in campaign.ships.all():
        hands = {c.id for c in state.creatures.values() if c.grade and c.company == ship.key}
        assert {hand.key for hand in ship.crew.all()} == hands
    assert campaign.ships.get(key="heron").fish == 6


def test_two_open_battles_cant_claim_one_ship(gm):
    campaign = launch.start_sample(gm.user).campaign
    with pytest.raises(Refusal, match="Heron is in the battle"):
        launch.start(campaign, "Another", sample_battle())
    assert campaign.battles.count() == 1
