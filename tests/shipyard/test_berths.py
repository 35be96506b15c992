"""No page lets a campaign hold a ship or a company that the rules couldn't."""

import pytest
from django.urls import reverse

from tests.desk.test_importing import confirm
from tests.forms import filled_in, submit
from tests.imports import samples

pytestmark = pytest.mark.rule("posts")


@pytest.fixture
def port(voyagers):
    voyagers.end()
    return voyagers


def posts(port):
    return dict(port.campaign.characters.filter(berth__ship=port.heron).values_list("key", "post"))


def in_admin(port, row, **changes):
    meta = row._meta
    address = reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[row.pk])
    return submit(port.client, address, changes).text


@pytest.mark.parametrize(
    ("berths", "reason"),
    [
        ({"berth-tamsin": "spelljammer", "berth-sefa": "aboard"}, "The helm needs a spellcaster."),
        ({"berth-tamsin": "captain"}, "Tamsin and Isolde can’t both be Captain."),
    ],
)
def test_a_post_that_cant_be_held_is_refused_and_nobody_moves(port, berths, reason):
    before = posts(port)
    assert reason in port.order("berths", **berths).text
    assert posts(port) == before


def test_officers_can_swap_posts_and_a_ship_can_have_two_gunners(port):
    port.order(
        "berths", **{"berth-tamsin": "captain", "berth-isolde": "gunner", "berth-quill": "gunner"}
    )
    assert {"tamsin": "captain", "isolde": "gunner", "quill": "gunner"}.items() <= posts(
        port
    ).items()


def test_a_dead_captain_can_be_replaced(port):
    port.campaign.characters.filter(key="isolde").update(dead=True)
    port.order("berths", **{"berth-tamsin": "captain"})
    assert posts(port)["tamsin"] == "captain"


def test_saving_berths_keeps_a_post_that_another_has_changed(port):
    address = port.heron.get_absolute_url()
    opened = filled_in(port.client.get(address)) | {"order": "berths"}
    port.order("berths", **{"berth-quill": "gunner"})
    port.client.post(address, opened | {"berth-isolde": "ashore"})
    assert (posts(port)["quill"], "isolde" in posts(port)) == ("gunner", False)
    clash = port.client.post(address, opened | {"berth-quill": "aboard"}).text
    assert "this has become “Gunner”. Yours is “No post”" in clash


def test_a_post_given_elsewhere_is_flagged_and_starting_a_battle_doesnt_erase_it(port):
    port.campaign.characters.filter(key="tamsin").update(post="spelljammer")
    assert "Tamsin can’t be Spelljammer" in port.client.get(port.heron.get_absolute_url()).text
    port.start()
    assert (port.state.creature("tamsin").post, posts(port)["tamsin"]) == (None, "spelljammer")


@pytest.mark.rule("charges")
def test_the_admin_refuses_more_charges_than_the_core_holds(port):
    assert "Her Core holds 20 charges at most" in in_admin(port, port.heron, charges=200)
    assert port.heron.charges == 20


def test_the_admin_refuses_a_living_character_with_six_levels_of_exhaustion(port):
    assert "exhaustion kills" in in_admin(port, port.character("sefa"), exhaustion=6)
    in_admin(port, port.character("sefa"), exhaustion=4)
    sefa = port.character("sefa")
    half = sefa.sheet.hp // 2
    assert f"{half} / {half} HP" in port.client.get(port.heron.get_absolute_url()).text


@pytest.mark.parametrize(
    ("post", "reason"), [("spelljammer", "needs a spellcaster"), ("captain", "both be Captain")]
)
def test_the_admin_refuses_a_post_that_cant_be_held(port, post, reason):
    assert reason in in_admin(port, port.character("tamsin"), post=post)
    assert posts(port)["tamsin"] == "gunner"


def test_a_sheet_cant_take_up_a_post_that_a_shipmate_holds(port):
    def saved(changes):
        return submit(port.client, port.character("tamsin").get_absolute_url(), changes)

    assert "both be Captain" in saved({"post": "captain"}).text
    assert posts(port)["tamsin"] == "gunner"
    assert saved({"post": "spelljammer"}).status_code == 302  # and is told that she casts nothing
    assert "both be Spelljammer" in saved({"sheet-spellcasting": "int"}).text


def test_an_import_cant_take_up_a_post_that_a_shipmate_holds(port):
    gm = port.campaign.members.get(is_creator=True)
    chosen = {"name": "Bran", "ac": 15, "hp": 55, "speed": 30, "post": "captain"}
    page = confirm(gm, samples.character(), replacing=port.character("tamsin").pk, **chosen)
    assert "both be Captain" in page.text
    assert posts(port)["tamsin"] == "gunner"


def test_two_captains_from_an_older_release_can_still_edit_their_sheets(port):
    port.campaign.characters.filter(key="tamsin").update(post="captain")
    submit(port.client, port.character("tamsin").get_absolute_url(), {"sheet-ac": 21})
    assert port.character("tamsin").sheet.ac == 21
