"""Random edits, undos and redos by two editors, each from a page that has fallen behind."""

import json
from itertools import pairwise
from random import Random

import pytest

from combat.content.ships import STOCK
from combat.rules.building.edits import mark_at
from combat.rules.building.limits import enforce_limits
from combat.rules.building.shifting import shift
from combat.rules.building.undoing import undo
from combat.rules.errors import Refusal
from combat.rules.ships.design import Deck, Design, Hull
from combat.shipyard import designs, editing
from combat.shipyard.builder.commands import read_command
from combat.shipyard.builder.view import Subject

DECKS = (Deck(name, name == "Main", ("." * 12,) * 8) for name in ("Main", "Below"))
BARGE = shift(Design("Barge", Hull(), tuple(DECKS)), 30, 20)


def change(seen, deck, **command):
    subject = Subject(deck, offset=next(d.offset for d in seen.decks if d.id == deck))
    return lambda design: read_command(json.dumps(command)).apply(design, subject)


def drawn(design):
    """What stands where, counted from the stern's port corner."""
    found = set()
    for level, deck in enumerate(design.decks):
        if deck.name in ("Main", "Below"):
            top = next(y for y, row in enumerate(deck.rows) if row)
            left = len(deck.rows[top]) - 12
            marks = (
                (mark_at(deck, (left + x, top + y)), x, y) for x in range(12) for y in range(8)
            )
            things = [(mark, x, y) for mark, x, y in marks if mark != "."]
            things += [("wall", x - left, y - top) for x, y, _, _ in deck.walls]
            things += [("gun", s.x - left, s.y - top) for s in design.stations if s.deck == level]
            found |= {(deck.name, *thing) for thing in things}
    return found


@pytest.mark.parametrize("seed", range(6))
def test_the_design_is_always_the_sum_of_the_edits_that_stand(gm, officer, seed):
    random, draft = Random(seed), designs.create(officer, BARGE)
    free = [(deck, x, y) for deck in BARGE.decks for x in range(12) for y in range(8)]
    random.shuffle(free)
    done, undone, seen = {gm: [], officer: []}, {gm: [], officer: []}, {gm: BARGE, officer: BARGE}
    for _ in range(50):
        who = random.choice((gm, officer))
        if random.random() < 0.3:
            seen[who] = draft.design
        if random.random() < 0.4:
            back = random.random() < 0.6
            source, sink = (done[who], undone[who]) if back else (undone[who], done[who])
            assert bool(editing.step(draft, who, back)) == (not source)
            sink += [source.pop()] if source else []
        else:
            deck, x, y = free.pop()
            right, down = next(d.offset for d in seen[who].decks if d.id == deck.id)
            at = [x + right, y + down]
            choices = [
                ("c", {"op": "furnish", "mark": "c", "squares": [at]}),
                ("wall", {"op": "build", "barrier": "walls", "edges": [[*at, at[0], at[1] + 1]]}),
                ("gun", {"op": "place", "piece": "weapon0", "at": [[*at, 0]]}),
                (None, {"op": "shift", "right": random.choice((-1, 1)), "down": 1}),
                (None, {"op": "shift", "right": 1, "whole_ship": False}),
                (None, {"op": "adddeck", "above": random.random() < 0.5}),
            ]
            thing, command = random.choice(choices[: 6 if len(draft.design.decks) < 5 else 5])
            editing.edit(draft, who, change(seen[who], deck.id, **command))
            done[who].append(thing and (deck.name, thing, x, y))
            undone[who].clear()
        assert drawn(draft.design) == {*done[gm], *done[officer]} - {None}
    while left := [who for who in done if done[who]]:
        done[who := random.choice(left)].pop()
        editing.step(draft, who, back=True)
    draft.refresh_from_db()
    assert draft.design == BARGE


def any_edit(random, design):
    """Crowded on to a few squares, so that edits fall on one another."""
    x, y = random.randrange(-1, 6), random.randrange(-1, 4)
    squares, station = [[x, y], [x + 1, y]], random.choice(design.stations).id
    command = random.choice([
        {"op": "lay", "squares": squares},
        {"op": "erase", "squares": squares},
        {"op": "furnish", "mark": random.choice("cSH"), "squares": squares},
        {"op": "build", "barrier": random.choice(("walls", None)), "edges": [[x, y, x + 1, y]]},
        {"op": "place", "piece": "weapon0", "at": [[x, y, 0]]},
        {"op": "move", "station": station, "to": [x, y]},
        {"op": "remove", "station": station},
        {"op": "manall", "grade": random.choice(("standard", "superior"))},
        {"op": "adddeck", "above": random.random() < 0.5, "same_shape": True},
        {"op": "removedeck"},
        {"op": "shift", "down": 1, "whole_ship": random.random() < 0.5},
    ])  # fmt: skip
    try:
        edited = change(design, random.choice(design.decks).id, **command)(design)
    except Refusal:
        return design
    return edited if edited.stations else design


@pytest.mark.parametrize("seed", range(40))
def test_any_edit_can_be_undone_at_any_time_and_leaves_a_design_that_can_be_stored(seed):
    random, designs_so_far = Random(seed), [STOCK["heron"]]
    for _ in range(12):
        designs_so_far.append(any_edit(random, designs_so_far[-1]))
    now = designs_so_far[-1]
    for before, after in pairwise(designs_so_far):
        result = undo(before, after, now).design
        enforce_limits(result)
        for parts in ("stations", "decks"):
            old, made, present, left = (
                {part.id for part in getattr(design, parts)}
                for design in (before, after, now, result)
            )
            assert present - left <= made - old, "only what the edit added may go"
            assert left - present <= old - made, "only what the edit removed may come back"
