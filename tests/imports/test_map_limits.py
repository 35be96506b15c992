import pytest

from combat.imports.uvtt import maps
from combat.rules.errors import Refusal

ACROSS = [{"x": 0, "y": 0}, {"x": 80, "y": 60}]  # 100 squares long


@pytest.mark.parametrize("kind", ["line_of_sight", "objects_line_of_sight", "portals"])
def test_lines_that_are_too_long_in_all_are_refused(kind):
    lines = [{"bounds": ACROSS} if kind == "portals" else ACROSS] * 3001
    with pytest.raises(Refusal, match="300,000 squares long"):
        maps.read({"resolution": {"map_size": {"x": 100, "y": 60}}, kind: lines}, "Map")
