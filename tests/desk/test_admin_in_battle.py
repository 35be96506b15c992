from django.urls import reverse

from combat.rooms.launch import start_sample
from tests.cast import client_of
from tests.forms import submit


def test_what_a_battle_will_write_back_is_changed_only_in_the_room(gm):
    battle = start_sample(gm.user)
    ship, officer = battle.campaign.ships.first(), battle.campaign.characters.first()
    for row, page, changes in (
        (ship, "shipyard_campaignship", {"charges": "1", "hp_hull": "1", "name": "Egret"}),
        (officer, "campaigns_character", {"exhaustion": "3", "sheet-name": "Egret"}),
    ):
        address = reverse(f"admin:{page}_change", args=[row.pk])
        assert battle.get_absolute_url() in client_of(gm).get(address).text
        submit(client_of(gm), address, changes)
        row.refresh_from_db()
        assert row.name == "Egret"
    assert (ship.charges, ship.hp, officer.exhaustion) == (20, {}, 0)
