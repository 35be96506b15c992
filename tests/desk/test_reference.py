import re
from pathlib import Path

import pytest

from combat.content.rulebook import chapters
from combat.content.rulebook.actions import listings
from combat.content.rulebook.tables import TABLES
from combat.rules.actions import ACTIONS

ROOT = Path(__file__).parents[2]
RULES = {rule.slug: rule for chapter in chapters() for rule in chapter.rules}
SLUGS = """
    stations weapons cargo hull spokes hailing sight charges refuelling travel repairs initiative
    ship-actions durations double-advantage contests movement crew posts taunt to-your-stations
    encourage manoeuvres helm-slots ram barrel-roll dogfighting jamming helm-link ship-spells scan
    target-lock alterations patch-repair load-and-aim fire overload targets damage-order stability
    core-explosion hull-hits ship-cover deck-cover deck-movement boarding fifth-edition options
"""


def named(folder, files, pattern):
    texts = (path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(files))
    return {slug for text in texts for slug in re.findall(pattern, text)}


@pytest.mark.django_db
def test_a_stranger_reads_every_rule_under_its_own_id(client):
    page = client.get("/rules/").text
    assert [slug for slug in SLUGS.split() if page.count(f' id="{slug}"') != 1] == []
    assert "within 2,000 ft" in page
    assert page.count("Why:") == sum(len(rule.rulings) for rule in RULES.values())
    for credit in ("Feel the Flumph", "Helmsmen", "Creative Commons Attribution 4.0", "unofficial"):
        assert credit in page


def test_every_slug_that_the_engine_or_a_page_names_is_in_the_book():
    spoken = r'(?:\brule(?:: str)? ?= ?|\.begin\(\s*|Effect\(\w+, )"([a-z-]+)"'
    slugs = named("combat/rules", "*.py", spoken) | named(
        "templates", "*.jinja", r"/rules/#([a-z-]+)"
    )
    slugs |= {action.rule for action in ACTIONS.values() if action.rule} | set(TABLES)
    assert len(slugs) > 30
    assert slugs <= set(RULES)


def test_actions_are_listed_with_their_costs():
    assert [(a.label, a.who, a.costs) for a in listings("overload")] == [
        ("Overload", "Gunner", ("One attack", "1 charge"))
    ]
    spells = {action.label: action.costs for action in listings("ship-spells")}
    assert spells["Misty step"] == ("Bonus action", "2nd-level slot")


def test_the_hull_table_is_drawn_as_ranges():
    rows = list(TABLES["hull-hits"]())
    assert rows[1] == ("over 75%", "–", "1–5", "6–15", "16–20", "21–25", "26–100")
    assert rows[5] == ("0", "1–15", "16–35", "36–60", "61–80", "81–100", "–")
