"""The manual's example runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from combat.rules.actions import ACTIONS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_example_of_a_new_action_works(monkeypatch):
    text = (ROOT / "docs/architecture.md").read_text()
    source, test = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    names = {}
    exec(source + test, names)
    monkeypatch.setitem(ACTIONS, "brace", names["Brace"])
    names["test_bracing_turns_a_narrow_hit_into_a_miss"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_and_path_exists(page):
    text = page.read_text()
    links = [page.parent / link for link in re.findall(r"\]\((?!http|/|#)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:combat|tests)/[\w/.]+)`", text)]
    assert [path for path in links + paths if not path.exists()] == []
