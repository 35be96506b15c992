"""What each officer's console shows, and what its main button sends."""

import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.rooms.console.buttons import percent
from combat.rules.actions.spelljammer import Sail
from combat.rules.sheets import Power, with_power
from combat.rules.ships.posts import is_beside
from combat.rules.state import Options, Place
from tests.rooms.consoles import Console, fight, play


@pytest.fixture(scope="module")
def state():
    return fight()


@pytest.fixture(scope="module")
def helm_to_act():
    return fight(hold_course=False)


def with_hp(state, ship, **hp):
    for part, points in hp.items():
        state = state.having(state.ships[ship].with_part(part, hp=points))
    return state


def changed(state, key, **changes):
    return state.having(replace(state.creatures[key], **changes))


def test_the_gunner_can_fire_with_one_tap(state):
    gunner = Console(state, "tamsin")
    assert gunner.command["op"] == "fire"
    assert gunner.command["target"] == "grudge"
    assert "2 of 2 attacks left" in gunner.words["seat-head"]
    after = Console(gunner.press(), "tamsin")
    assert "1 of 2 attacks left" in after.words["seat-head"]
    assert after.command["weapon"] != gunner.command["weapon"]


def test_an_attack_shows_odds_only_when_the_ac_is_known(state):
    state = state.having(replace(state.ships["grudge"], x=40, y=-70, heading=0))
    focus = {"target": "grudge.wheel", "inputs": {"weapon": "w1"}}
    hidden = Console(state, "tamsin", **focus)
    assert "AC ? + 5 cover" in hidden.words["target"]
    assert "AC unknown" in hidden.words["act"]
    assert "%" not in hidden.words["act"]
    known = Console(replace(state, options=Options(open_numbers=True)), "tamsin", **focus)
    assert "AC 15 + 5 cover = 20" in known.words["target"]
    assert "40% to hit" in known.words["act"]  # +7 needs a 13
    assert "16%" in known.words["tile-overload"]  # twice over
    assert "44% to harm" in known.words["tile-overload"]  # 1 − 0.75²


def test_advantage_comes_with_its_sources(helm_to_act):
    state = play(helm_to_act, "offensive", die=lambda sides: sides, actor="sefa")
    state = with_hp(play(state, "encourage", actor="isolde", targets=["tamsin"]), "heron", w1=25)
    shown = Console(state, "tamsin", inputs={"weapon": "w1"}).words["solution"]
    for words in "Advantage best of 2d20, +7", "+ Offensive", "+ Encouraged", "is Damaged":
        assert words in shown


def test_what_is_unavailable_stays_and_says_why(helm_to_act):
    gunner = Console(helm_to_act, "tamsin", players=("sefa",))
    assert "The helm must manoeuvre or hold course first." in gunner.words["act"]
    assert gunner.attributes["act"]["aria-disabled"] == "true"
    assert gunner.is_barred("load-aim")
    assert "Already loaded and aimed." in gunner.words["tile-load-aim"]


def test_an_empty_weapon_offers_load_and_aim(state):
    state = state.having(state.ships["heron"].with_part("w1", readied=0))
    command = Console(state, "tamsin", inputs={"weapon": "w1"}).command
    assert command == {"op": "load-aim", "actor": "tamsin", "weapon": "w1"}


def test_the_default_weapon_is_the_best_that_can_fire(state):
    def weapon(state):
        return state.ships["heron"].station(Console(state, "tamsin").command["weapon"]).weapon.name

    assert weapon(state) == "Mangonel"
    assert weapon(state.having(replace(state.ships["grudge"], y=-85))) == "Ballista"  # within 60


def test_riders_are_for_shots_in_person(state):
    inputs = {"weapon": "w1", "riders": ["Sharp shot"]}
    assert "d20, +2" in Console(state, "tamsin", inputs=inputs).words["solution"]
    commanded = Console(state, "tamsin", inputs=inputs | {"commanded": True})
    assert "fires for you" in commanded.words["manner"]
    assert "Sharp shot" not in commanded.words["console-form"]


def test_a_tap_on_a_friend_does_not_aim_at_them(state):
    assert Console(state, "tamsin", target="quill").command["target"] == "grudge"
    meant = Console(state, "tamsin", target="quill", inputs={"picked": "quill"})
    assert meant.draft.action.target == "quill"
    assert (
        "No enemy is near enough" in Console(state, "tamsin", action="attacks").words["tile-shove"]
    )


