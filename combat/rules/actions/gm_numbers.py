"""How the GM types over a number, or changes what is true of a piece."""

from typing import Literal

from msgspec.structs import replace

from combat.rules import numbers, summary, targets, turns
from combat.rules.actions.base import Action, Id
from combat.rules.errors import require
from combat.rules.fighting import concentration, damage
from combat.rules.log import Sides
from combat.rules.moving import deployment, muster
from combat.rules.noticing import noticing
from combat.rules.numbers import Number
from combat.rules.play import Play
from combat.rules.scribe import Phrase
from combat.rules.sheets import Sheet, SlotLevel
from combat.rules.ships import stability
from combat.rules.state import Battle, Creature, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import Amount, Name
from combat.rules.typed_numbers import typed_over


class SetNumber(Action, frozen=True, kw_only=True, tag="set-number"):
    """Type over a number of a hull, a station or a creature. “+5” adds, and “-5” takes away."""

    label = "Set a number"

    target: Id
    number: Number
    value: Amount | Name
    level: SlotLevel = 0  # for slots

    def resolve(self, play: Play) -> None:
        before, target = play.state, targets.find(play.state, self.target)
        value = typed_over(self.read(before), self.value)
        if isinstance(target.piece, Creature):
            play.put(numbers.creature_with(target.piece, self.number, value, self.level))
        else:
            ship = numbers.ship_with(target.piece, target.part, self.number, value)
            mended = ship.exploded and stability.unwrecked(ship, "core")
            play.put(replace(ship, exploded=False) if mended else ship)
        # Only those who know the number hear of it, or they would learn that it had changed.
        log, public = play.log, self.number == "jamming"
        knowing = log.watching(target) if public else log.number(target, "", "").sides
        result = f" to {self.read(play.state):,}"
        log.begin("", "The GM sets ", *self.named(target), result, about=knowing)
        _tell_onlookers(play, before, target, knowing or frozenset())
        if isinstance(target.piece, Creature):
            concentration.let_go(play, target.piece)
        else:
            damage.mind_core(play, target.piece)

    def read(self, state: Battle) -> int:
        target = targets.find(state, self.target)
        return numbers.read(target.piece, target.part, self.number, self.level)

    def named(self, target: Target) -> tuple[Phrase, ...]:
        noun = numbers.noun(self.number, self.level)
        return (f"the {noun} of ", target) if target.station else (target.piece, f"’s {noun}")


class LoadWeapons(Action, frozen=True, kw_only=True, tag="load-weapons"):
    """Have all of a ship’s weapons loaded and aimed, at no cost to her crew."""

    label = "Load her weapons"
    rule = "load-and-aim"

    target: Id

    def resolve(self, play: Play) -> None:
        ship = play.ship(self.target)
        play.put(deployment.loaded(ship))
        knowing = play.log.number(ship, "", "").sides
        play.log.begin(self.rule, "The GM loads ", ship, "’s weapons", about=knowing)


class Rename(Action, frozen=True, kw_only=True, tag="rename"):
    """Give a ship or a creature another name for this battle."""

    label = "Rename"

    target: Id
    name: Name

    def resolve(self, play: Play) -> None:
        piece, name = play.state.piece(self.target), self.name.strip()
        require(name, "It needs a name.")
        company = [c for c in play.state.creatures.values() if c.company == piece.id]
        play.put(replace(piece, name=name), *muster.renamed(company, piece.name, name))
        play.log.begin("", piece, f" is now called {name}")


class UpdateSheet(Action, frozen=True, kw_only=True, tag="update-sheet"):
    """Give a creature a changed sheet. Its wounds and spent slots carry over."""

    label = "Change a sheet"

    target: Id
    sheet: Sheet

    def resolve(self, play: Play) -> None:
        before, creature = play.state, play.creature(self.target)
        play.put(replace(numbers.resheeted(creature, self.sheet), name=self.sheet.name))
        sides = noticing(before, play.state) | {creature.side}
        play.log.begin("", creature, "’s sheet has changed", about=sides)


class SetFate(Action, frozen=True, kw_only=True, tag="set-fate"):
    """Decide what becomes of a ship, as when her hull is wrecked."""

    label = "Decide her fate"
    rule = "stability"

    target: Id
    fate: Literal["fights on", "surrenders", "flees", "breaks up"]

    def resolve(self, play: Play) -> None:
        ship = replace(play.ship(self.target), fate=self.fate)
        play.put(replace(ship, temperament="fleeing") if self.fate == "flees" else ship)
        play.log.begin(self.rule, ship, f" {self.fate}")
        if self.fate == "breaks up":
            with summary.remembering(play):
                self.break_up(play, ship)

    def break_up(self, play: Play, ship: Ship) -> None:
        for creature in play.state.aboard(ship):
            x, y = targets.of(play.state, creature).centre
            play.put(replace(creature, place=Place("", 0, round(x), round(y)), taken=None))
        turns.depart(play, ship)


def _tell_onlookers(play: Play, before: Battle, target: Target, knowing: Sides) -> None:
    """Those who don't know a number may still see what follows from it."""
    onlookers = noticing(before, play.state) - knowing
    status = _status(targets.find(play.state, target.id))
    if status != _status(target) and (watchers := onlookers & play.log.watching(target)):
        play.log.begin("", target, f" is now {status.lower()}", about=watchers)
        onlookers -= watchers
    if onlookers:
        play.log.begin("", "The GM changes ", target.piece, about=onlookers)


def _status(target: Target) -> str:
    """As it looks to a side that knows none of its numbers."""
    piece, station = target.piece, target.station
    if isinstance(piece, Creature):
        return "Dead" if piece.dead else "Up" if piece.hp else "Down"
    if not station:
        return stability.hull_status(piece).label
    return max(stability.own_status(piece, station), stability.status(piece, station)).label
