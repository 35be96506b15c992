"""Whoever harms is revealed, and whoever is harmed in hiding is not."""

import pytest
from msgspec.structs import replace

from combat.rules import log
from combat.rules.modifiers import Charm
from combat.rules.questions import Seat, Table
from combat.rules.sheets import Area, Power, Save
from combat.rules.terms import Roll
from tests.rules.skirmish import hurts, place, skirmish

pytestmark = pytest.mark.rule("sight")

BREATH = Power(
    "Breath", "action", save=Save("dex", 30), area=Area("cone", 15), damage=hurts(2, 6, "psychic")
)
CURSE = Power("Curse", "action", range=30, charm=Charm("Curse", conditions=("blinded",)))
DART = Power("Dart", "action", range=30, damage=hurts(1, 4, "force"))


def told(game, side="us"):
    return [entry for one in game.log if (entry := log.told(one, frozenset({side})))]


def words(game, side="us"):
    texts = (t for e in told(game, side) for t in (e.text, *(row.text for row in e.rows)))
    return "\n".join(map(log.plain, texts))


def ambush():
    game = skirmish().put("gunner", "ours", 0, 9, 3)
    return game.add("lurker", "wild", ("ours", 0, 9, 4), hidden=True).turn_to("lurker")


@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("use", {"power": "Sword", "targets": ["gunner"]}),
        ("use", {"power": BREATH, "at": place("ours", 0, 9, 2)}),
        ("use", {"power": CURSE, "targets": ["gunner"]}),
        ("use", {"power": DART, "targets": ["gunner", "navigator"]}),
        ("grapple", {"target": "gunner"}),
        ("shove", {"target": "gunner"}),
    ],
)
def test_any_harm_reveals_a_creature_in_time_to_be_named(op, inputs):
    game = ambush().play(op, "lurker", 15, **inputs)
    assert "lurker" in game.view("us").creatures
    assert words(game).startswith("lurker")
    assert "unseen" not in words(game)


def test_a_taunt_reveals_a_hidden_captain():
    game = skirmish().edit("captain", hidden=True)
    assert "captain" not in game.view("them").creatures
    assert "captain" in game.play("taunt", "captain", 15, target="theirs").view("them").creatures


def test_players_read_the_saves_and_the_damage():
    game = ambush().play("use", "lurker", 3, power=BREATH, at=place("ours", 0, 9, 2))
    assert {"DC 30: failed", "gunner takes 6 (40 → 34)"} <= {*words(game).splitlines()}


def test_an_opportunity_attack_isnt_made_from_hiding_and_healing_reveals_nobody():
    game = ambush().do("use", "lurker", power=Power("Mend", "action", healing=Roll(bonus=3)))
    assert (game["lurker"].hidden, told(game)) == (True, [])
    assert game.turn_to("ours").walk("gunner", "ours", 0, 6, 3)["lurker"].hidden


@pytest.mark.parametrize(
    ("op", "actor", "inputs"),
    [
        ("fire", "gunner", {"weapon": "ballista", "commanded": True}),
        ("taunt", "captain", {}),
        ("dogfight", "pilot", {}),
        ("ram", "pilot", {}),
    ],
)
def test_so_does_an_officers_harm_and_the_ship_with_them(op, actor, inputs):
    game = skirmish(20).hire("ballista", "standard")
    game = game.armed() if op == "fire" else game
    game.edit(actor, hidden=True).edit("ours", hidden=True).play(
        op, actor, 2, target="theirs", **inputs
    )
    assert (game[actor].hidden, game["ours"].hidden) == (False, False)
    assert "Ours" in words(game, "them") or "unseen" not in words(game, "them")


def test_a_blast_from_out_of_sight_is_told_to_those_it_catches():
    far = replace(BREATH, range=5000, area=Area("sphere", 5))
    game = skirmish().add("comet", "wild", (0, 4000)).turn_to("comet")
    game.play("use", "comet", 3, power=far, at=place("ours", 0, 5, 5))
    assert words(game).startswith("Something unseen uses Breath")
    assert "navigator takes 6 (40 → 34)" in words(game)


@pytest.mark.rule("hull-hits")
@pytest.mark.parametrize("side", ["us", "them"])
def test_the_hull_table_reads_the_same_with_a_stowaway_as_with_nobody(side):
    def shot_at(game):
        aboard = [c.id for c in game.state.aboard(game["ours"]) if not c.hidden]
        game.add("watch", "us", (0, 80)).do("remove", targets=aboard).turn_to("theirs")
        return game.shoot("ours", "d20: 15; 3d10: 5 5 6; d100: 23")

    empty = shot_at(skirmish())
    haunted = shot_at(skirmish().add("lurker", "wild", ("ours", 0, 9, 4), hidden=True, temporary=2))
    assert haunted.hp("lurker") == 34
    assert (told(haunted, side), haunted.view(side)) == (told(empty, side), empty.view(side))
    assert words(haunted, side).endswith("Nothing else is struck")


@pytest.mark.rule("ram")
def test_a_ram_rolls_no_impact_that_players_see_for_a_hidden_creature():
    table = Table(seats={"pilot": Seat(own_dice=True)})
    plain = skirmish(20, table=table).do("ram", "pilot", "d100: 99", [[15]], target="theirs")
    game = skirmish(20, table=table).add("lurker", "wild", ("ours", 0, 15, 3), hidden=True)
    game.do("ram", "pilot", "d100: 99; 4d6: 1 1 1 1; d20: 1", [[15]], target="theirs")
    assert (game.hp("lurker"), told(game)) == (36, told(plain))
