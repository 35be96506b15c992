"""The guard against repeats, on a view that does nothing to ask for it."""

import asyncio
import copy
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.asgi import ASGIHandler
from django.db import OperationalError, connection, transaction
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.test import Client
from django.urls import path
from django.utils import timezone
from django.utils.http import urlencode

from combat.campaigns.models import Campaign
from combat.desk.models import Receipt
from combat.desk.repeats import receipts
from spelljam_site import urls

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]
hindrances = []  # each is called by one request, after it has written


def make(request):
    if request.method == "GET":
        return HttpResponse(get_token(request))
    with transaction.atomic():
        made = Campaign.objects.create(name=request.POST.get("name", ""))
    request.session["made"] = made.pk
    return (hindrances and hindrances.pop()()) or HttpResponse(f"made {made.pk}")


@transaction.atomic
def refuse(request):
    Campaign.objects.create(name="Never")
    transaction.set_rollback(True)
    return HttpResponse(f"refused: {hindrances.pop()}")


urlpatterns = [path("make", make), path("refuse", refuse), *urls.urlpatterns]
urlpatterns += [path("make-at-once", transaction.atomic()(make))]


class Page:
    """A form that has been loaded once, and whose responses never arrive."""

    def __init__(self):
        client = Client()
        self.token, self.cookies = client.get("/make").text, client.cookies

    def send(self, address="/make", headers=None, **fields):
        client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        client.cookies = copy.deepcopy(self.cookies)
        with closing(connection):
            fields = {"csrfmiddlewaretoken": self.token, **fields}
            return client.post(address, fields, headers=headers)


@pytest.fixture
def page():
    hindrances.clear()
    return Page()


@pytest.fixture
def held():
    """Holds the next request inside its view. Gives an event that it sets, and one to free it."""
    entered, freed = threading.Event(), threading.Event()
    hindrances.append(lambda: entered.set() or (freed.wait(60) and None))
    yield entered, freed
    freed.set()


def names():
    return list(Campaign.objects.order_by("pk").values_list("name", flat=True))


def test_a_repeat_has_the_same_body_and_cookies(page):
    first, second = page.send(name="a"), page.send(name="a")
    assert (second.text, second.cookies.output()) == (first.text, first.cookies.output())
    assert "Content-Security-Policy" in second.headers
    assert names() == ["a"]


def test_other_values_and_a_toggle_back_are_new_requests(page):
    for name in ("on", "on", "off", "on", "on"):
        page.send(name=name)
    assert names() == ["on", "off", "on"]


def test_the_same_values_from_a_page_loaded_again_are_a_new_request(page):
    client = Client(enforce_csrf_checks=True)
    for _ in range(2):
        client.post("/make", {"csrfmiddlewaretoken": client.get("/make").text, "name": "hand"})
    assert names() == ["hand", "hand"]


def test_uploads_are_compared_by_their_bytes(page):
    for content in (b"one", b"one", b"two"):
        page.send(file=SimpleUploadedFile("ship.json", content))
    assert len(names()) == 2


def test_a_script_names_its_requests(page):
    for key in ("1", "2", "1", "2"):
        page.send(headers={"Idempotency-Key": key}, name="same")
    assert names() == ["same", "same"]


def test_a_response_reaches_nobody_but_its_sender(page):
    key, other = {"Idempotency-Key": "1"}, Page()
    assert page.send(headers=key).text != other.send(headers=key).text
    page.send(name="a")
    other.token = page.token
    assert other.send(name="a").status_code == 403
    page.cookies["spelljam_session"] = "someone-else"
    page.send(name="a")
    assert names().count("a") == 2


@pytest.mark.parametrize("failure", [lambda: 1 / 0, lambda: HttpResponse(status=409)])
def test_a_failure_may_be_tried_again(page, failure):
    hindrances.append(failure)
    assert page.send().status_code >= 400
    assert page.send().text.startswith("made")


def test_what_stored_nothing_runs_again(page):
    hindrances.extend("ba")
    assert [page.send("/refuse").text[-1] for _ in range(2)] == ["a", "b"]
    assert not Receipt.objects.exists()


def test_repeats_wait_for_a_slow_first_request(page, held):
    entered, freed = held
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(page.send, name="a") for _ in range(4)]
        assert entered.wait(60)
        while not Receipt.objects.get().heartbeats:
            freed.wait(0.05)
        freed.set()
        assert len({request.result().text for request in sent}) == 1
    assert names() == ["a"]


def test_a_long_transaction_isnt_taken_for_a_dead_process(page, held, monkeypatch):
    """It holds the receipt's row, so no heartbeat can be stored."""
    monkeypatch.setattr(receipts, "MAX_SILENT_POLLS", 10)
    entered, freed = held
    with ThreadPoolExecutor() as pool:
        first = pool.submit(page.send, "/make-at-once", name="a")
        assert entered.wait(60)
        second = pool.submit(page.send, "/make-at-once", name="a")
        wait([second], timeout=20 * receipts.POLL_SECONDS)
        freed.set()
    assert (names(), second.result().text) == (["a"], first.result().text)


def test_a_request_whose_process_died_is_taken_over(page, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_SILENT_POLLS", 2)
    page.send(name="a")
    Campaign.objects.all().delete()
    Receipt.objects.update(response=None, wrote=False)
    page.send(name="a")
    assert names() == ["a"]


def test_what_was_stored_just_before_its_process_died_isnt_done_again(page, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_SILENT_POLLS", 2)
    monkeypatch.setattr(receipts, "settle", lambda *_: None)
    page.send(name="a")
    assert "saved the first time" in page.send(name="a").text
    assert names() == ["a"]


def test_a_request_is_finished_though_its_browser_hangs_up(page, held):
    entered, freed = held
    body = urlencode({"csrfmiddlewaretoken": page.token, "name": "a"}).encode()
    headers = [
        (b"host", b"localhost"),
        (b"cookie", f"spelljam_csrf={page.cookies['spelljam_csrf'].value}".encode()),
        (b"content-type", b"application/x-www-form-urlencoded"),
    ]
    scope = {"type": "http", "method": "POST", "path": "/make", "headers": headers}

    def start():
        incoming, outgoing = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        return incoming, outgoing, asyncio.create_task(app(scope, incoming.get, outgoing.put))

    async def click_twice():
        incoming, _, first = start()
        assert await asyncio.to_thread(entered.wait, 60)
        await incoming.put({"type": "http.disconnect"})
        _, outgoing, second = start()
        await asyncio.sleep(0.05)
        freed.set()
        await asyncio.gather(first, second)
        return (await outgoing.get())["headers"]

    app = ASGIHandler()
    assert "spelljam_session=" in str(asyncio.run(click_twice()))
    assert names() == ["a"]


def test_what_was_done_is_answered_though_its_receipt_cant_be_stored(page, monkeypatch):
    def disk_full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(receipts, "pack", disk_full)
    assert page.send().text.startswith("made")


def test_old_receipts_are_pruned(page):
    page.send(headers={"Idempotency-Key": "1"})
    Receipt.objects.update(expires=timezone.now())
    page.send(headers={"Idempotency-Key": "2"})
    assert Receipt.objects.count() == 1
