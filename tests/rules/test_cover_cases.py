import json
from pathlib import Path

import pytest

from combat.rules.geometry.cover import Cover, Obstacles, cover_map, deck_cover

CASES = json.loads((Path(__file__).parents[1] / "data" / "cover_cases.json").read_bytes())
COVERS = dict(zip(("none", "half", "three-quarters", "total"), Cover, strict=True))


@pytest.mark.rule("deck-cover")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cover_case(case):
    attacker, target = tuple(case["attacker"]), tuple(case["target"])
    obstacles = Obstacles(*(tuple(map(tuple, case.get(kind, ()))) for kind in Obstacles._fields))

    assert deck_cover(attacker, target, obstacles).cover == COVERS[case["cover"]]
    if target[2:] == (1, 1):
        assert cover_map(attacker, [target[:2]], obstacles) == {target[:2]: COVERS[case["cover"]]}
