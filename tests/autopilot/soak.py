"""Whole battles of random and autopilot play, reloaded from storage and checked at every step.

uv run python -m tests.autopilot.soak 1000
"""

import itertools
import random
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from combat.autopilot import wording
from combat.autopilot.alternatives import alternatives
from combat.autopilot.trial import autopilot
from combat.content.creatures import CREATURES
from combat.content.officers import PARTY, PIRATES
from combat.content.ships import STOCK
from combat.rooms.autopilot import plans
from combat.rooms.storage import snapshots
from combat.rooms.storage.records import Moment
from combat.rules import conditions, engine, targets, turns
from combat.rules.actions.gm_turns import NextTurn, RollInitiative
from combat.rules.errors import Refusal
from combat.rules.geometry import space
from combat.rules.log import told
from combat.rules.moving import muster, sailing
from combat.rules.questions import Seat, Sender, Table
from combat.rules.state import HULL, Battle, Place, Side
from combat.rules.view import seen
from tests.autopilot import random_play

TEMPERAMENTS = ("aggressive", "cautious", "boarder", "fleeing")
GM = Sender(gm=True)
MOST_TURNS, MOST_STEPS, MOST_QUESTIONS = 14, 600, 300


def any_battle(seed):
    """Two or three ships and some monsters. The seed walks through every ship and creature."""
    rng, ids = random.Random(seed), (f"c{n}" for n in itertools.count())
    state = Battle({s: Side(s, s.title()) for s in ("party", "foes", "wild")})
    state = replace(state, options=random_play.any_options(rng))
    designs, sheets = [*STOCK.values()], [*CREATURES.values()]
    fleet = [("party", designs[seed % len(designs)], PARTY), ("foes", rng.choice(designs), PIRATES)]
    fleet += [("foes", rng.choice(designs[:5]), {})] * (rng.random() < 0.2)
    for number, (side, design, officers) in enumerate(fleet):
        ship = muster.launch(design, f"s{number}", design.name, side)
        company = [
            replace(muster.enlist(next(ids), s, side, ship.id, post), character=side == "party")
            for post, s in officers.items()
        ] + muster.default_crew(ship, ids.__next__)
        company += muster.stand_ins(ship, company, ids.__next__)
        ship = replace(ship, temperament=rng.choice(TEMPERAMENTS), fish=3)
        state = muster.embark(state, ship, company)
    state = muster.line_up(state, rng.choice((0, 30, 100, 600)))
    for sheet in [sheets[seed % len(sheets)], *rng.sample(sheets, rng.randint(0, 1))]:
        beast = muster.enlist(next(ids), sheet, rng.choice(("foes", "wild")))
        beast = replace(beast, temperament=rng.choice(TEMPERAMENTS))
        where = Place("", 0, rng.randint(-80, 80), -70) if sheet.fly else Place("s0", 0, 5, 2)
        with suppress(Refusal):
            state = state.having(replace(beast, place=muster.place_near(state, beast, where)))
    return state


def check_invariants(state):
    for ship in state.ships.values():
        assert 0 <= ship.charges <= ship.design.capacity
        assert 0 <= ship.parts[HULL].hp <= ship.design.hull.hp
        assert all(0 <= ship.parts[s.id].hp <= s.fitting.hp for s in ship.design.stations)
        assert all(part.temporary >= 0 for part in ship.parts.values())
        assert sailing.fits(state, ship), f"{ship.name} overlaps something"
    for a, b in itertools.combinations(state.ships.values(), 2):
        assert not space.overlaps(targets.hull_shape(a), targets.hull_shape(b))
    for creature in state.creatures.values():
        assert 0 <= creature.hp <= conditions.most_hp(creature)
        assert not (creature.dead and creature.hp)
        assert creature.temporary >= 0
        assert min(creature.slots, default=0) >= 0
        assert creature.place.ship in ("", *state.ships)
    order = [turn.id for turn in state.order]
    assert len(set(order)) == len(order)
    assert all(key in state.ships or key in state.creatures for key in order)
    if state.round and order:
        assert state.turn in order
        alive = [c for c in state.creatures.values() if not c.dead]
        assert all(state.turn_of(c) in order for c in alive), "somebody never gets a turn"