def test_the_eight_manoeuvres_with_their_odds(helm_to_act):
    helm = Console(helm_to_act, "sefa", action="offensive")
    assert sum(key.startswith("tile-") for key in helm.words) == 8
    for key, odds in {"hold-course": 90, "defensive": 40, "full-offence": 15, "ram": 40}.items():
        assert f"{odds}%" in helm.words[f"tile-{key}"]  # at +7
    assert "Failure exposes the ship" in helm.words["solution"]
    assert "a guess" in helm.words["tile-barrel-roll"]


def test_what_is_left_to_do_comes_next(state):
    unlinked = state.having(replace(state.ships["heron"], linked=False))
    assert Console(unlinked, "sefa").command["op"] == "restore-link"
    spent = Console(Console(state, "brannock").press(), "brannock")
    assert spent.command["op"] == "end-turn"
    assert "The action is spent." in spent.words["tile-fortify"]


def test_a_slot_and_a_charge_stack(helm_to_act):
    inputs = {"slot": "1", "charge": True}
    helm = Console(helm_to_act, "sefa", action="offensive", inputs=inputs)
    assert "78%" in helm.words["act"]  # 1 − 0.6³
    assert "78%" in helm.words["tile-defensive"]
    after = helm.press()
    assert (after.ships["heron"].charges, after.creatures["sefa"].slots[0]) == (19, 3)


def test_a_ram_is_previewed_for_both_ships(helm_to_act):
    shown = Console(helm_to_act, "sefa", action="ram", target="grudge.w1").words["solution"]
    dealt = helm_to_act.ships["heron"].design.hull.tonnage * 4  # 40 ft, scaled
    assert f"Grudge takes {dealt}; Heron takes her tonnage" in shown


def test_the_last_level_of_exhaustion_must_be_confirmed(state):
    assert "in-confirm" not in Console(state, "sefa", action="draw-on-self").attributes
    weary = changed(state, "sefa", exhaustion=5)
    asked = Console(weary, "sefa", action="draw-on-self")
    assert "in-confirm" in asked.attributes
    assert "A sixth level kills" in asked.words["act"]
    assert Console(weary, "sefa", action="draw-on-self", inputs={"confirm": True}).command


def test_the_helm_moves_ahead_and_counts_to_jamming_speed(state):
    assert Console(state, "sefa", action="helm").command["feet"] == 40
    jamming = Console(Console(state, "sefa", action="jam").press(), "sefa", action="helm")
    assert "Jamming 0 of 10" in jamming.words["console-form"]


def test_facts_show_their_age(state):
    assert "HP ? unscanned" in Console(state, "quill").words["contact-row-grudge"]
    state = Console(state, "quill", inputs={"learn": "durability"}).press()
    hp = state.ships["grudge"].design.hull.hp
    assert f"HP {hp} this round" in Console(state, "quill").words["contact-row-grudge"]
    later = play(play(state, "next-turn"), "next-turn")
    assert f"HP {hp} 1 round ago" in Console(later, "quill").words["contact-row-grudge"]


def test_components_show_their_own_status_and_the_cores(state):
    state = with_hp(state, "heron", core=12, helm=25)
    mechanic = Console(state, "brannock", action="patch", inputs={"station": "helm"})
    assert "25/50 Malfunctioning by the Core; itself damaged" in mechanic.words["components"]
    assert Console(state, "brannock", action="patch").command["station"] == "core"
    assert "DC 25" in mechanic.words["act"]


def test_a_slot_can_pay_when_the_core_is_empty(state):
    state = state.having(replace(state.ships["heron"], charges=0))
    assert "A caster’s slot can pay instead" in Console(state, "quill", action="scan").words["act"]
    after = Console(
        state, "quill", action="scan", inputs={"pay": "sefa:3", "learn": "movement"}
    ).press()
    assert (after.ships["heron"].charges, after.creatures["sefa"].slots[2]) == (2, 1)


def test_any_spell_goes_through_the_effect_form(state):
    typed = {"effect.name": "Bulwark", "effect.0.change": "ac", "effect.0.amount": "+3"}
    typed |= {"effect.concentration": True, "slot": "2"}
    after = Console(state, "brannock", action="lens-spell", inputs=typed).press()
    assert after.ships["heron"].effects[-1].charm.modifiers[0].amount.bonus == 3
    assert "Concentrating on Bulwark" in Console(after, "brannock").words["console-form"]


def test_orders_are_shown_before_they_are_given(state):
    assert not Console(state, "isolde").is_barred("to-your-stations")
    captain = Console(state, "isolde", action="to-your-stations", inputs={"orders.quill": "w3"})
    assert "Quill" in captain.words["berth-w3"]
    heron, quill = state.ships["heron"], captain.press().creatures["quill"]
    assert is_beside(heron, heron.station("w3"), quill)


