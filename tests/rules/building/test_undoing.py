from msgspec.structs import replace

from combat.rules.building import edits, outfitting
from combat.rules.building.shifting import shift
from combat.rules.building.undoing import undo
from combat.rules.ships.design import Deck, Design, Hull
from combat.rules.ships.stations import BALLISTA

RAFT = Design("Raft", Hull(), (Deck("Main", True, ("....",) * 2),))


def placed(design, piece, spot):
    return outfitting.place(design, outfitting.pieces(design)[piece], "new", spot)


def test_a_deck_that_another_has_drawn_on_or_fitted_out_stays():
    taller = edits.add_deck(RAFT, "top", above=True, same_shape=True)
    for now in (edits.furnish(taller, 0, [(0, 0)], "c"), placed(taller, "wheel", (0, 0, 0))):
        assert undo(RAFT, taller, now) == (now, False)


def test_a_station_that_another_has_named_stays():
    armed = placed(RAFT, "weapon0", (0, 0, 0))
    named = outfitting.change(armed, "new", label="Old Faithful")
    assert undo(RAFT, armed, named) == (named, False)


def test_the_hull_under_another_s_station_stays():
    longer = edits.lay_hull(RAFT, 0, [(4, 0), (5, 0)])
    design, whole = undo(RAFT, longer, placed(longer, "wheel", (0, 4, 0)))
    assert (design.decks[0].rows, whole) == ((".....", "...."), False)


def test_a_weapon_that_another_has_mounted_stays_on_offer():
    offered = outfitting.define_weapon(RAFT, "dart", replace(BALLISTA, name="Dart"))
    mounted = placed(offered, "dart", (0, 0, 0))
    assert undo(RAFT, offered, mounted) == (mounted, False)


def test_a_deck_comes_back_in_its_place_and_in_line_with_a_ship_that_has_moved():
    def theirs(design):
        return shift(edits.add_deck(design, "top", above=True), 2, 1)

    deep = edits.add_deck(edits.add_deck(RAFT, "mid", False, True), "low", False, True)
    deep = placed(deep, "helm", (1, 0, 0))
    fewer = edits.remove_deck(deep, 1)
    assert undo(deep, fewer, theirs(fewer)) == (theirs(deep), True)


def test_undoing_a_move_never_pushes_another_s_hull_off_the_sheet():
    moved = shift(RAFT, 2, 0)
    design, _ = undo(RAFT, moved, edits.lay_hull(moved, 0, [(1, 0)]))
    assert design.decks[0].rows == (".....", " ....")
