"""An import that waits for its preview outlasts an upgrade."""

import msgspec

from tests.cast import client_of

CLAW = {
    "name": "Claw",
    "text": "The target is grappled (escape DC 11).",
    "charm": {"name": "Claw", "conditions": ["grappled"]},
}
CRAB = {"name": "Crab", "warnings": [], "sheet": {"name": "Crab", "powers": [CLAW]}, "fastest": 30}


def test_one_from_version_1_is_upgraded(gm, campaign):
    old = {"format": "5etools", "finds": [{"type": "creature", **CRAB}]}
    upload = gm.uploads.create(name="crab.json", packed=msgspec.msgpack.encode(old))
    client_of(gm).post(upload.get_absolute_url(), {"everything": ["0"]})
    assert campaign.monsters.get().sheet.powers[0].charm.escape_dc == 11
