import pytest
from django.urls import reverse

from combat.campaigns.signals import table_changed
from tests.cast import client_of


@pytest.mark.parametrize(
    ("who", "status"),
    [
        ("gm", 200),
        ("officer", 200),
        ("spectator", 200),
        ("removed", 404),
        ("other_gm", 404),
        ("stranger", 404),
    ],
)
def test_only_members_find_a_campaign(request, campaign, who, status):
    client = client_of(request.getfixturevalue(who))
    assert client.get(reverse("campaign", args=[campaign.pk])).status_code == status


def test_a_change_of_seat_is_announced_after_the_commit(
    officer, django_capture_on_commit_callbacks
):
    heard = []

    def listen(campaign_id, **_):
        heard.append(campaign_id)

    table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        character = officer.characters.get()
        character.player = None
        character.save()
        assert heard == []
    assert heard == [officer.campaign_id]
