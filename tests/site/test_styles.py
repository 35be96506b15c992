"""The style sheets keep clear of what makes a large board slow."""

import re

import pytest
from django.conf import settings

SHEETS = sorted((settings.STATICFILES_DIRS[0] / "css").glob("*.css"))
BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.name)
def test_what_follows_a_has_is_named(sheet):
    """With no class, id or tag to go by, Chromium restyles the whole page on every insertion."""
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/", "", sheet.read_text(), flags=re.S))
    for rule in rules:
        marked = re.sub(
            BRACKETS, lambda m: "&" * (":has(" in m[0]), rule.replace(":has(", "&:has(")
        )
        for selector in marked.split(","):
            *before, subject = re.split(r"[\s>+~]+", selector.strip())
            if "&" in "".join(before):
                assert re.match(r"[.#\[\w]|:is", subject), rule