def test_the_spokes_start_as_they_stand(state):
    linked = Console(state, "isolde", action="link-spokes").command["targets"]
    assert tuple(linked) == state.ships["heron"].spokes


def test_healing_is_aimed_at_friends(state):
    heal = {"action": "use:2"}
    assert Console(state, "isolde", **heal, target="morrow").command["targets"] == ["isolde"]
    assert Console(state, "isolde", **heal, target="quill").command["targets"] == ["quill"]


def test_a_template_waits_for_a_place_and_names_the_allies_in_it(state):
    assert not Console(state, "sefa", action="attacks").is_barred("use-1")
    assert "Choose where to aim it" in Console(state, "sefa", action="use:1").words["act"]
    aimed = Console(state, "sefa", action="use:1", place=state.creatures["sefa"].place)
    assert "Sefa (ally)" in aimed.words["solution"]
    assert "3rd-level slot" in aimed.words["act"]


def test_a_free_power_is_offered_on_another_turn(state):
    sheet = with_power(state.creatures["morrow"].sheet, Power("Roar", "nothing"))
    pirate = Console(changed(state, "morrow", sheet=sheet), "morrow", action="attacks")
    assert pirate.is_barred("use-0")
    assert not pirate.is_barred("use-1")


def test_the_dying_see_their_death_saves(state):
    shown = Console(changed(state, "tamsin", hp=0, successes=1, failures=2), "tamsin").words
    assert "1 of 3 made 2 of 3 failed" in shown["console-form"]
    assert "Dying" in shown["seat-head"]


def test_an_officer_away_from_the_ship_starts_on_foot(state):
    assert (
        Console(changed(state, "tamsin", place=Place("", 0, 500, 0)), "tamsin").draft.page
        == "attacks"
    )


def test_own_dice_have_a_box_each(state):
    boxes = Console(state, "tamsin", own_dice=True, action="overload").html.count('name="faces"')
    assert boxes == 2
    assert 'name="faces"' not in Console(state, "tamsin").html


def test_who_is_acted_for(state):
    assert Console(state, role="spectator").html == ""
    assert Console(state, "tamsin", actor="morrow").draft.actor.id == "tamsin"
    assert Console(state, "tamsin", "quill", actor="quill").draft.actor.id == "quill"
    done = play(state, "end-turn", actor="tamsin")
    assert Console(done, "tamsin", "quill").draft.actor.id == "quill"
    theirs = play(state, "next-turn")
    assert Console(theirs).draft.actor.id == "vesk"
    assert Console(theirs, selected=("skarn",)).draft.actor.id == "skarn"
    assert Console(theirs, selected=("quill",)).words["act-for"] == "Act for Quill"
    assert Console(sample_battle(), actor="heron3").draft.actor.id == "heron3"


@pytest.mark.parametrize(("chance", "shown"), [(0, 0), (1 / 8000, 1), (7999 / 8000, 99), (1, 100)])
def test_only_a_certainty_is_shown_as_one(chance, shown):
    assert percent(chance) == f"{shown}%"


def with_an_eel(state, x, y):
    """An enemy in open space, so many feet from the middle of Heron."""
    eel = replace(
        state.creatures["morrow"], id="eel", company="", post=None, place=Place("", 0, x, y)
    )
    return state.having(replace(eel, name="Eel"))


def test_a_ram_starts_aimed_at_an_enemy_that_can_be_rammed(helm_to_act):
    spot = {"ship": "", "deck": 0, "x": 110, "y": 0}
    ahead = play(helm_to_act, "put", targets=["grudge"], to=spot, heading=2)
    helm = Console(with_an_eel(ahead, 0, 20), "sefa", action="ram")
    assert (helm.command["target"], helm.draft.why) == ("grudge", "")


def test_the_helm_suggests_a_move_no_longer_than_the_way_is_clear(state):
    """Heron's bow is 65 ft from her middle, and Grudge's side is 15 ft from hers."""
    spot = {"ship": "", "deck": 0, "x": 100, "y": 0}
    state = play(state, "put", targets=["grudge"], to=spot, heading=2)
    assert Sail.suggested(state, state.creatures["sefa"]) == {"heading": 0, "feet": 20}
    assert Console(state, "sefa", action="helm").is_ready


def test_a_guns_list_has_a_far_monster_before_a_near_ships_stations(state):
    gunner = Console(with_an_eel(state, 0, 300), "tamsin", inputs={"listing": True})
    assert gunner.words["target-list"].startswith("Grudge’s hull Eel Grudge’s")
