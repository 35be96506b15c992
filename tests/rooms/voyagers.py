"""A campaign between battles, reached through its pages."""

from django.urls import reverse
from msgspec.structs import replace

from combat.rooms import launch
from combat.rooms.realtime import live
from combat.rooms.storage import journal
from combat.rooms.storage.records import Draft
from combat.rules.actions import ACTIONS
from tests.cast import client_of
from tests.forms import filled_in, submit


class Voyagers:
    """The sample campaign, with a player in Tamsin's seat."""

    def __init__(self, user):
        self.battle = launch.start_sample(user)
        self.campaign = self.battle.campaign
        self.gm = self.campaign.members.get()
        self.player = self.campaign.members.create(name="Olu")
        self.campaign.characters.filter(key="tamsin").update(player=self.player)
        self.client = client_of(self.gm)
        self.setup = reverse("new_battle", args=[self.campaign.pk])

    @property
    def heron(self):
        return self.campaign.ships.get(key="heron")

    @property
    def state(self):
        return journal.load(self.battle.pk).state

    @property
    def summary(self):
        return reverse("end_battle", args=[self.battle.pk])

    def character(self, key):
        return self.campaign.characters.get(key=key)

    def do(self, slug, **inputs):
        return live.push(self.battle, ACTIONS[slug](**inputs), self.gm)

    def put(self, *pieces):
        """Stands in for the fighting that would leave these pieces so."""
        moment = journal.load(self.battle.pk)
        after = replace(moment, version=moment.version + 1, state=moment.state.having(*pieces))
        draft = Draft(journal.new_id(), "", "", {}, after)
        journal.append([journal.row(self.battle.pk, journal.packer(self.battle.pk), draft)])

    def end(self, **changes):
        return submit(self.client, self.summary, changes)

    def start(self, *changes):
        response = set_up(self.client, self.setup, *changes)
        if response.status_code == 302:
            self.battle = self.campaign.battles.first()
        return response

    def order(self, slug, **fields):
        address = self.heron.get_absolute_url()
        return self.client.post(address, {"order": slug, **fields}, follow=True)


def set_up(client, address, *changes):
    """Make each change on the set-up page in turn, and start the battle with the last."""
    page = client.get(address)
    for change in changes[:-1]:
        page = client.post(address, filled_in(page) | change)
    return client.post(address, filled_in(page) | {"start": ""} | dict(*changes[-1:]))
