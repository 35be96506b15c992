import math
import random

import pytest

from combat.imports.uvtt.fitting import fitted
from combat.rules.errors import Refusal
from tests.imports.samples import cabin_map, line, one, portal, read


def sized(width, height, **changes):
    return {"resolution": {"map_size": {"x": width, "y": height}}, **changes}


def test_a_cropped_map_is_moved_and_clipped():
    found = one(cabin_map())
    assert found.deck.rows == ("......",) * 4
    assert (found.portals, found.deck.doors, found.openings) == (
        2,
        ((2, 1, 3, 1),),
        ((5, 2, 5, 3),),
    )
    assert len(found.deck.walls) == 12 - 2
    assert read(cabin_map()).pictures[found.deck.art.picture].startswith(b"\x89PNG")


def test_the_gm_chooses_what_open_portals_are():
    found = one(cabin_map())
    assert (len(fitted(found).doors), fitted(found).slits) == (2, ())
    assert fitted(found, windows=True).slits == ((5, 2, 5, 3),)


def test_trimming_and_turning():
    deck = fitted(one(cabin_map()), windows=True, trim=True, turns=1)
    assert deck.rows == ("    ", *(" .. ",) * 4, "    ")
    assert (deck.doors, deck.slits) == (((3, 2, 3, 3),), ((1, 5, 2, 5),))
    assert (deck.art.width, deck.art.height) == (4, 6)


def test_a_narrow_door_between_two_squares_still_opens_the_wall():
    walls = [line((2, 0), (2, 1.7)), line((2, 2.3), (2, 4))]
    deck = one(sized(4, 4, line_of_sight=walls, portals=[portal((2, 1.7), (2, 2.3))])).deck
    assert (deck.doors, len(deck.walls)) == (((2, 2, 2, 3),), 3)


def test_a_wall_through_the_middle_of_squares_is_not_doubled():
    assert len(one(sized(4, 4, line_of_sight=[line((1.5, 0), (1.5, 4))])).deck.walls) == 4


def test_snapped_walls_never_leak():
    chance = random.Random(6)
    for _ in range(100):
        ring = []
        for step in range(12):
            radius, angle = chance.uniform(3, 9), step * math.tau / 12
            x, y = 10.5 + radius * math.cos(angle), 10.5 + radius * math.sin(angle)
            ring.append((round(x * 2) / 2, round(y * 2) / 2) if chance.random() < 0.5 else (x, y))
        data = sized(21, 21, line_of_sight=[line(*ring)], portals=[portal(ring[-1], ring[0])])
        assert fitted(one(data), trim=True).rows[10][10] == "."


def test_furniture_is_low_cover():
    table = line((0.9, 0.9), (3, 0.9), (3, 2), (0.9, 2), (0.9, 0.9))
    assert one(sized(4, 3, objects_line_of_sight=[table])).deck.rows == ("....", ".cc.", "....")


@pytest.mark.parametrize(
    ("image", "doubt"),
    [("", "no picture"), ("maps/a.png", "another file"), ("AAAA", "isn’t a PNG")],
)
def test_a_map_without_its_picture(image, doubt):
    found = one(cabin_map(image=image))
    assert found.deck.art is None
    assert doubt in found.warnings[-1]


def test_the_largest_deck():
    assert len(fitted(one(sized(60, 100)), turns=1).rows) == 60
    with pytest.raises(Refusal, match="60 squares across"):
        fitted(one(sized(60, 100)))
    with pytest.raises(Refusal, match="101 × 20 squares"):
        one(sized(101, 20))
