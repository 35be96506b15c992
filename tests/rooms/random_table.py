"""Random play through the live room, with every seat, checked after each step.

SPELLJAM_GAMES=300 uv run python -m pytest -n auto tests/rooms/test_random_table.py
"""

import asyncio
import random
from collections import Counter

import msgspec

from combat.rooms.autopilot.cockpit import cockpit_of
from combat.rooms.commands import turn_name
from combat.rooms.panels.log import as_text
from combat.rooms.realtime.consumer import COMMANDS
from combat.rooms.scene import scene_of
from combat.rooms.storage import journal, lines
from combat.rules import turns
from combat.rules.view import seen
from tests.autopilot import random_play, soak
from tests.rooms.screens import Seat, difference
from tests.rooms.sockets import db, room_of
from tests.rooms.tables import sample_table
from tests.rooms.visible_changes import changes, with_other_secrets

# An automatic side would play on by the clock, and no seed could repeat the game.
RULINGS = [k for k in random_play.RULINGS if k.typed and k.slug() != "set-automatic"]


class RandomTable:
    def __init__(self, seed):
        self.rng, self.played, self.story = random.Random(seed), Counter(), []
        self.first, self.secrets = soak.any_battle(seed), {}
        self.faults = []

    def lay(self, gm):
        """A player for each of the party's officers, and one for an enemy's."""
        officers = [c for c in self.first.creatures.values() if c.post]
        keys = [c.id for c in officers if c.side == "party"] + [officers[-1].id]
        table = sample_table(gm, self.first, {f"player{n}": key for n, key in enumerate(keys)})
        for member in (members := [*table.campaign.members.all()]):
            member.own_dice = self.rng.random() < 0.5
            member.save()
        return table, members

    async def play(self, gm, steps):
        self.table, members = await db(self.lay, gm)
        self.seats = {m.pk: await Seat(self.table, m).open() for m in members}
        self.gm, self.room = self.seats[gm.pk], room_of(self.table.battle)
        for seat in self.seats.values():
            await seat.read()
        for number in range(steps):
            before = self.room.moment
            if not before.state.creatures:
                break
            seat, fields = self.choose()
            if fields:
                fields["cid"] = f"c{number}"
                await self.send(seat, fields)
                await self.check(before, seat, fields)

    def choose(self):
        moment, rng, lot = self.room.moment, self.rng, self.rng.random()
        state = moment.state
        if lot < 0.07:
            return self.any_undo()
        if lot < 0.15:
            return self.any_focus()
        if lot < 0.2:
            return self.gm, self.any_secret()
        if lot < 0.38:
            return self.gm, _fields(random_play.any_action(rng, state, rng.choice(RULINGS)))
        if moment.pending:
            return self.any_reply(moment.pending.question)
        company = turns.company(state, state.turn) if state.round else []
        if lot < 0.47 or not company:
            return self.gm, {"op": "next-turn" if state.round else "roll-initiative"}
        actor = rng.choice([c for c in company if not c.is_hand] or company)
        seat = self.seat_of(actor.id)
        view = seen(state, self.audience(seat, state))
        known = view.creatures.get(actor.id)
        return seat, _fields(known and random_play.any_deed(rng, view, known))

    def any_undo(self):
        latest = self.room.moment.latest
        if not latest or self.rng.random() < 0.3:
            return self.gm, {"op": "undo", "step": f"c{self.rng.randrange(len(self.story) + 1)}"}
        return self.seats.get(latest.member, self.gm), {"op": "undo", "step": latest.step}

    def any_focus(self):
        rng, state = self.rng, self.room.moment.state
        pieces = [*state.ships, *state.creatures]
        picked = {"selected": [rng.choice(pieces)], "target": rng.choice(pieces), "rings": True}
        action = {"action": rng.choice(random_play.DEEDS).slug()} if rng.random() < 0.5 else {}
        return rng.choice([*self.seats.values()]), {"op": "focus", **picked, **action}

    def any_secret(self):
        """A hidden monster, with a name that nothing else has."""
        rng, name = self.rng, f"Xyzzy{len(self.story)}q"
        sheet = msgspec.structs.replace(rng.choice([*soak.CREATURES.values()]), name=name)
        self.secrets[name] = set()
        to = random_play.any_place(rng, self.room.moment.state)
        fields = {"op": "add-creature", "sheet": sheet, "side": "wild", "to": to, "hidden": True}
        return msgspec.to_builtins(fields)

    def any_reply(self, question):
        if self.rng.random() < 0.1:
            return self.gm, {"op": "cancel", "question": question.id}
        answer = random_play.any_answer(self.rng, question)
        fields = {"question": question.id, "faces": answer.faces, "choice": answer.choice}
        return self.seat_of(question.who), {"op": "answer", **fields}

    def seat_of(self, creature_id):
        player = self.room.roster.players.get(creature_id)
        return self.seats[player.id] if player else self.gm

    def audience(self, seat, state):
        return self.room.roster.audience(self.room.roster.people[seat.member.pk], state)

    async def send(self, seat, fields):
        fields["made_in"] = turn_name(seen(s := self.room.moment.state, self.audience(seat, s)))
        self.story.append((seat.member.name, fields))
        pending = self.room.moment.pending
        frame = await seat.send(**fields)
        if (offer := frame.header.get("offer")) and self.rng.random() < 0.5:
            fields |= offer["fields"]
            frame = await seat.send(**fields)
        async with self.room.lock:  # the campaign's own steps follow a command's acknowledgement
            pass
        self.played["refused" if frame.refusal else fields["op"]] += 1
        self.played["under a question"] += bool(pending and not frame.refusal)
        if not frame.refusal and fields["op"] != "focus" and self.rng.random() < 0.3:
            once = self.room.moment
            for again in {}, {"cid": f"again-{fields['cid']}"}, {"resent": True}:
                assert not (await seat.send(**fields | again)).refusal
            if self.room.moment.version != once.version:
                self.fault("It was sent twice, and played twice")

    async def check(self, before, sender, fields):
        while not cockpit_of(self.room).is_idle:
            await asyncio.sleep(0.01)
        await self.room.hall.settle()
        after = self.room.moment
        assert (await db(journal.load, self.room.id)).state == after.state
        soak.check_invariants(after.state)
        if before.pending and not after.pending and fields["op"] != "answer":
            assert fields["op"] in ("cancel", "undo") or "cancels" in fields, "A roll was lost"
        versions = before.version + 1, after.version
        added = await db(lambda: [*lines.since(self.room.id, versions)])
        by_audience = {}
        for seat in self.seats.values():
            audience = self.audience(seat, after.state)
            told = [*filter(None, (lines.told_line(line, audience) for line in added))]
            received = await seat.read()
            self.check_names(seat, received, audience)
            if audience and seat is not sender and not told and fields["op"] != "undo":
                self.check_silence(seat, received, before, audience)
            if audience == self.audience(seat, before.state) and fields["op"] != "undo":
                views = seen(before.state, audience), seen(after.state, audience)
                self.check_log(*views, told)
            by_audience.setdefault(audience, []).append(seat)
        for audience in filter(None, by_audience):
            twin = msgspec.structs.replace(after, state=with_other_secrets(after.state, audience))
            if self.scene(twin, audience) != self.scene(after, audience):
                self.fault(f"What {sorted(audience)} are shown depends on a secret")
        others = [self.rng.choice(seats) for seats in by_audience.values() if sender not in seats]
        for seat in sender, *others:
            await self.check_screen(seat)

    def scene(self, moment, audience):
        """All that a page is drawn from."""
        return scene_of(moment, self.room.roster, audience)

    def check_silence(self, seat, received, before, audience):
        """A step that they can't see sends them nothing."""
        if received and self.scene(before, audience) == self.scene(self.room.moment, audience):
            self.fault(f"{seat.member.name} was sent {received[:200]}")

    def check_names(self, seat, received, audience):
        """Nobody is sent the name of a monster that they have never had in sight."""
        moment = self.room.moment
        in_sight = " ".join(c.name for c in seen(moment.state, audience).creatures.values())
        for name, knowers in self.secrets.items():
            if name in in_sight:
                knowers.add(seat)
            hidden = any(name in c.name and c.hidden for c in moment.state.creatures.values())
            if hidden and seat not in knowers and name in received:
                # An attack gives its maker away as it begins, though a question may stop it.
                acts = moment.pending and moment.state.creatures.get(
                    moment.pending.action.get("actor")
                )
                if not (acts and name in acts.name):
                    self.fault(f"{seat.member.name} was told of {name}")
                knowers.add(seat)

    def check_log(self, before, after, told):
        text = " / ".join(words for line in told for words in as_text(line))
        for names, what in changes(before, after):
            if not any(name in text for name in names):
                self.fault(f"no line for {what} in {text[:300]!r}")

    async def check_screen(self, seat):
        fresh = (await seat.afresh()).slots()
        await seat.read()
        live = seat.screen.slots()
        for slot in fresh:
            if found := difference(live[slot], fresh[slot]):
                self.fault(f"{seat.member.name}’s {slot} is stale: {found}")
                await seat.page.leave()
                return await seat.open()
        return None

    def fault(self, words):
        who, fields = self.story[-1]
        self.faults.append(f"{fields['op']} ({fields['cid']}, by {who}): {words}")


def _fields(action):
    return action and action.slug() in COMMANDS and msgspec.to_builtins(action)
