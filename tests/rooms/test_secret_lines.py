"""The GM's log marks what no player can read."""

import pytest

from combat.rooms.panels import log as panel
from combat.rooms.storage.lines import Line, told_line
from combat.rules.sheets import Power, Save
from tests.rules.skirmish import hurts, skirmish

pytestmark = pytest.mark.rule("sight")


@pytest.fixture
def game():
    game = skirmish().add("lurker", "wild", ("ours", 0, 9, 4), hidden=True)
    return game.turn_to("lurker")


def shown(game, side=None):
    line = told_line(Line((1, 0), "key", game.log), side and frozenset({side}))
    return panel.add(line), "\n".join(panel.as_text(line))


def test_a_hidden_monsters_line_is_marked_though_its_own_side_reads_it(game):
    html, text = shown(game.do("drop-prone", "lurker"))
    assert 'class="entry secret"' in html
    assert "Only you" in html
    assert text == "[secret] lurker drops prone"
    assert "secret" not in "".join(shown(game, "wild"))


def test_once_it_is_revealed_its_lines_are_not(game):
    game.edit("lurker", hidden=False).do("drop-prone", "lurker")
    assert "secret" not in "".join(shown(game))


def test_its_rows_are_marked_in_an_entry_that_players_read(game):
    blast = Power("Blast", save=Save("dex", 30), damage=hurts(0, 6, "fire", 1))
    html, text = shown(game.play("inflict", targets=["captain", "lurker"], power=blast))
    marked = [row for row in text.splitlines() if "[secret]" in row]
    assert html.count("Only you") == len(marked) == 2  # its save and its damage
    assert all("lurker" in row for row in marked)
