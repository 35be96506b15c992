import pytest

from combat.content.creatures import CREATURES
from combat.imports.fivetools.entries import text_of
from combat.rules.building.checks import errors
from combat.rules.building.figures import keel_and_beam
from combat.rules.dice_text import read_damage
from combat.rules.errors import Refusal
from combat.rules.sheets import Area, Save
from combat.rules.ships.stations import BALLISTA, MANGONEL
from tests.imports.samples import homebrew, monster, one, read, vehicle

SHOT = (
    "{@atk rw} {@hit 6} to hit, range 300/1,200 ft., one target. {@h}1 ({@damage 6d8}) fire damage."
)


def mounted(design):
    return sorted((s.weapon for s in design.stations if s.weapon), key=lambda weapon: weapon.name)


def copy_of(base, mod, **fields):
    return {"name": "Copy", "_copy": {"name": base, "source": "Drift", "_mod": mod}, **fields}


@pytest.mark.parametrize(
    ("tagged", "plain"),
    [
        ("{@atkr m,r} {@hit 5}, {@h}", "Melee or Ranged Attack Roll: +5, Hit: "),
        ("{@actSave dex} {@dc 12}. {@actSaveFail}", "Dexterity Saving Throw: DC 12. Failure:"),
        ("{@item oar|XYZ|a paddle} {@spell glow|XYZ}", "a paddle glow"),
        ("{@b {@condition prone||flat}} {@book Ramming|XYZ|2}", "flat Ramming"),
        ("{@recharge} {@recharge 4}", "(Recharge 6) (Recharge 4–6)"),
        ({"type": "list", "items": [{"name": "A", "entry": "b"}, "c"]}, "A. b\nc"),
    ],
)
def test_tags(tagged, plain):
    assert text_of(tagged) == plain


def test_a_mixed_file():
    haul = read(homebrew())
    assert [find.name for find in haul.finds] == ["Lantern Barge", "Glass Ray", "Old Glass Ray"]
    assert "Thug (MM)" in haul.skipped[0]
    assert (haul.finds[2].sheet.hp, haul.finds[2].sheet.ac) == (133, 14)


def test_a_monster():
    sheet = one(monster()).sheet
    barb, glare = sheet.powers
    assert (sheet.size, sheet.speed, sheet.fly, sheet.siege) == ("huge", 0, 70, True)
    assert (sheet.attacks, sheet.multiattack, sheet.proficiency) == (2, ("Barb", "Barb"), 3)
    assert barb.damage == read_damage("2d8+5 piercing + 1d6 radiant")
    assert (glare.name, glare.recharge) == ("Glare", 5)
    assert (glare.save, glare.area) == (Save("con", 14, half=True), Area("cone", 30))
    assert [(d.type, d.nonmagical) for d in sheet.defences[:2]] == [
        ("cold", False),
        ("bludgeoning", True),
    ]


def test_scalars_read_like_lists():
    found = one(monster(size="L", type="ooze", ac=9, speed=25, resist="cold", cr={"cr": "1/2"}))
    assert (found.sheet.size, found.sheet.ac, found.fastest) == ("large", 9, 25)
    assert (len(found.sheet.defences), found.warnings) == (1, ())


def test_two_actions_of_one_name_can_both_be_played():
    sheet = one(monster(bonus=[{"name": "Barb", "entries": [SHOT]}])).sheet
    assert [power.name for power in sheet.powers] == ["Barb", "Glare", "Barb (2)"]


def test_a_spellcaster():
    levels = {"0": {"spells": ["{@spell glow}"]}, "2": {"slots": 3, "spells": ["{@spell Shield}"]}}
    sheet = one(monster(spellcasting=[{"ability": "wis", "spells": levels}])).sheet
    assert (sheet.spellcasting, sheet.slots, sheet.spells) == ("wis", (0, 3), ("glow", "shield"))
    assert "Level 2: Shield" in sheet.traits[-1].text


def test_hit_points_in_words_are_warned_of():
    assert one(monster(hp={"special": "58"})).warnings == ()
    found = one(monster(hp={"special": "40 + 10 for each level"}))
    assert found.sheet.hp == 40
    assert "40 + 10 for each level" in found.warnings[0]


def test_a_copy_applies_its_changes_and_names_those_it_cannot():
    mod = {
        "*": {"mode": "replaceTxt", "replace": "RADIANT", "with": "cold", "flags": "i"},
        "action": [
            {"mode": "removeArr", "names": "Multiattack"},
            {"mode": "replaceArr", "replace": "Barb", "items": {"name": "Spit", "entries": [SHOT]}},
        ],
        "trait": "remove",
        "_": {"mode": "scalarAddHit", "scalar": 2},
    }
    copy, base = read({"monster": [copy_of("glass ray", mod, resist=None), monster()]}).finds
    assert [(p.name, p.damage[0].type) for p in copy.sheet.powers] == [
        ("Spit", "fire"),
        ("Glare", "cold"),
    ]
    assert (copy.sheet.attacks, copy.sheet.siege, copy.sheet.defences) == (1, False, ())
    assert copy.warnings == ("The change “scalarAddHit” isn’t applied.",)
    assert base.sheet == one(monster()).sheet


