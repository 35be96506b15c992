"""Reading a picture can take seconds, so no room may be kept waiting for it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from combat.campaigns import pictures
from combat.rules.sheets import Sheet
from tests.campaigns.test_pictures import png
from tests.cast import client_of
from tests.forms import submit


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("content", "status"), [(png(8, 8), 302), (b"words", 200)], ids=["png", "text"]
)
def test_a_portrait_is_read_once_and_under_no_lock(gm, monkeypatch, content, status):
    locked = []

    def watched(function, *arguments):
        locked.append(connection.in_atomic_block)
        return function(*arguments)

    monkeypatch.setattr(pictures, "isolated", watched)
    monster = gm.campaign.monsters.create(sheet=Sheet("Eel"))
    address = reverse("admin:campaigns_monster_change", args=[monster.pk])
    page = submit(client_of(gm), address, {"sheet-portrait": SimpleUploadedFile("e.png", content)})
    monster.refresh_from_db()
    assert (page.status_code, locked) == (status, [False])
    assert monster.sheet.portrait if status == 302 else "whole PNG" in page.text
