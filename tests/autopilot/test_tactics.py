import pytest
from msgspec.structs import replace

from combat.autopilot.trial import Trial
from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rules.moving import muster
from combat.rules.state import Place
from tests.autopilot.scenes import OURS, THEIRS, actions, changed, drafted, duel, hurt, started

EAST, WEST = 0, 4


def test_out_of_range_it_thrusts_closes_and_locks_on():
    state = duel(feet=700)
    assert actions(state, "thrust")
    assert {sail.heading for sail in actions(state, "sail")} == {EAST}
    assert [lock.target for lock in actions(state, "target-lock")] == [THEIRS]


def test_in_range_it_stays_put_and_fires_after_the_helm():
    slugs = [action.slug() for action in actions(duel(feet=80))]
    assert not {"sail", "thrust", "target-lock"} & set(slugs)
    helm = {"hold-course", "offensive", "defensive", "barrel-roll", "full-offence"}
    shot = next(n for n, slug in enumerate(slugs) if slug in ("fire", "overload"))
    assert len(helm & set(slugs[:shot])) == 1


def test_a_cautious_ship_with_cannon_keeps_out_of_a_ballistas_reach():
    state = duel("last-word", STOCK["two-sisters"], feet=100, temperament="cautious")
    assert {sail.heading for sail in actions(state, "sail")} == {WEST}


def test_a_fleeing_ship_runs_and_jams():
    state = duel(temperament="fleeing")
    assert actions(state, "jam")
    assert actions(state, "thrust")
    assert {sail.heading for sail in actions(state, "sail")} == {WEST}


def test_a_ship_that_flees_gets_away():
    state = duel("wren", STOCK["dividend"], feet=600, temperament="fleeing")
    trial = Trial(state, "away")
    assert trial.fight().winner == "theirs"
    assert trial.state.departed_ships[OURS].fate == "jammed away"


def test_it_shoots_at_the_helm_of_a_ship_that_is_jamming():
    open_helm = changed(duel(theirs=STOCK["wren"], feet=80), THEIRS, jamming=6)
    shots = actions(hurt(open_helm, THEIRS, hull=15), "fire", "overload")
    assert [shot.target for shot in shots] == [f"{THEIRS}.helm"]


def test_a_ship_that_has_surrendered_does_nothing_and_is_left_alone():
    assert not actions(changed(duel(), OURS, fate="surrenders"))
    assert not actions(changed(duel(), THEIRS, fate="surrenders"), "fire", "overload", "ram", "use")


def test_the_mechanic_patches_a_damaged_core():
    state = hurt(started(sample_battle(), "heron"), "heron", core=25)
    assert [patch.station for patch in actions(state, "patch")] == ["core"]


def test_the_last_charges_are_saved_for_thrust():
    near, far = (changed(duel(feet=feet), OURS, charges=3) for feet in (80, 700))
    for state, spent in (near, []), (far, ["thrust"]):
        lines = drafted(state).lines
        costly = [f.step.action for line in lines for f in line.foreseen]
        assert [a.slug() for a in costly if a.cost(state).charges] == spent


def test_a_pirate_rams_and_then_boards():
    assert [ram.target for ram in actions(started(sample_battle(), "grudge"), "ram")] == ["heron"]
    trial = Trial(duel("grudge", STOCK["dividend"], feet=0, temperament="boarder"), "board")
    trial.fight()
    boarders = [
        c for c in trial.state.creatures.values() if (c.side, c.place.ship) == ("ours", THEIRS)
    ]
    assert any(boarder.dealt for boarder in boarders)


def test_a_cautious_ship_never_rams():
    assert not actions(duel("grudge", feet=30, temperament="cautious"), "ram")


def test_the_crew_turn_on_a_boarder():
    state = sample_battle()
    raider = muster.enlist("raider", CREATURES["brass-bosun"], "pirates", "grudge")
    place = muster.place_near(state, raider, state.creatures["quill"].place)
    state = started(state.having(replace(raider, place=place)), "heron")
    assert ("raider",) in {use.targets for use in actions(state, "use")}


def test_an_officer_who_has_strayed_goes_back_and_restores_the_link():
    state = sample_battle()
    sefa = state.creatures["sefa"]
    place = muster.place_near(state, sefa, Place("heron", 0, 5, 0))
    state = started(changed(state, "sefa", place=place), "heron")
    assert not state.ships["heron"].linked
    assert [link.actor for link in actions(state, "restore-link")] == ["sefa"]


def test_a_fallen_friend_is_healed():
    state = changed(started(sample_battle(), "heron"), "quill", hp=0)
    assert ("Healing word", ("quill",)) in {(u.power, u.targets) for u in actions(state, "use")}


def test_a_monster_closes_and_makes_its_whole_multiattack():
    state = duel(theirs=CREATURES["gloamray"], feet=130, first="beast0")
    assert [action.slug() for action in actions(state)] == ["walk", "use", "use"]
    assert {use.power for use in actions(state, "use")} == {"Bite", "Lash"}


def test_a_fleeing_monster_flies_off():
    state = duel(theirs=CREATURES["void-eel"], feet=50, first="beast0")
    [walk] = actions(changed(state, "beast0", temperament="fleeing"), "walk")
    assert walk.to.x == pytest.approx(50 + 2 * 80, abs=5)


@pytest.mark.parametrize("slug", [slug for slug, sheet in CREATURES.items() if sheet.fly])
def test_every_flying_monster_attacks_a_ship_in_reach(slug):
    state = duel("dividend", CREATURES[slug], feet=15, first="beast0")
    assert actions(state, "use")
