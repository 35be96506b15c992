"""One turn that the autopilot plays in a live room, at a pace that the table can follow."""

import asyncio
import hashlib

from combat.autopilot import turn
from combat.autopilot.turn import Amendments
from combat.autopilot.watch import Step
from combat.rooms import commands
from combat.rooms.commands import Command
from combat.rooms.realtime.room import Room
from combat.rooms.roster import Person
from combat.rooms.storage import journal
from combat.rules import turns
from combat.rules.actions.base import Action
from combat.rules.actions.gm_turns import NextTurn
from combat.rules.errors import Refusal
from combat.rules.state import Battle
from combat.rules.view import seen

PAUSE_SECONDS, CREW_PAUSE_SECONDS = 0.45, 0.08


class Flight:
    def __init__(self, room: Room, piece: str, by: Person, changed: asyncio.Event) -> None:
        self.room, self.piece, self.by, self._changed = room, piece, by, changed
        self.stopped = False
        self._rewound = room.moment.rewound
        # The same after a restart, and at every worker, so that one undo takes the turn back.
        named = f"{commands.turn_name(self.state)} {piece}".encode()
        self._group = "autopilot-" + hashlib.blake2s(named, digest_size=8).hexdigest()

    @property
    def state(self) -> Battle:
        return self.room.moment.state

    async def fly(self, drafted: list[Step] | None, amendments: Amendments) -> None:
        """Follow a draft or, with none, decide as it goes. Then pass on, if no player is to act."""
        if self.state.turn != self.piece:
            await self._play(NextTurn())
            await self._answered()
        if not self._is_on():
            return
        audience = frozenset({self.state.piece(self.piece).side})
        crew = turn.sender(self.state, self.room.roster.table).seats

        def look() -> Battle:
            return seen(self.state, audience)

        steps = turn.steps(look, crew, amendments)
        if drafted is not None:
            steps = turn.following(look, crew, drafted, amendments)
        while self._is_on() and (step := next(steps, None)):
            if not await self._play(step.action):
                steps = turn.steps(look, crew, amendments)
            await asyncio.sleep(CREW_PAUSE_SECONDS if step.duty == "crew" else PAUSE_SECONDS)
            await self._answered()
        while self._is_on() and not turns.seated(self.state, self.room.roster.table):
            if await self._play(NextTurn()):
                return
            await self._answered()

    def _is_on(self) -> bool:
        """Any undo stops it: the GM has taken the turn in hand."""
        undone = self.room.moment.rewound > self._rewound
        ended = self.room.roster.venue.ended
        return self.state.turn == self.piece and not (self.stopped or undone or ended)

    async def _answered(self) -> None:
        while self.room.moment.pending and not self.stopped:
            self._changed.clear()
            await self._changed.wait()

    async def _play(self, action: Action) -> bool:
        """False if someone else got in first, so that the step was chosen from a stale view."""
        version, sender = self.room.moment.version, turn.sender(self.state, self.room.roster.table)
        command = Command(
            journal.new_id(), action, self.by, sender, self._group, planned_at=version
        )
        try:
            await self.room.play(command)
        except Refusal:
            return self.room.moment.version == version
        return True
