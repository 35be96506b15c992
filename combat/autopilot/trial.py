"""One fight played out in private, with the autopilot on every side."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from combat.autopilot import standing, turn
from combat.rules import engine
from combat.rules.actions.base import Action
from combat.rules.actions.gm_numbers import SetFate
from combat.rules.actions.gm_turns import NextTurn, RollInitiative
from combat.rules.errors import Refusal
from combat.rules.questions import Sender, Table
from combat.rules.state import HULL, Battle, Ship
from combat.rules.view import seen_after

MOST_ROUNDS = 20
UNATTENDED = Table(keeps_log=False)
UMPIRE = Sender(gm=True)

Player = Callable[[Callable[[], Battle], frozenset[str]], Iterable[Action]]


class Result(NamedTuple):
    winner: str  # a side, or empty for a draw
    rounds: int
    hulls: dict[str, list[int]]  # each ship's HP at the start, and after each round
    deaths: dict[str, int]  # by side
    officers_down: dict[str, int]  # dead or unconscious


def unattended(state: Battle) -> Battle:
    """The battle with every side on automatic, so that nobody is ever asked a question."""
    sides = {key: replace(side, automatic=True) for key, side in state.sides.items()}
    return replace(state, sides=sides)


def autopilot(look: Callable[[], Battle], crew: frozenset[str]) -> Iterable[Action]:
    return (step.action for step in turn.steps(look, crew))


class Trial:
    def __init__(self, state: Battle, seed: str, players: dict[str, Player] | None = None) -> None:
        """`players` take the autopilot's place, by side."""
        self.state, self._players = unattended(state), players or {}
        self._looked_at = self._view = self.state
        self._audience: frozenset[str] = frozenset()
        self._random = random.Random(seed).random

    def fight(self) -> Result:
        start = self.state
        if not start.round:
            self._play(RollInitiative(), UMPIRE)
        first = now = self.state.round
        hulls = {key: [ship.parts[HULL].hp] for key, ship in start.ships.items()}
        while not standing.is_decided(self.state) and self.state.round < first + MOST_ROUNDS:
            if self.state.round > now:
                now = self.state.round
                self._note(hulls)
            self._take_turn()
        self._note(hulls)
        return self._result(start, now - first + 1, hulls)

    def _take_turn(self) -> None:
        sender, side = turn.sender(self.state, UNATTENDED), self.state.piece(self.state.turn).side
        audience, now = frozenset({side}), (self.state.round, self.state.turn)
        player = self._players.get(side, autopilot)
        for action in player(lambda: self._look(audience), sender.seats):
            with suppress(Refusal):  # by something that the side couldn't see
                self._play(action, sender)
            if (self.state.round, self.state.turn) != now:
                return
        for ship in self.state.ships.values():
            if not ship.parts[HULL].hp and ship.fate != "surrenders":
                self._play(SetFate(target=ship.id, fate="surrenders"), UMPIRE)
        if not standing.is_decided(self.state):
            self._play(NextTurn(), sender)

    def _look(self, audience: frozenset[str]) -> Battle:
        if self.state is not self._looked_at or audience is not self._audience:
            self._view = seen_after(self._looked_at, self.state, audience)
            self._looked_at, self._audience = self.state, audience
        return self._view

    def _play(self, action: Action, sender: Sender) -> None:
        self.state = engine.run(self.state, "", action, sender, UNATTENDED, self._die).state

    def _die(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def _ship(self, key: str) -> Ship:
        return self.state.ships.get(key) or self.state.departed_ships[key]

    def _note(self, hulls: dict[str, list[int]]) -> None:
        for key, readings in hulls.items():
            readings.append(self._ship(key).parts[HULL].hp)

    def _result(self, start: Battle, rounds: int, hulls: dict[str, list[int]]) -> Result:
        left = standing.sides_left(self.state)
        deaths, down = dict.fromkeys(start.sides, 0), dict.fromkeys(start.sides, 0)
        for key, before in start.creatures.items():
            after = self.state.creatures.get(key) or self.state.departed_creatures[key]
            deaths[before.side] += after.dead and not before.dead
            down[before.side] += bool(before.post and before.hp and not after.hp)
        return Result(left.pop() if len(left) == 1 else "", rounds, hulls, deaths, down)
