"""The campaign keeps the numbers that the room and the summary showed."""

import random

import pytest
from msgspec.structs import replace

from combat.rooms.gm.numbers import cells
from combat.rules.errors import Refusal
from combat.rules.state import HULL
from combat.shipyard.refit import Refit
from tests.forms import filled_in

PASSING = {"moved", "jamming", "successes", "failures"}  # these end with the battle


def type_over(voyagers, target, number, value, level=0):
    return voyagers.do("set-number", target=target, number=number, value=value, level=level)


def refit(voyagers, **changes):
    Refit(voyagers.heron, replace(voyagers.heron.design, **changes)).save()


def lasting_numbers(state):
    heron = state.ship("heron")
    found = {
        (key, cell.number, cell.level): cell.value
        for key in ("heron", "sefa", "tamsin")
        for cell in cells(state.piece(key))
        if cell.number not in PASSING
    }
    for station in heron.design.stations:
        part, fitting = heron.parts[station.id], station.fitting
        numbers = {
            "hp": part.hp,
            "temporary": part.temporary,
            "most hp": fitting.hp,
            "ac": fitting.ac,
        }
        found |= {(f"heron.{station.id}", number, 0): value for number, value in numbers.items()}
    return found


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_typed_over_can_be_there_in_the_next_battle(voyagers, seed):
    rng, on_offer = random.Random(seed), [*lasting_numbers(voyagers.state)]
    rng.shuffle(on_offer)
    for target, number, level in on_offer:
        typed = rng.choice(["+3", "-4", "7", "25", "500"] if number != "exhaustion" else "0145")
        try:
            type_over(voyagers, target, number, typed, level)
        except Refusal:
            continue
    for key in "sefa", "tamsin":  # the dead sail no more
        type_over(voyagers, key, "hp", "+1")
    shown = lasting_numbers(voyagers.state)
    voyagers.end(keep=["heron", *(f"{key}.statistics" for key in ("heron", "sefa", "tamsin"))])
    voyagers.start()
    assert lasting_numbers(voyagers.state) == shown


@pytest.mark.parametrize(("switches", "most"), [([], 400), (["heron.statistics"], 500)])
def test_a_hulls_hp_is_one_figure_in_the_summary_and_the_campaign(voyagers, switches, most):
    type_over(voyagers, "heron", "hp", 235)
    type_over(voyagers, "heron", "most hp", 500)
    page = voyagers.client.get(voyagers.summary).text
    for words in "<b>235</b><small>of 500 HP", "Hull 400 → 235", "Hull maximum HP 400 → 500":
        assert words in page
    voyagers.end(keep=["heron", *switches])
    assert (voyagers.heron.hp, voyagers.heron.design.hull.hp) == ({HULL: 235}, most)
    assert ("maximum HP" in voyagers.heron.log.first().text) == bool(switches)


def test_statistics_are_typed_over_for_one_battle_unless_the_gm_says(voyagers):
    design, sheets = (
        voyagers.heron.design,
        {c.key: c.sheet for c in voyagers.campaign.characters.all()},
    )
    type_over(voyagers, "heron", "most hp", 500)
    type_over(voyagers, "heron", "hp", 450)
    type_over(voyagers, "heron.w1", "most hp", 9)
    type_over(voyagers, "sefa", "ac", 25)
    type_over(voyagers, "sefa", "most hp", "+10")
    type_over(voyagers, "tamsin", "most hp", 7)
    voyagers.end()
    sefa, tamsin = voyagers.character("sefa"), voyagers.character("tamsin")
    assert (voyagers.heron.design, voyagers.heron.hp) == (design, {"w1": 9})
    assert (sefa.sheet, sefa.hp_left) == (sheets["sefa"], sheets["sefa"].hp)
    assert (tamsin.sheet, tamsin.hp_left) == (sheets["tamsin"], 7)


@pytest.mark.rule("charges")
def test_charges_that_a_core_refitted_in_mid_battle_cant_hold_go_to_the_reserve(voyagers):
    refit(voyagers, capacity=10)
    voyagers.end()
    assert (voyagers.heron.charges, voyagers.heron.reserve) == (10, 10)


def test_a_refit_and_a_typed_number_both_stand(voyagers):
    type_over(voyagers, "heron", "ac", 19)
    refit(voyagers, hull=replace(voyagers.heron.design.hull, speed=90))
    assert "Refitted since she joined" in voyagers.client.get(voyagers.summary).text
    voyagers.end(keep=["heron", "heron.statistics"])
    assert (voyagers.heron.design.hull.ac, voyagers.heron.design.hull.speed) == (19, 90)


def test_the_gm_is_told_that_crew_keep_only_their_wounds(voyagers):
    type_over(voyagers, "heron1", "most hp", 40)
    type_over(voyagers, "heron1", "hp", 30)
    name = voyagers.state.creature("heron1").name
    page = voyagers.client.get(voyagers.summary).text
    assert f"Crew keep only their wounds: {name}." in page
    assert "Crew wounded" not in page


def test_the_gms_switches_outlast_a_change_to_the_battle(voyagers):
    for name in "Prize", "Hulk":
        voyagers.do("add-ship", design=voyagers.heron.design, side="pirates", name=name)
    prize = next(key for key, ship in voyagers.state.ships.items() if ship.name == "Prize")
    form = filled_in(voyagers.client.get(voyagers.summary)) | {"keep": ["heron", prize]}
    for _ in range(2):
        type_over(voyagers, "heron", "fish", "+1")
        page = voyagers.client.post(voyagers.summary, form, follow=True)
        assert "since you looked" in page.text
        form = filled_in(page)
        assert form["keep"] == ["heron", prize]
    voyagers.client.post(voyagers.summary, form)
    assert [ship.name for ship in voyagers.campaign.ships.filter(lost=False)] == ["Heron", "Prize"]


def test_a_switch_that_the_gm_left_alone_follows_the_battle(voyagers):
    form = filled_in(voyagers.client.get(voyagers.summary))
    voyagers.do("set-fate", target="grudge", fate="breaks up")
    assert filled_in(voyagers.client.post(voyagers.summary, form, follow=True))["keep"] == ["heron"]
