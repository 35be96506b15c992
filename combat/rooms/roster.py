"""Who is at a battle's table, and what the campaign has to say about it."""

from functools import cached_property

from django.db.models import Q

from combat.campaigns.models import Member
from combat.rooms.models import Battle
from combat.rooms.storage import snapshots
from combat.rules.log import Audience
from combat.rules.questions import Pending, Seat, Sender, Table
from combat.rules.sheets import Sheet
from combat.rules.state import Battle as State
from combat.rules.state import Options
from combat.rules.terms import Record


class Person(Record, frozen=True, dict=True):
    """A member of the campaign."""

    id: int
    name: str
    role: str
    seats: tuple[str, ...] = ()  # the ids of their characters, in this battle or not
    own_dice: bool = False
    reactions: str = "ask"

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    @cached_property
    def sender(self) -> Sender:
        return Sender(self.gm, frozenset(self.seats))


SERVER = Person(0, "", "gm")  # sends what nobody at the table did
TV = Person(0, "TV", "spectator")


class Venue(Record, frozen=True):
    """What anyone may know of where they are."""

    battle_id: int
    name: str
    campaign_id: int
    campaign: str
    ended: bool
    written_back: bool
    next_battle: int | None = None  # the campaign's newest open one, once this has ended


class Roster(Record, frozen=True, dict=True):
    venue: Venue
    people: dict[int, Person]
    credentials: dict[int, str]  # by member. A socket that was opened with another is closed
    options: Options
    sheets: dict[str, Sheet]  # by character

    @cached_property
    def digests(self) -> dict[str, str]:
        return {key: snapshots.digest(sheet) for key, sheet in self.sheets.items()}

    @cached_property
    def players(self) -> dict[str, Person]:
        """By the character that they run. GMs run everyone else."""
        return {key: p for p in self.people.values() if not p.gm for key in p.seats}

    @cached_property
    def seats(self) -> set[str]:
        return {key for person in self.people.values() for key in person.seats}

    @cached_property
    def table(self) -> Table:
        seats = {key: _seat(player) for key, player in self.players.items()}
        gm = next((person for person in self.people.values() if person.gm), None)
        return Table(seats, _seat(gm)) if gm else Table(seats)

    def sides(self, state: State) -> dict[int, str]:
        """Each seated player's side: that of their first character in the battle."""
        found: dict[int, str] = {}
        for creatures in state.creatures, state.departed_creatures:
            for key, player in self.players.items():
                if key in creatures:
                    found.setdefault(player.id, creatures[key].side)
        return found

    def awaited(self, pending: Pending) -> str:
        player = self.players.get(pending.question.who)
        return player.name if player else "the GM"

    def audience(self, person: Person, state: State) -> Audience:
        """Someone with no seat is shown only what all of the players' sides know."""
        if person.gm:
            return None
        sides = self.sides(state)
        if person.id in sides:
            return frozenset({sides[person.id]})
        return frozenset(sides.values() or list(state.sides)[:1])


def read_roster(battle_id: int) -> Roster | None:
    """None if the battle has been deleted."""
    battle = Battle.objects.select_related("campaign").filter(pk=battle_id).first()
    if not battle:
        return None
    campaign = battle.campaign
    members = campaign.members.filter(Q(user=None) | Q(user__is_active=True), removed=False)
    members = members.select_related("user")
    characters = campaign.characters.values_list("key", "player", "sheet")
    ended = bool(battle.ended)
    going_on = campaign.battles.filter(ended=None).values_list("pk", flat=True)
    standing = ended, battle.written_back, going_on.first() if ended else None
    return Roster(
        Venue(battle.pk, battle.name, campaign.pk, campaign.name, *standing),
        {m.pk: _person(m, tuple(c[0] for c in characters if c[1] == m.pk)) for m in members},
        {member.pk: credential(member) for member in members},
        campaign.options,
        {key: sheet for key, _, sheet in characters},
    )


def credential(member: Member) -> str:
    """It changes with their personal link, or their password."""
    return member.token + (member.user.password if member.user else "")


def _person(member: Member, seats: tuple[str, ...]) -> Person:
    return Person(member.pk, member.name, member.role, seats, member.own_dice, member.reactions)


def _seat(person: Person) -> Seat:
    return Seat(person.own_dice, person.reactions)  # type: ignore[arg-type]
