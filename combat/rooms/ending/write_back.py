"""What a battle leaves in its campaign. Working it out saves nothing, so the GM looks first."""

import hashlib
from copy import copy
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from msgspec.structs import replace

from combat.campaigns.models import Character
from combat.rooms.ending import changes
from combat.rooms.ending.typed import TypedNumbers
from combat.rooms.models import Battle
from combat.rooms.storage.records import Moment
from combat.rules import numbers
from combat.rules.moving import muster
from combat.rules.refitting import refitted
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Creature, Ship
from combat.shipyard import fleet, pieces
from combat.shipyard.models import CampaignShip, Crew

Row = TypeVar("Row", CampaignShip, Character)


@dataclass
class Retyped(Generic[Row]):
    """A row as it would be if it also kept the statistics that were typed over."""

    row: Row
    lines: list[str]

    @property
    def switch(self) -> str:
        return f"{self.row.key}.statistics"


@dataclass
class ShipOutcome:
    ship: Ship
    row: CampaignShip | None  # None if she isn't the campaign's
    usually_kept: bool
    lines: list[str] = field(default_factory=list)
    retyped: Retyped[CampaignShip] | None = None
    killed: list[Crew] = field(default_factory=list)
    changed: list[Crew] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # where the campaign differs from the room


@dataclass
class CharacterOutcome:
    row: Character
    lines: list[str]
    retyped: Retyped[Character] | None = None


class WriteBack:
    def __init__(self, battle: Battle, moment: Moment) -> None:
        state, campaign = moment.state, battle.campaign
        self.battle, self.version = battle, moment.version
        self.creatures = state.creatures | state.departed_creatures
        self.typed = TypedNumbers(battle)
        ships = state.ships | state.departed_ships
        rows = {
            row.key: row for row in campaign.ships.filter(key__in=ships).prefetch_related("crew")
        }
        self.ships = [self._ship(ship, rows.get(key)) for key, ship in ships.items()]
        characters = campaign.characters.select_related("claim__battle")
        self.characters = [self._character(c) for c in characters if c.key in self.creatures]

    @property
    def stamp(self) -> str:
        """It differs if the battle has moved on, or if what the GM would be shown has changed."""
        outcomes: list[ShipOutcome | CharacterOutcome] = [*self.ships, *self.characters]
        shown = [(o.row and o.row.pk, o.lines, o.retyped and o.retyped.lines) for o in outcomes]
        return hashlib.blake2s(repr((self.version, shown)).encode()).hexdigest()

    def save(self, kept: set[str]) -> None:
        """`kept` are the ships that the campaign has from now on, and `Retyped` switches."""
        for character in self.characters:
            if character.retyped and character.retyped.switch in kept:
                character.row = character.retyped.row
            character.row.save()
        for outcome in self.ships:
            if outcome.retyped and outcome.retyped.switch in kept:
                outcome.row, outcome.lines = outcome.retyped.row, outcome.retyped.lines
            if outcome.row:
                self._save_ship(outcome, outcome.row, lost=outcome.ship.id not in kept)
            elif outcome.ship.id in kept:
                company = self._company(outcome.ship)
                row = fleet.adopt(self.battle.campaign, outcome.ship, company)
                fleet.berth(row, company)
                row.record(f"Taken into service after “{self.battle}”.")

    def _save_ship(self, outcome: ShipOutcome, row: CampaignShip, lost: bool) -> None:
        row.lost = lost
        row.save()
        row.crew.filter(pk__in=[hand.pk for hand in outcome.killed]).delete()
        Crew.objects.bulk_update(outcome.changed, ["hp"])
        opening = f"{'Lost in' if lost else 'Fought'} “{self.battle}”"
        row.record(". ".join([opening, *outcome.lines]) + ".")

    def _company(self, ship: Ship) -> list[Creature]:
        return [c for c in self.creatures.values() if c.company == ship.id and c.side == ship.side]

    def _ship(self, ship: Ship, row: CampaignShip | None) -> ShipOutcome:
        ours = bool(row) or any(creature.character for creature in self._company(ship))
        outcome = ShipOutcome(ship, row, usually_kept=ours and ship.fate != "breaks up")
        if row:
            crew_lines = self._count_crew(outcome, row)
            if (design := self.typed.laid_over_design(row.design, ship)) != row.design:
                other = copy(row)
                outcome.retyped = Retyped(other, _write_ship(other, ship, design) + crew_lines)
            plain = self.typed.as_designed(row.design, ship)
            outcome.lines = _write_ship(row, plain, row.design) + crew_lines
            if numbers.of_design(ship.design) != numbers.of_design(design):
                outcome.notes.append("Refitted since she joined: each part keeps its damage.")
            if ship.name != row.name:
                outcome.notes.append(f"In the campaign she is called {row.name}.")
        if names := [c.name for c in self._company(ship) if _is_out_of_the_ordinary(c)]:
            outcome.notes.append(f"Crew keep only their wounds: {', '.join(names)}.")
        return outcome

    def _count_crew(self, outcome: ShipOutcome, row: CampaignShip) -> list[str]:
        for hand in row.crew.all():
            creature = self.creatures.get(hand.key)
            if creature and creature.dead:
                outcome.killed.append(hand)
            elif creature and hand.hp != pieces.hand_hp(creature):
                hand.hp = pieces.hand_hp(creature)
                outcome.changed.append(hand)
        fates = {
            "killed": outcome.killed,
            "wounded": [hand for hand in outcome.changed if hand.hp is not None],
            "healed": [hand for hand in outcome.changed if hand.hp is None],
        }
        names = {fate: ", ".join(hand.name for hand in hands) for fate, hands in fates.items()}
        return [f"Crew {fate}: {listed}" for fate, listed in names.items() if listed]

    def _character(self, row: Character) -> CharacterOutcome:
        claim = getattr(row, "claim", None)
        if claim and claim.battle != self.battle:  # the GM added them in mid-battle
            return CharacterOutcome(row, [f"Left alone, since {claim}"])
        creature, retyped = self.creatures[row.key], None
        if (sheet := self.typed.laid_over_sheet(row.sheet, creature)) != row.sheet:
            other = copy(row)
            retyped = Retyped(other, _write_character(other, creature, sheet))
        return CharacterOutcome(row, _write_character(row, creature, row.sheet), retyped)


def _write_ship(row: CampaignShip, ship: Ship, design: Design) -> list[str]:
    """Changes the row, unsaved, and says how."""
    before, row.design = pieces.ship_of(row), design
    pieces.update_ship(row, refitted(ship, design))  # there may have been a refit since
    return list(changes.of_ship(before, pieces.ship_of(row)))


def _write_character(row: Character, creature: Creature, sheet: Sheet) -> list[str]:
    before, row.sheet = pieces.creature_of(row), sheet
    pieces.update_character(row, replace(creature, sheet=replace(creature.sheet, hp=sheet.hp)))
    return list(changes.of_character(before, pieces.creature_of(row)))


def _is_out_of_the_ordinary(hand: Creature) -> bool:
    """Whether living crew have numbers that a ship's muster roll has no place for."""
    unusual = hand.sheet != muster.CREW or hand.temporary or hand.exhaustion
    return bool(hand.grade and not hand.post and not hand.dead and unusual)
