import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from combat.campaigns.models import Campaign, Invitation
from combat.desk.admin.scope import Scoped, within
from combat.rooms.models import Step
from combat.rules.state import Options
from tests.cast import PASSWORD, client_of
from tests.desk.furnishings import furnish
from tests.forms import filled_in, submit

MODELS = [model for model in admin.site._registry if model is not User]
SECRET = "<i>Zanzibar</i>"
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)


def page(model, view="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def change_page(row):
    return page(type(row), "change", row.pk)


def rows_of(campaign, model):
    return within(model.objects.all(), [campaign.pk]).order_by("pk")


def everything_in(campaign):
    return serializers.serialize("json", [row for m in MODELS for row in rows_of(campaign, m)])


@pytest.fixture
def furnished(gm, campaign):
    campaign.name = SECRET
    campaign.save()
    furnish(campaign, SECRET)
    return campaign


def test_every_page_and_inline_is_scoped():
    pages = [admin.site._registry[model] for model in MODELS]
    assert all(isinstance(one, Scoped) for one in pages)
    assert all(issubclass(inline, Scoped) for one in pages for inline in one.inlines)


@every_model
def test_a_gm_opens_their_own_and_markup_stays_text(gm, furnished, model):
    client, row = client_of(gm), rows_of(furnished, model).last()
    for address in (page(model), page(model) + "?q=zanzibar", change_page(row)):
        text = client.get(address).text
        assert "&lt;i&gt;Zanzibar" in text, address
        assert SECRET not in text


@pytest.mark.parametrize("model", [m for m in MODELS if m is not Step], ids=lambda m: m.__name__)
def test_saving_a_page_untouched_is_accepted(gm, furnished, model):
    saved = submit(client_of(gm), change_page(rows_of(furnished, model).last()))
    assert saved.status_code == 302, saved.context["errors"]


@every_model
@pytest.mark.parametrize("is_owner", [False, True])
def test_a_second_gm_reaches_none_of_it(gm, furnished, other_gm, model, is_owner):
    User.objects.filter(pk=other_gm.user_id).update(is_superuser=is_owner)
    furnish(other_gm.campaign, "Ordinary")
    client, before = client_of(other_gm), everything_in(furnished)
    row, own = rows_of(furnished, model).last(), rows_of(other_gm.campaign, model).last()
    as_its_gm = filled_in(client_of(gm).get(change_page(row)))
    queries = ["", "?q=zanzibar", f"?campaign={furnished.pk}", f"?id={row.pk}", "?_facets=1"]
    addresses = [
        "/admin/",
        *(page(model) + query for query in queries),
        *(page(model, view, row.pk) for view in ("change", "history", "delete")),
        page(model, "add"),
        change_page(own),
        *(
            f"/admin/autocomplete/?app_label={model._meta.app_label}"
            f"&model_name={model._meta.model_name}&field_name={field.name}"
            for field in model._meta.fields
            if field.is_relation
        ),
    ]
    answers = [client.get(address, follow=True) for address in addresses]
    answers.append(client.post(change_page(row), as_its_gm | {"name": "Mine"}, follow=True))
    answers.append(client.post(page(model, "delete", row.pk), {"post": "yes"}, follow=True))
    for action in [*(admin.site._registry[model].actions or ()), "delete_selected"]:
        name = getattr(action, "__name__", action)
        asked = {"action": name, "_selected_action": row.pk, "post": "yes"}
        answers.append(client.post(page(model), asked, follow=True))
    token = furnished.invitations.get().token
    for answer in answers:
        assert b"Zanzibar" not in answer.content, answer.request
        assert token.encode() not in answer.content
    assert everything_in(furnished) == before


def test_a_second_gm_cannot_post_their_way_in(furnished, other_gm):
    furnish(other_gm.campaign, "Ordinary")
    client, before, own = client_of(other_gm), everything_in(furnished), other_gm.campaign
    theirs = furnished.members.last()
    for address, changes in [
        (page(Invitation, "add"), {"campaign": furnished.pk, "kind": "co-gm"}),
        (change_page(own.characters.get()), {"player": theirs.pk}),
        (change_page(own.ships.get()), {"berths-0-character": furnished.characters.get().pk}),
        (change_page(own), {"members-1-id": theirs.pk, "members-1-removed": "on"}),
        (change_page(own), {"members-1-campaign": furnished.pk}),
    ]:
        submit(client, address, changes)
    assert everything_in(furnished) == before
    assert own.characters.get().player.campaign == own
    assert own.ships.get().berths.get().character.campaign == own
    assert client.get(f"/admin/r/1/{furnished.pk}/").status_code == 404


def test_choices_come_from_the_same_campaign(gm, furnished):
    second = Campaign.objects.create(name="Second")
    second.add_gm(gm.user)
    furnish(second, "Elsewhere")
    for row in (furnished, furnished.characters.get(), furnished.ships.get()):
        assert "Elsewhere" not in client_of(gm).get(change_page(row)).text


@every_model
def test_a_list_makes_no_query_for_each_row(gm, furnished, model):
    client, counts = client_of(gm), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            client.get(page(model))
        counts.append(len(queries))
        for name in "abc":
            another = Campaign.objects.create(name=name)
            another.add_gm(gm.user)
            furnish(another, name)
    assert counts[0] == counts[1]


def test_a_new_campaign_is_its_makers_with_the_options_they_picked(gm):
    typed = {"name": "Deep Dark", "literal_ram": "True", "open_numbers": "True"}
    submit(client_of(gm), page(Campaign, "add"), typed)
    made = Campaign.objects.get(name="Deep Dark", members__user=gm.user, members__role="gm")
    assert made.options == Options(literal_ram=True, open_numbers=True)


def test_a_sheet_and_a_ships_damage_are_edited_as_fields(gm, furnished):
    character, ship = furnished.characters.get(), furnished.ships.get()
    submit(client_of(gm), change_page(character), {"sheet-slots_1": "4", "slots_left": "1"})
    submit(client_of(gm), change_page(ship), {"hp_hull": "12", "hp_w1": "0"})
    assert furnished.characters.get().slots_left == (1,)
    assert furnished.ships.get().hp == {"hull": 12, "w1": 0}


def test_a_page_left_open_does_not_undo_what_happened_since(gm, furnished):
    client = client_of(gm)
    opened = filled_in(client.get(change_page(furnished)))
    furnished.characters.update(player=None, hp=3)
    furnished.members.filter(role="player").update(removed=True)
    furnished.invitations.update(revoked=True)
    client.post(change_page(furnished), opened | {"characters-0-exhaustion": "2"})
    assert list(furnished.characters.values_list("player", "hp", "exhaustion")) == [(None, 3, 2)]
    assert furnished.members.get(role="player").removed
    assert furnished.invitations.get().revoked


def test_the_actions_do_what_they_say(gm, furnished):
    def act(action, row):
        asked = {"action": action, "_selected_action": row.pk}
        return client_of(gm).post(page(type(row)), asked)

    player, invitation = furnished.members.last(), furnished.invitations.get()
    assert act("invite", furnished).url == reverse("table", args=[furnished.pk])
    act("archive", furnished)
    assert Campaign.objects.get().archived
    act("bring_back", furnished)
    assert not Campaign.objects.get().archived
    act("revoke", invitation)
    assert Client().get(invitation.link).status_code == 410
    act("reset_links", player)
    assert Client().get(player.link).status_code == 404
    for member in (player, gm):
        act("remove", member)
    assert list(furnished.members.filter(removed=False)) == [gm]
    act("launch", furnished.designs.get())
    assert furnished.ships.count() == 2
    for rows in (furnished.monsters, furnished.characters, furnished.designs):
        act("duplicate", rows.get())
        assert [row.name for row in rows.order_by("pk")] == [SECRET, f"{SECRET} (copy)"]


def test_the_journal_is_read_only(gm, furnished):
    client, step = client_of(gm), Step.objects.get()
    Step.objects.update(log=[{"text": [{"text": "Tamsin fires"}], "verdict": "Hit"}], undone_by=2)
    assert "<del><div>Tamsin fires <b>Hit</b></div></del>" in client.get(page(Step)).text
    for address in (change_page(step), page(Step, "delete", step.pk), page(Step, "add")):
        assert client.post(address, {"post": "yes", "actor": "Nobody"}).status_code == 403


def test_a_gm_deletes_a_whole_campaign_after_seeing_what_goes(gm, furnished):
    client, address = client_of(gm), page(Campaign, "delete", furnished.pk)
    assert "Battles: 1" in client.get(address).text
    client.post(address, {"post": "yes"})
    assert not Campaign.objects.exists()


def test_a_gm_cannot_remove_themselves_or_promote_a_player(gm, officer):
    assert "remove yourself" in submit(client_of(gm), change_page(gm), {"removed": "on"}).text
    assert "valid choice" in submit(client_of(gm), change_page(officer), {"role": "gm"}).text


def test_only_the_owner_invites_a_further_gm(gm, other_gm):
    User.objects.filter(pk=gm.user_id).update(is_superuser=True)
    submit(client_of(other_gm), page(Invitation, "add"), {"kind": "gm"})
    assert not Invitation.objects.exists()
    assert client_of(other_gm).get(page(User)).status_code == 403

    submit(client_of(gm), page(Invitation, "add"), {"kind": "gm"})
    invitation, newcomer = Invitation.objects.get(), Client()
    assert invitation.link in client_of(gm).get(change_page(invitation)).text
    assert invitation.link not in client_of(other_gm).get(page(Invitation)).text
    newcomer.post(invitation.link, {"username": "Nia", "password": PASSWORD})
    assert "No campaigns yet" in newcomer.get("/admin/").text


def test_a_link_that_is_out_cannot_be_made_to_grant_more(gm, campaign):
    invitation = campaign.invitations.create(revoked=True)
    submit(client_of(gm), change_page(invitation), {"kind": "co-gm"})
    assert campaign.invitations.filter(kind="players", revoked=True).count() == 1


def test_players_have_no_admin(officer):
    assert client_of(officer).get(page(Campaign)).url.startswith("/admin/login/")
