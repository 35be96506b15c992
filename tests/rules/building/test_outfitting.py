import pytest
from msgspec.structs import replace

from combat.rules.building import outfitting
from combat.rules.errors import Refusal
from combat.rules.ships.design import Deck, Design, Hull
from combat.rules.ships.stations import BALLISTA

BARGE = Design("Barge", Hull(), (Deck("Main", True, ("." * 12,) * 6),))
HARPOON = replace(BALLISTA, name="Harpoon")


def armed(*squares, design=BARGE, piece="weapon0"):
    for square in squares:
        new_id = f"w{len(design.stations) + 1}"
        design = outfitting.place(design, outfitting.pieces(design)[piece], new_id, (0, *square))
    return design


def names(design):
    return [station.name for station in design.stations]


def test_weapons_are_named_for_where_they_stand_until_someone_names_them():
    design = armed((8, 0), (8, 4), (2, 0))
    assert names(design) == ["Port ballista 1", "Starboard ballista", "Port ballista 2"]
    design = outfitting.change(design, "w2", label="Old Faithful")
    design = outfitting.change(design, "w1", x=10, y=2)
    assert names(design) == ["Bow ballista", "Old Faithful", "Port ballista"]


@pytest.mark.rule("weapons")
def test_a_station_takes_no_more_than_its_crew():
    with pytest.raises(Refusal, match="3 crew at most"):
        outfitting.change(armed((0, 0)), "w1", crew=("standard",) * 4)


@pytest.mark.rule("weapons")
def test_changing_a_custom_weapon_changes_each_one_mounted():
    design = armed(
        (0, 0), design=outfitting.define_weapon(BARGE, "harpoon", HARPOON), piece="harpoon"
    )
    lighter = replace(HARPOON, name="Dart", crew=1, id="harpoon")
    design = outfitting.define_weapon(design, "harpoon", lighter)
    assert design.weapons == (lighter,)
    assert [(s.name, s.weapon, s.crew) for s in design.stations] == [
        ("Port dart", lighter, ("standard",))
    ]
    with pytest.raises(Refusal, match="off the ship first"):
        outfitting.drop_weapon(design, "harpoon")


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"name": "ballista"}, "already"), ({"long_range": 5}, "Long"), ({"min_range": 500}, "least")],
)
def test_a_custom_weapon_must_make_sense(change, reason):
    with pytest.raises(Refusal, match=reason):
        outfitting.define_weapon(BARGE, "harpoon", replace(HARPOON, **change))
