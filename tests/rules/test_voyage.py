import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rules import voyage
from combat.rules.errors import Refusal
from combat.rules.moving import muster
from combat.rules.sheets import Sheet
from combat.rules.state import HULL
from combat.rules.voyage_text import miles_text, read_miles, time_text

M = 1_000_000
WIZARD = muster.enlist("w", Sheet("Wizard", hp=30, slots=(4, 3, 2)), "party")


def ship(charges=20, reserve=0, capacity=20, fish=0):
    whole = muster.launch(replace(STOCK["heron"], capacity=capacity), "heron", "Heron", "party")
    return replace(whole, charges=charges, reserve=reserve, fish=fish)


def stores(ship):
    return ship.charges, ship.reserve


@pytest.mark.rule("travel")
@pytest.mark.parametrize(
    ("miles", "charges", "days"),
    [(1, 1, 1), (10 * M, 1, 1), (10 * M + 1, 2, 1), (100 * M, 10, 1), (100 * M + 1, 11, 2),
     (200 * M, 20, 2)],
)  # fmt: skip
def test_a_leg_burns_a_charge_for_each_ten_million_miles_begun(miles, charges, days):
    leg = voyage.travel(ship(), miles)
    assert (leg.burned, leg.days, leg.short, leg.ship.charges) == (charges, days, 0, 20 - charges)
    assert leg.time == Fraction(miles, 100 * M)


@pytest.mark.rule("travel")
def test_a_ship_that_runs_dry_stops_where_her_charges_took_her():
    leg = voyage.travel(ship(charges=7, reserve=5), 250 * M)
    assert (leg.needed, leg.burned, leg.miles, leg.short) == (25, 12, 120 * M, 130 * M)
    assert (leg.time, stores(leg.ship)) == (Fraction(6, 5), (0, 0))
    assert voyage.travel(ship(), 200 * M + 1).short == 1


@pytest.mark.rule("travel")
@pytest.mark.parametrize(
    ("stranded", "cause"),
    [
        (ship().with_part("helm", hp=0), "Helm is wrecked"),
        (ship().with_part("core", hp=0), "Core is wrecked"),
        (ship(charges=0), "no charges"),
        (ship(charges=0, reserve=9, capacity=0), "hold no charges"),
    ],
)
def test_jamming_needs_a_helm_a_core_and_a_charge(stranded, cause):
    with pytest.raises(Refusal, match=cause):
        voyage.travel(stranded, M)


@pytest.mark.rule("charges")
def test_the_reserve_tops_the_core_up_each_day_and_nothing_refills_for_free():
    assert stores(voyage.topped_up(ship(3, 50))) == (20, 33)
    assert stores(voyage.topped_up(ship(3, 5))) == (8, 0)
    assert stores(voyage.topped_up(ship(3, 0))) == (3, 0)
    assert stores(voyage.topped_up(ship(0, 9).with_part("core", hp=0))) == (0, 9)
    assert stores(voyage.travel(ship(20, 30), 250 * M).ship) == (20, 5)


@pytest.mark.rule("travel")
@pytest.mark.rule("charges")
def test_a_leg_comes_to_the_same_as_sailing_it_day_by_day():
    rng = random.Random(6)
    for _ in range(300):
        capacity = rng.choice((1, 4, 10, 20, 35))
        core, reserve = rng.randint(1, capacity), rng.randint(0, 80)
        miles = rng.choice((rng.randint(1, 900 * M), rng.randint(1, 90) * 10 * M))
        leg, left, days = voyage.travel(ship(core, reserve, capacity), miles), miles, 0
        while True:
            drawn = min(capacity - core, reserve)
            core, reserve = core + drawn, reserve - drawn
            if not (left and core):
                break
            run = min(left, 100 * M, core * 10 * M)
            left, core, days = left - run, core - -(-run // (10 * M)), days + 1
        assert (leg.short, leg.days, stores(leg.ship)) == (left, days, (core, reserve))


@pytest.mark.rule("refuelling")
@pytest.mark.parametrize(
    ("rarity", "after"),
    [("common", (20, 0)), ("uncommon", (20, 40)), ("rare", (20, 90)), ("very rare", (20, 190)),
     ("legendary", (20, 490))],
)  # fmt: skip
def test_an_item_fills_the_core_and_then_the_reserve(rarity, after):
    assert stores(voyage.fed_items(ship(10), rarity, 1)) == after


@pytest.mark.rule("refuelling")
def test_a_fish_is_one_charge():
    fed = voyage.fed_fish(ship(18, fish=3), 3)
    assert (stores(fed), fed.fish) == ((20, 1), 0)
    with pytest.raises(Refusal, match="only 3"):
        voyage.fed_fish(ship(18, fish=3), 4)


@pytest.mark.rule("refuelling")
def test_a_slot_is_worth_its_level():
    fed, wizard = voyage.fed_slots(ship(0), WIZARD, 3, 2)
    assert (fed.charges, wizard.slots) == (6, (4, 3, 0))
    for caster, level, count in ((WIZARD, 3, 3), (WIZARD, 4, 1), (replace(WIZARD, hp=0), 1, 1)):
        with pytest.raises(Refusal):
            voyage.fed_slots(ship(0), caster, level, count)


@pytest.mark.rule("repairs")
def test_the_berth_rate_is_a_day_and_20_gp_for_each_hp_mended():
    most = STOCK["heron"].hull.hp
    hurt = ship().with_part(HULL, hp=most - 40).with_part("helm", hp=0)
    mended, bill = voyage.repaired(hurt, {HULL: 41, "helm": 1, "core": 5})
    assert [mended.parts[key].hp for key in (HULL, "helm", "core")] == [most, 1, 50]
    assert bill == (41, 41, 820)


@pytest.mark.rule("fifth-edition")
@pytest.mark.rule("helm-slots")
def test_a_long_rest_restores_all_but_exhaustion_and_ends_gained_slots():
    worn = replace(WIZARD, hp=1, temporary=5, slots=(6, 0, 0), exhaustion=5)
    assert voyage.rested(worn) == replace(WIZARD, hp=15, exhaustion=4)
    assert voyage.rested(worn, nights=2) == replace(WIZARD, exhaustion=3)
    assert voyage.rested(dead := replace(worn, hp=0, dead=True)) == dead


@pytest.mark.parametrize(
    "typed",
    ["250 million miles", "250m", " 250M mi. ", "250 Million", "250,000,000", "250 000 000",
     "250.000.000", "250\u202f000\u202f000 miles", "250'000'000", "0.25 billion", ".25bn", "0,25 b",
     "0,250 billion", "2.5e8", "2.5 days", "2,5 days", "60 hours", "250,000k", "250000000.0",
     "\uff12\uff15\uff10 million", "402,336,000 km"],
)  # fmt: skip
def test_a_distance_reads_the_same_however_it_is_typed(typed):
    assert read_miles(typed) == 250 * M


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("250", "250 miles, or 250 million"), ("0 miles", "a mile or more"), ("-5m", "such as"),
     ("far", "such as"), ("", "such as"), ("1,2,3 m", "such as"), ("2 5 m", "such as"),
     ("9e99", "at most"), ("3 parsecs", "such as"), ("2m days", "such as")],
)  # fmt: skip
def test_a_doubtful_distance_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_miles(typed)


def test_a_distance_reads_back_as_it_is_written():
    rng = random.Random(2)
    for _ in range(300):
        miles = rng.randint(1, 99_999) * 10 ** rng.randint(0, 10)
        assert read_miles(miles_text(miles)) == miles
    assert time_text(Fraction(5, 2)) == "2 days and 12 hours"
