"""Opens everything in a data folder, as each of its people, and plays its battles on."""

import io

from django.apps import apps
from django.urls import reverse

from combat.campaigns.models import Campaign
from combat.desk.archive.reading import restore
from combat.desk.archive.writing import export
from combat.rooms import commands, steps
from combat.rooms.roster import SERVER
from combat.rooms.storage import journal, lines, news, snapshots
from combat.rules.actions import parse
from tests.cast import client_of


def open_everything():
    """Gives how many snapshots and lines of the log there were."""
    for model in apps.get_models():
        list(model.objects.all())
    snapshot_count = line_count = 0
    for campaign in list(Campaign.objects.all()):
        visit(campaign)
        owner = campaign.members.exclude(user=None).first().user
        visit(restore(io.BytesIO(export(campaign).read()), owner))
        for battle in campaign.battles.all():
            copies = list(battle.copies.values_list("digest", "data"))
            for snapshot in battle.steps.exclude(snapshot=None).values_list("snapshot", flat=True):
                snapshot_count += bool(snapshots.unpack(bytes(snapshot), lambda _, c=copies: c))
            line_count += len([*lines.since(battle.pk, (1, journal.head(battle.pk)))])
            if not battle.ended:
                play_on(battle)
        visit(campaign)
    return snapshot_count, line_count


def visit(campaign):
    for member in campaign.members.filter(removed=False):
        client, rows = client_of(member, SERVER_NAME="localhost"), [campaign]
        if member.is_gm:
            for name in "characters", "monsters", "designs", "ships":
                rows += getattr(campaign, name).all()
        else:
            client.cookies.clear()
            client.get(reverse("personal-link", args=[member.token]), follow=True)
        pages = [row.get_absolute_url() for row in rows]
        for battle in campaign.battles.all():
            pages += [battle.get_absolute_url() + page for page in ("", "log.txt", "summary/")]
        for page in pages:
            assert client.get(page).status_code == 200, (member.name, page)


def play_on(battle):
    """Undo the last step that the release stored, then go twice round the order."""

    def play(body):
        moment, roster, packer, _ = news.opening(battle.pk)
        draft = steps.decide(moment, roster, commands.Command(journal.new_id(), body, SERVER))
        journal.append([journal.row(battle.pk, packer, draft)])
        pending = draft.moment.pending
        return play(commands.Reply(pending.question.id)) if pending else draft.moment

    moment, roster, _, _ = news.opening(battle.pk)
    assert not steps.from_campaign(moment, roster), "An upgrade passed for an edit"
    if moment.latest:
        moment = play(commands.Undo(moment.latest.step))
    if not moment.state.round:
        moment = play(parse({"op": "roll-initiative"}))
    last = moment.state.round + 2
    while moment.state.round < last:
        moment = play(parse({"op": "next-turn"}))
