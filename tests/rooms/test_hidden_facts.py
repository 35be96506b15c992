"""Two battles that differ only in hidden facts are the same, byte for byte, to all but the GM."""

import json
import random
import re

import pytest
from django.db import transaction

from combat.content.sample import sample_battle
from combat.rooms.messages import MESSAGES
from combat.rooms.models import Battle
from combat.rooms.storage import journal
from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Deed
from tests.cast import client_of
from tests.rooms.consoles import fight
from tests.rooms.made_up import any_value, shape_of
from tests.rooms.sockets import Page, db, join, live
from tests.rooms.tables import on_heron, sample_table
from tests.rules.hidden_facts import SECRETS, with_secrets

PARTY = {"gunner": "tamsin", "pilot": "sefa"}
PAGES = "", "refresh", "log.txt", "summary/"
SEEN = "heron", "grudge", "grudge.w1", "morrow", "skarn", "tamsin", "sefa"
UNSEEN = "stowaway", "captive", "eel", "ambush", "ambush0", "rock"
DEEDS = [op for op, kind in ACTIONS.items() if issubclass(kind, Deed)]


@pytest.fixture(autouse=True)
def _unthrottled(settings):
    settings.COMMANDS_A_SECOND = 100_000


def with_every_secret(state):
    for secret in SECRETS:
        state = secret(state, random.Random(0))
    return state


@transaction.atomic
def reopened(table, state):
    """The same battle, with the same address, from another state."""
    battle = table.battle
    battle.steps.all().delete()
    battle.copies.all().delete()
    battle.remarks.all().delete()
    other = journal.open_battle(table.campaign, battle.name, state)
    other.steps.update(battle=battle, command_id="opening")
    other.copies.update(battle=battle)
    Battle.objects.filter(pk=other.pk).delete()


def pages_of(table, member):
    client, room = client_of(member), table.battle.get_absolute_url()
    texts = (client.get(room + page).text for page in PAGES)
    return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text) for text in texts]


def prying(rng):
    """What a curious player might send. It names things that are hidden, and things that aren't."""

    def key():
        return rng.choice(SEEN + UNSEEN)

    def at():
        x, y = rng.choice(
            [(rng.randint(-260, 260), rng.randint(-60, 60)), (-1600, 200), (1200, 1200)]
        )
        return {
            "x": x,
            "y": y,
            "on": rng.choice(["", key()]),
            "decks": {"grudge": rng.randint(0, 1)},
        }

    yield "hello", {}
    yield "roll-call", {}
    yield "focus", {"rings": True}
    for _ in range(10):
        yield "pick", {"at": at(), "aim": rng.random() < 0.3}
        yield "plot", {"pieces": [rng.choice(["tamsin", "sefa", "heron", key()])], "to": at()}
        yield "piece-menu", {"at": at()}
        yield "next-target", {}
        yield "ping", {"at": at()}
        yield "ruler", {"ends": [at(), at()]}
        yield "doorway", {"ship": key(), "deck": 0, "edge": [7, 3, 7, 4]}
        yield (
            "focus",
            {"action": rng.choice(DEEDS), "target": key(), "selected": [key()], "ship": key()},
        )


def refusable(rng):
    """Commands that name something hidden, and so can't be played."""
    for key in UNSEEN:
        yield "fire", {"actor": "tamsin", "weapon": "w1", "target": key}
        yield "fire", {"actor": key, "weapon": "w1", "target": "heron"}
        yield "ram", {"actor": "sefa", "target": key}
        yield "grapple", {"actor": "tamsin", "target": key}
        yield "walk", {"actor": "tamsin", "to": on_heron(1, 1) | {"ship": key}}
        yield "remove", {"targets": [key]}
    for op in rng.sample(sorted(DEEDS), 10):
        yield op, any_value(shape_of(op), rng, 0) | {"actor": rng.choice(UNSEEN)}


async def transcript(table, seed):
    """All that a player and a spectator are shown, as they pry and the GM plays on in the open."""
    rng, members = random.Random(seed), (table.pilot if seed % 2 else table.gunner, table.spectator)
    told = [await db(pages_of, table, member) for member in members]
    gm = await join(table.battle, table.gm)
    pages = [await Page.knock(table.battle, member) for member in members]
    for number, (op, fields) in enumerate([*prying(rng), *refusable(rng)]):
        for page, role in zip(pages, "ps", strict=True):
            frame = await page.send(op, cid=f"{role}{number}", **fields)
            assert frame.refusal or op in MESSAGES, (op, fields)
            told.append((op, json.dumps(fields), frame, await page.frames()))
    await gm.do(
        "put", cid="move", targets=["grudge"], to={"ship": "", "deck": 0, "x": 0, "y": -300}
    )
    await gm.do("add-effect", cid="curse", targets=["morrow", "grudge"], effect={"name": "Cursed"})
    await gm.do("walk", cid="walk", actor="isolde", to=on_heron(1, 2), force=True)
    await gm.do("undo", cid="undo", step="walk")
    told += [await page.frames() for page in pages]
    told += [await db(pages_of, table, member) for member in members]
    for page in gm, *pages:
        await page.leave()
    return told


