"""Every address against every kind of person. A new route must be listed here."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from combat.desk.admin.scope import within
from tests.cast import client_of
from tests.site.routes import address, furnished, routes

GM = ("gm",)
ABOARD = (*GM, "gunner")  # the ship, her design and the character are the Gunner's to see
PLAYERS = (*ABOARD, "opponent")
TABLE = (*PLAYERS, "spectator")
SIGNED_IN = (*GM, "other_gm")
ANYONE = (*TABLE, "removed", "other_gm", "stranger")
NOBODY = ()

# Who may GET, and who may POST. None is for a route that only shows, and so changes nothing.
WHO_MAY = {
    (ANYONE, None): "home healthz rules stock-portrait",
    (ANYONE, ANYONE): "sign-in",
    (NOBODY, ANYONE): "sign-out",
    (NOBODY, NOBODY): "claim join personal-link",  # with a link that was never issued
    (NOBODY, SIGNED_IN): "sample-battle new-campaign",
    (SIGNED_IN, SIGNED_IN): "import-campaign",
    (TABLE, None): "campaign play room room-refresh room-lines room-log picture",
    (TABLE, TABLE): "my-seat",
    (TABLE, GM): "notes end_battle",
    (PLAYERS, PLAYERS): "shipyard import new-character",
    (ABOARD, None): """
        builder-parts builder-ghost design-export design-sheet design-portrait ship-portrait
    """,
    (ABOARD, ABOARD): "builder character forecast-design",
    (ABOARD, GM): "voyage",
    (NOBODY, ABOARD): "design-launch",
    (NOBODY, PLAYERS): "design-dismiss",
    (GM, None): "export-campaign spectators room-offers import-details import-picture",
    (GM, GM): """
        table new_battle new-monster monster refit voyage-reckoning import-preview forecast
        forecast-battle
    """,
    (NOBODY, GM): "design-delete design-decline forecast-line-up forecast-progress",
}
ALLOWED = {name: who for who, names in WHO_MAY.items() for name in names.split()}
SENT = {"voyage": {"order": "write"}}
WRITES = "INSERT", "UPDATE", "DELETE"


@pytest.fixture
def it(gm, other_gm):
    User.objects.create_superuser("owner")  # or the server would still be waiting for one
    it = furnished(gm)
    it.removed, it.other_gm, it.stranger = it.captain, other_gm, None
    return it


def signed_in(it, role):
    """A member is removed with their browser still open."""
    client = client_of(getattr(it, role))
    if role == "removed":
        it.removed.removed = True
        it.removed.save()
    return client


def tried(client, method, path, data):
    """Whether it was let in, and whether it wrote. Nothing that it wrote is kept."""
    cookies = dict(client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(path, data)
        writes = [q["sql"] for q in queries if q["sql"].startswith(WRITES)]
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    sent_to = response.get("Location", "")
    # A preview that isn't one's own is gone, and its page sends one back to the drop zone.
    away = any(door in sent_to for door in ("sign-in/?", "login/?")) or sent_to.endswith("/import/")
    shut = away or response.status_code in (403, 404, 405, 410)
    return not shut, any("django_session" not in sql for sql in writes)


def test_every_route_is_listed():
    assert set(ALLOWED) == set(routes())


@pytest.mark.parametrize("role", ANYONE)
def test_each_route(it, role):
    client, wrong = signed_in(it, role), []
    for name, both in ALLOWED.items():
        for method, who in zip(("get", "post"), both, strict=True):
            let_in, wrote = tried(client, method, address(name, it), SENT.get(name))
            may = role in (both[0] if who is None else who)
            if (let_in and not may) or (wrote and not may):
                wrong.append(f"{method} {name} is open")
            elif may and who is not None and not let_in:
                wrong.append(f"{method} {name} is shut")
    assert not wrong


@pytest.mark.parametrize("role", ANYONE)
def test_each_page_of_the_admin(it, role):
    """Its routes are made from its models, so none can be left out."""
    client = signed_in(it, role)
    for model in admin.site._registry:
        rows = User.objects if model is User else within(model.objects.all(), [it.campaign.pk])
        pages = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        row, theirs = rows.first(), role == "gm" and model is not User
        for page in "change", "history", "delete":
            response = client.get(reverse(f"{pages}_{page}", args=[row.pk]))
            if page == "change" or not theirs:
                assert (response.status_code == 200) == theirs, (pages, page)
        listed = client.get(reverse(f"{pages}_changelist")).status_code == 200
        assert listed == (role in SIGNED_IN and model is not User), pages
