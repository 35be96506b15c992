from math import cos, sin

import pytest

from combat.rules.geometry.areas import area_shape, covers
from combat.rules.geometry.space import gap, overlaps, square_shape
from combat.rules.sheets import Area

pytestmark = pytest.mark.rule("fifth-edition")


@pytest.mark.parametrize("angle", [0, 0.3, 2, 4.5])
@pytest.mark.parametrize(
    ("area", "inside", "outside"),
    [
        (Area("sphere", 20), [(0, 0), (-12, 16)], [(15, 15)]),
        (Area("cone", 30), [(10, 5), (30, -15)], [(0, 0), (10, 6), (31, 0), (-5, 0)]),
        (Area("line", 60, width=10), [(1, 5), (60, 0)], [(0, 0), (30, 6), (61, 0)]),
        (Area("cube", 20), [(1, 10), (20, -10)], [(-1, 0), (10, 11)]),
    ],
)
def test_what_an_area_covers_at_any_angle(area, inside, outside, angle):
    def turned(x, y):
        return 7 + x * cos(angle) - y * sin(angle), 3 + x * sin(angle) + y * cos(angle)

    found = [at for at in inside + outside if covers(area, (7, 3), turned(9, 0), turned(*at))]
    assert found == inside


def test_a_cone_misses_what_lies_beside_its_slanting_edge():
    cone = area_shape(Area("cone", 60), (0, 0), (1, 0))

    assert overlaps(cone, square_shape((30, 15), 5))
    assert not overlaps(cone, square_shape((30, 22), 5))
    assert gap(cone, square_shape((72.5, 0), 5)) == 10
