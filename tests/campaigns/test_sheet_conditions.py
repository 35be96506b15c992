"""A power's conditions, typed on a sheet."""

from combat.content.officers import PARTY
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power, Sheet
from tests.cast import client_of
from tests.forms import submit

CLAW = Power("Claw", to_hit=3, reach=5)
HOLD = Charm("Claw", conditions=("grappled", "restrained"), escape_dc=11, largest="medium")


def saved(gm, sheet, **typed):
    """The page's answer, and the sheet as it is then."""
    monster = gm.campaign.monsters.create(sheet=sheet)
    fields = {f"power-0-{name}": value for name, value in typed.items()}
    response = submit(client_of(gm), monster.get_absolute_url(), fields)
    monster.refresh_from_db()
    return response, monster.sheet


def test_a_hold_is_typed_in_and_taken_off(gm):
    crab = Sheet("Crab", powers=(CLAW,))
    _, armed = saved(gm, crab, conditions=[*HOLD.conditions], escape_dc="11", largest="medium")
    assert armed.powers[0].charm == HOLD
    assert saved(gm, armed, conditions=[], escape_dc="", largest="")[1] == crab


def test_changing_how_long_it_lasts_keeps_what_the_form_doesnt_show(gm):
    inspiration = PARTY["captain"].powers[1]
    _, sheet = saved(gm, Sheet("Bard", powers=(inspiration,)), rounds="1", ends="target end")
    charm = sheet.powers[0].charm
    assert (charm.rounds, charm.ends, charm.once) == (1, "target end", True)
    assert charm.modifiers == inspiration.charm.modifiers


def test_an_escape_dc_with_nothing_to_escape_is_an_error(gm):
    response, sheet = saved(gm, Sheet("Crab", powers=(CLAW,)), escape_dc="11")
    assert "Pick a condition" in response.text
    assert sheet.powers == (CLAW,)


def test_a_bonus_to_all_saves_is_typed_in(gm):
    monster = gm.campaign.monsters.create(sheet=Sheet("Crab"))
    assert 'name="sheet-all_saves"' in client_of(gm).get(monster.get_absolute_url()).text
    submit(client_of(gm), monster.get_absolute_url(), {"sheet-all_saves": "1"})
    monster.refresh_from_db()
    assert monster.sheet.save_bonus("wis") == 1