@pytest.mark.parametrize("base", [*CREATURES.values(), one(monster()).sheet], ids=lambda s: s.name)
def test_a_copy_of_a_stored_monster(base):
    sheet = one(copy_of(base.name, {}, hp={"average": 7}), bestiary={base.name: base}.get).sheet
    assert (sheet.name, sheet.hp, sheet.ac) == ("Copy", 7, base.ac)
    assert (sheet.attacks, sheet.multiattack) == (base.attacks, base.multiattack)
    assert (sheet.powers, {*sheet.defences}) == (base.powers, {*base.defences})


def test_copies_in_a_circle_are_refused():
    pair = [copy_of("B", {}, name="A", source="Drift"), copy_of("A", {}, name="B", source="Drift")]
    with pytest.raises(Refusal, match="circle"):
        read({"monster": pair})


def test_a_copy_cannot_swell_without_bound():
    swell = {"*": [{"mode": "replaceTxt", "replace": "a", "with": "a" * 50}] * 20}
    assert "200,000 characters" in read([monster(), copy_of("Glass Ray", swell)]).skipped[0]


def test_a_spelljammer():
    design = one(vehicle()).design
    hull = design.hull
    assert (hull.ac, hull.hp, hull.speed, hull.threshold, hull.ram) == (15, 275, 40, 15, True)
    assert (hull.tonnage, hull.cargo, keel_and_beam(design)) == (28, 35, (115, 25))
    assert mounted(design) == [BALLISTA, BALLISTA, MANGONEL]
    assert not errors(design)


@pytest.mark.parametrize(
    ("keel", "beam", "guns"), [(60, 20, 2), (100, 20, 3), (250, 25, 8), (175, 50, 5)]
)
def test_ships_of_many_sizes_can_sail(keel, beam, guns):
    weapon = {"name": "Fire Lances", "count": guns, "ac": 17, "hp": 40, "entries": [SHOT]}
    design = one(
        vehicle(dimensions=[f"{keel} ft.", f"{beam} ft."], weapon=[weapon], capCrew=80)
    ).design
    assert (keel_and_beam(design), errors(design)) == ((keel, beam), [])
    lances = [(w.name, str(w.damage), w.long_range, w.hp) for w in mounted(design)]
    assert lances == [("Fire Lance", "6d8 fire", 1200, 40)] * guns


def test_a_ship_has_its_speed_in_prose():
    sails = {"speed": [{"mode": "water", "entries": ["45 ft.; 60 ft. with the wind"]}]}
    oars = {"locomotion": [{"mode": "water", "entries": ["oars, speed 20 ft."]}]}
    assert (
        one(vehicle(vehicleType="SHIP", speed=None, movement=[oars, sails])).design.hull.speed == 45
    )


def test_whatever_is_assumed_of_a_ship_is_warned_of():
    found = one(vehicle(hull=None, speed=None, pace=12, capCargo="a few sacks"))
    assert found.design.hull.speed == 120
    for doubt in ("AC or HP", "travel pace", "a few sacks"):
        assert doubt in " ".join(found.warnings)


def test_a_hull_that_is_too_small_becomes_a_draft():
    found = one(vehicle(dimensions=["5 ft.", "5 ft."]))
    assert errors(found.design)
    assert "no room for 2 × Ballista" in " ".join(found.warnings)
    assert "draft" in found.warnings[-1]


def test_other_vehicles_and_lists_are_said_to_be_skipped():
    haul = read({"vehicle": [vehicle(), vehicle(name="Cart", vehicleType="INFWAR")], "spell": [{}]})
    assert "INFWAR" in haul.skipped[0]
    assert "spell" in haul.skipped[1]


@pytest.mark.parametrize(
    ("given", "beyond_dexterity"),
    [({"proficiency": 2}, 8), (7, 5), ({"initiative": 1}, -1), (None, 0)],
)
def test_initiative_is_a_total_or_a_multiple_of_proficiency(given, beyond_dexterity):
    assert one(monster(dex=14, cr="10", initiative=given)).sheet.initiative == beyond_dexterity


@pytest.mark.parametrize(
    ("prose", "fastest"),
    [
        ("burrow 20 ft., fly 50 ft. (hover), swim 30 ft.", 50),
        ("35 ft.; 10 ft. while beating into the wind; 55 ft. while running with the wind.", 35),
        ("25 ft. (40 ft. with a full crew)", 25),
    ],
)
def test_a_ship_s_speed_is_the_fastest_that_has_no_proviso(prose, fastest):
    movement = [{"name": "Screw", "speed": [{"mode": "magical", "entries": [prose]}]}]
    assert one(vehicle(speed=None, movement=movement)).design.hull.speed == fastest


def test_a_ship_with_no_hull_keeps_its_own_ac_and_hp():
    hull = one(vehicle(hull=None, ac=17, hp=120)).design.hull
    assert (hull.ac, hull.hp) == (17, 120)


def test_a_limit_that_isnt_applied_is_warned_of():
    text = (
        "{@actSave con} {@dc 13}, one creature within 30 feet. {@actSaveFail} The target has the "
        "{@condition Stunned} condition for 1 minute unless it is a Construct."
    )
    warnings = one(monster(action=[{"name": "Toll (2/Day)", "entries": [text]}])).warnings
    assert "Toll (2/Day): the GM handles who is exempt." in warnings
    assert "Toll (2/Day): the GM counts its uses." in warnings
