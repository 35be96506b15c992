"""What people say: who can be spoken to, who hears it, and the dice that it rolls."""

import re

from django.db import transaction
from msgspec.structs import replace

from combat.rooms import commands
from combat.rooms.models import Battle as BattleRow
from combat.rooms.models import Remark
from combat.rooms.roster import Person, Roster
from combat.rooms.storage import journal
from combat.rooms.storage.records import Speech, Throw
from combat.rules import dice_text
from combat.rules.errors import Refusal, require
from combat.rules.log import Die
from combat.rules.ships import channels
from combat.rules.state import Battle, Creature

MOST_CHARACTERS = 2_000
TABLE, GMS = "", "gm"
WHISPER = re.compile(r"/(?:whisper|w)(?:\s+|$)", re.IGNORECASE)


def choices(view: Battle, people: dict[int, Person], person: Person) -> dict[str, str]:
    """Labels for the channels that someone can speak on."""
    found = {TABLE: "All", GMS: "GMs only" if person.gm else "To the GM"}
    for ship in view.ships.values():
        if ship.spokes and _speaks_for(person, *channels.on_the_spokes(view, ship)):
            found[f"spokes {ship.id}"] = f"{ship.name}’s Spokes"
        if ship.hailing and _speaks_for(person, channels.stone_user(view, ship)):
            for other in channels.hailed(view, ship):
                found[f"hail {ship.id} {other.id}"] = f"{ship.name} hails {other.name}"
    others = (other for other in people.values() if other.id != person.id and not other.gm)
    return found | {f"whisper {other.id}": f"To {other.name}" for other in others}


def compose(state: Battle, roster: Roster, person: Person, channel: str, text: str) -> Speech:
    require(len(text) <= MOST_CHARACTERS, f"A line can be at most {MOST_CHARACTERS:,} characters.")
    text = text.strip()
    if whisper := WHISPER.match(text):
        channel, text = _addressed(text[whisper.end() :], roster, person)
    require(text, "Say something first.")
    open_channels = choices(state, roster.people, person)
    require(channel in open_channels, "That channel is closed, so nothing was said.")
    throw = None
    if expression := dice_text.read(text):
        result = expression.roll(commands.roll)
        dice = tuple(Die(die.sides, die.value, die.kept) for die in result.dice)
        throw, text = Throw(expression.reading, dice, result.total), expression.comment
        channel = GMS if expression.secret else channel
    else:  # or a mistyped whisper would be said aloud
        require(not re.match(r"/\w", text), "The commands are /roll, /gmroll and /whisper.")
    own = (state.creatures[key] for key in person.seats if key in state.creatures)
    post = None if person.gm else next((c.post for c in own if not c.hidden), None)
    speech = Speech(person.name, text, post, throw=throw)
    return _routed(speech, state, roster, person, channel, open_channels[channel])


@transaction.atomic
def store(battle_id: int, key: str, speech: Speech) -> None:
    """One at a time, so that remarks are numbered in the order that they become visible."""
    locked = BattleRow.objects.select_for_update(no_key=True).filter(pk=battle_id)
    require(locked.values_list("pk").first(), "This battle no longer exists.")
    remark = Remark(battle_id=battle_id, key=key, after=journal.head(battle_id), speech=speech)
    Remark.objects.bulk_create([remark], ignore_conflicts=True)  # it may be a resend


def _routed(
    speech: Speech, state: Battle, roster: Roster, person: Person, channel: str, label: str
) -> Speech:
    def hearing(*creatures: Creature | None) -> frozenset[int]:
        players = (roster.players.get(creature.id) for creature in creatures if creature)
        return frozenset({person.id, *(player.id for player in players if player)})

    match channel.split():
        case ["gm"]:
            return replace(speech, channel="whisper", to=label, hearers=hearing())
        case ["whisper", member]:
            hearers = hearing() | {int(member)}
            return replace(speech, channel="whisper", to=label, hearers=hearers, for_gms=person.gm)
        case ["spokes", ship]:
            hearers = hearing(*channels.on_the_spokes(state, state.ships[ship]))
            return replace(speech, channel="spokes", to=label, hearers=hearers)
        case ["hail", *ships]:
            hearers = hearing(*(channels.stone_user(state, state.ships[ship]) for ship in ships))
            return replace(speech, channel="hail", to=label, hearers=hearers)
    return speech


def _speaks_for(person: Person, *creatures: Creature | None) -> bool:
    return any(creature and (person.gm or creature.id in person.seats) for creature in creatures)


def _addressed(text: str, roster: Roster, person: Person) -> tuple[str, str]:
    """The channel that a whisper's first words name, and the rest of it."""
    named = [("GM", GMS)]
    for other in roster.people.values():
        if other.id != person.id:
            named.append((other.name, GMS if other.gm else f"whisper {other.id}"))
    found = {
        (match.end(), channel)
        for name, channel in named
        if (match := re.match(rf'"?{re.escape(name)}"?[,:]?(?:\s+|$)', text, re.IGNORECASE))
    }
    if not found:
        raise Refusal(f"Whisper to whom? Try {', '.join(name for name, _ in named[:12])}.")
    end, channel = max(found)
    require(sum(other == end for other, _ in found) == 1, "Two people have that name. Pick one.")
    return channel, text[end:]
