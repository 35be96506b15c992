import pytest

from tests.rules.largest import at_most, fleet
from tests.rules.skirmish import place


@pytest.mark.rule("fifth-edition")
def test_a_long_walk_is_weighed_only_against_the_enemies_that_it_passes():
    game = fleet(2, 299).sheet("hero", speed=100_000).edit("hero", place=place("s0", 0, 0, 50))
    for number in range(299):
        game.edit(f"s0h{number}", side="them")
    game.walk("hero", "s0", 0, 1, 50)  # lays out the ships
    with at_most(400_000):
        game.walk("hero", "s0", 0, 99, 50)
    assert game["hero"].spent.feet == 495