@pytest.mark.rule("sight")
@pytest.mark.parametrize("seed", range(3))
@live
async def test_pages_frames_previews_and_refusals_are_the_same(gm, faces, seed):
    state = fight(hold_course=seed != 1)
    table, rng = await db(sample_table, gm, state, PARTY), random.Random(seed)
    transcripts, the_gms = [], []
    for each in state, with_secrets(state, rng) if seed else with_every_secret(state):
        await db(reopened, table, each)
        the_gms.append(await db(pages_of, table, gm))
        transcripts.append(await transcript(table, seed))
    assert the_gms[0] != the_gms[1]
    for plain, secret in zip(*transcripts, strict=True):
        assert plain == secret


SPACE = {"ship": "", "deck": 0, "x": 700, "y": 700}
HIDDEN_STEPS = (
    ("add", {"source": "creature:void-eel", "side": "Eels", "count": 2, "hidden": True}),
    ("add", {"source": "stock:wren", "side": "pirates", "hidden": True}),
    ("add", {"source": "body", "hidden": True}),
    ("duplicate", {"targets": ["stowaway", "ambush", "rock"]}),
    ("put", {"targets": ["stowaway"], "to": on_heron(13, 0)}),
    ("put", {"targets": ["ambush", "rock"], "to": SPACE}),
    ("walk", {"actor": "stowaway", "to": on_heron(11, 0), "force": True}),
    ("quick", {"kind": "damage", "targets": ["stowaway", "ambush", "captive"], "amount": "2"}),
    ("quick", {"kind": "attack", "targets": ["stowaway", "eel"], "amount": "1", "to_hit": 20}),
    ("quick", {"kind": "save", "targets": ["stowaway"], "save.dc": 9, "save.ability": "dex"}),
    ("quick", {"kind": "effect", "targets": ["captive"], "effect.conditions": "poisoned"}),
    ("end-effect", {"target": "stowaway", "effect": "hungry"}),
    ("overrule", {"target": "stowaway", "advantage": 1}),
    ("set-initiative", {"target": "stowaway", "initiative": 40}),
    ("set-initiative", {"target": "eel", "initiative": 15}),
    ("set-initiative", {"target": "ambush", "initiative": -9}),
    ("move-up", {"target": "ambush"}),  # past Grudge
    ("rename", {"target": "ambush", "name": "Surprise"}),
    ("change-side", {"targets": ["stowaway"], "side": "pirates"}),
    ("set-fate", {"target": "ambush", "fate": "flees"}),
    ("load-weapons", {"target": "grudge"}),
    ("set-number", {"target": "grudge", "number": "charges", "value": 1}),
    ("set-number", {"target": "grudge", "number": "ac", "value": 1}),
    ("set-number", {"target": "morrow", "number": "dex", "value": 1}),
    ("set-temperament", {"target": "grudge", "temperament": "cautious"}),
    ("ping", {"at": {"x": 0, "y": 0, "on": "stowaway"}}),
    ("say", {"text": "/gmroll d20"}),
    ("remove", {"targets": ["stowaway", "ambush", "eel", "rock", "captive"]}),
)


@pytest.mark.rule("sight")
@live
async def test_a_step_that_changes_only_hidden_facts_sends_nothing(gm, faces):
    table = await db(sample_table, gm, with_every_secret(fight(sample_battle())), PARTY)
    members = table.gunner, table.spectator
    gm, *pages = await join(table.battle, table.gm, *members)
    await pages[0].do("focus", selected=["morrow"], target="grudge", rings=True)
    await pages[0].frames()
    before = [await db(pages_of, table, member) for member in members]
    for number, (op, fields) in enumerate(HIDDEN_STEPS):
        await gm.do(op, cid=f"step{number}", **fields)
        assert [await page.frames() for page in pages] == [[], []], (op, fields)
    await gm.do("undo", step="step0", through=f"step{number}")
    assert [await page.frames() for page in pages] == [[], []]
    assert [await db(pages_of, table, member) for member in members] == before