class Soak:
    def __init__(self, seed):
        self.rng, self.played = random.Random(seed), Counter()
        self.packer, self.copies, self.journal = snapshots.Packer(), {}, []
        self.state, _ = self.stored(any_battle(seed))
        seat = Seat(own_dice=self.rng.random() < 0.5)
        self.table = Table({c.id: seat for c in self.state.creatures.values() if c.character})
        self.by_lot = {side for side in self.state.sides if self.rng.random() < 0.4}

    def run(self):
        self.play(RollInitiative(), GM)
        for _ in range(MOST_TURNS):
            if self.state.order and self.state.creatures:
                self.take_turn()
                self.undo_sometimes()
        return self.played

    def take_turn(self):
        state, now = self.state, self.now()
        side = state.piece(state.turn).side
        crew = frozenset(c.id for c in turns.company(state, state.turn))

        def look():
            return seen(self.state, frozenset({side}))

        if self.rng.random() < 0.2 and (plan := plans.plan(state, self.table, {})):
            for (_, action), view in (line.foreseen[0] for line in plan.draft.lines):
                for deed in alternatives(view, action)[:3]:
                    wording.of_action(view, deed)
        player = random_play.at_random(self.rng) if side in self.by_lot else autopilot
        for count, action in enumerate(player(look, crew)):
            assert count < MOST_STEPS, "the turn never ends"
            action.preview(look())
            with suppress(Refusal):  # by something that the side can't see
                self.play(action, Sender(seats=crew))
            if self.rng.random() < 0.06:
                self.interfere()
            if self.now() != now or not self.state.creatures:
                return
        self.play(NextTurn(), GM)
        assert self.now() != now, "the turn is stuck"

    def interfere(self):
        """The GM makes some ruling, or pushes some deed through."""
        rng, state = self.rng, self.state
        if rng.random() < 0.2:
            actor = rng.choice([*state.creatures.values()])
            action = random_play.any_action(rng, state, rng.choice(random_play.DEEDS), actor)
            action = action and replace(action, force=True)
        else:
            action = random_play.any_action(rng, state, rng.choice(random_play.RULINGS))
        with suppress(Refusal):
            if action:
                self.play(action, GM)

    def undo_sometimes(self):
        """As a room does it: by going back to an earlier snapshot."""
        if self.rng.random() < 0.15:
            snapshot, then = self.rng.choice(self.journal[2:][-10:] or self.journal[-1:])
            restored = self.unpack(snapshot).state
            assert restored == then
            if restored.round:
                self.state, _ = self.stored(restored)

    def play(self, action, sender):
        """Play one command to its end, answering its questions by lot."""
        before, key = self.state, f"k{len(self.journal)}"
        outcome = engine.run(before, key, action, sender, self.table, self.die)
        for _ in range(MOST_QUESTIONS):
            if not outcome.pending:
                break
            assert outcome.state == before
            state, pending = self.stored(before, outcome.pending)
            answer = random_play.any_answer(self.rng, pending.question)
            outcome = engine.resume(state, pending, answer, self.table, self.die)
        assert not outcome.pending, "the questions never end"
        self.state, _ = self.stored(outcome.state)
        self.played[action.slug()] += 1
        check_invariants(self.state)
        for audience in (frozenset({side}) for side in self.state.sides):
            seen(self.state, audience)
            for entry in outcome.log:
                told(entry, audience)

    def stored(self, state, pending=None):
        """What comes back from storage, which must be all that went in."""
        snapshot = self.packer.pack(Moment(len(self.journal), state, pending))
        self.copies |= self.packer.unstored
        self.packer.written()
        self.journal.append((snapshot, state))
        moment = self.unpack(snapshot)
        assert moment.state == state
        return moment.state, moment.pending

    def unpack(self, snapshot):
        return snapshots.unpack(snapshot, lambda keys: ((key, self.copies[key]) for key in keys))

    def now(self):
        return self.state.round, self.state.turn

    def die(self, sides):
        return self.rng.randint(1, sides)
