import msgspec

from combat.content.ships import STOCK
from combat.rules.building import outfitting
from combat.rules.ships.design import Design
from combat.shipyard import designs
from combat.upgrades import upgrade
from tests.shipyard.yard import do, heron, post

HERON = STOCK["heron"]


def test_no_station_or_deck_takes_the_id_of_one_that_was_removed_or_undone(gm):
    draft = heron(gm)
    ids = [part.id for part in (*HERON.stations, *HERON.decks)]
    for station in ("w1", "helm"):
        do(gm, draft, "remove", station=station)
    for piece in ("weapon0", "helm") * 2:
        do(gm, draft, "place", piece=piece, at=[[0, 0, 0]])
        do(gm, draft, "adddeck", above=True)
        ids += [draft.design.stations[-1].id, draft.design.decks[0].id]
        for _ in range(2):
            post(gm, draft, {"history": "undo"})
    assert len(set(ids)) == len(ids)


def test_a_design_that_lost_a_gun_long_ago_does_not_give_its_id_out_again(gm):
    draft = designs.create(gm, outfitting.remove(HERON, "w1"))
    do(gm, draft, "place", piece="weapon0", at=[[0, 0, 0]])
    assert draft.design.stations[-1].id not in {station.id for station in HERON.stations}


def test_the_first_release_s_decks_get_ids_that_a_ship_and_her_design_agree_on():
    def ids(*names):
        decks = [{"name": name, "above": True, "rows": []} for name in names]
        old = {"name": "Old", "hull": {}, "decks": decks}
        return [deck.id for deck in msgspec.convert(upgrade("design", old, 1), Design).decks]

    assert ids("Upper deck", "Main deck", "Below")[1:] == [deck.id for deck in HERON.decks]
    assert len(set(ids("Hold", "Hold", "Hold"))) == 3
