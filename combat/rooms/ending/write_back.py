"""What a battle leaves in its campaign. Working it out saves nothing, so the GM looks first."""

import hashlib
from dataclasses import dataclass, field

from combat.campaigns.models import Character
from combat.rooms.ending import changes
from combat.rooms.ending.typed import TypedNumbers
from combat.rooms.models import Battle
from combat.rooms.storage.records import Moment
from combat.rules import numbers
from combat.rules.moving import muster
from combat.rules.refitting import refitted
from combat.rules.state import Creature, Ship
from combat.shipyard import fleet, pieces
from combat.shipyard.models import CampaignShip, Crew


@dataclass
class ShipOutcome:
    ship: Ship
    row: CampaignShip | None  # None if she isn't the campaign's
    usually_kept: bool
    lines: list[str] = field(default_factory=list)
    killed: list[Crew] = field(default_factory=list)
    changed: list[Crew] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # where the campaign differs from the room


@dataclass
class CharacterOutcome:
    row: Character
    lines: list[str]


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
        shown = [o.lines for o in self.ships], [(o.row.pk, o.lines) for o in self.characters]
        return hashlib.blake2s(repr((self.version, shown)).encode()).hexdigest()

    def save(self, kept: set[str]) -> None:
        """`kept` are the ships that the campaign has from now on."""
        for character in self.characters:
            character.row.save()
        for outcome in self.ships:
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
            before = pieces.ship_of(row)
            row.design = self.typed.laid_over_design(row.design, ship)
            pieces.update_ship(row, refitted(ship, row.design))  # there may have been a refit since
            outcome.lines += changes.of_ship(before, pieces.ship_of(row))
            self._count_crew(outcome, row)
            if numbers.of_design(ship.design) != numbers.of_design(row.design):
                outcome.notes.append("Refitted since she joined: each part keeps its damage.")
            if ship.name != row.name:
                outcome.notes.append(f"In the campaign she is called {row.name}.")
        if names := [c.name for c in self._company(ship) if _is_out_of_the_ordinary(c)]:
            outcome.notes.append(f"Crew keep only their wounds: {', '.join(names)}.")
        return outcome

    def _count_crew(self, outcome: ShipOutcome, row: CampaignShip) -> None:
        for hand in row.crew.all():
            creature = self.creatures.get(hand.key)
            if creature and creature.dead:
                outcome.killed.append(hand)
            elif creature and hand.hp != pieces.hand_hp(creature):
                hand.hp = pieces.hand_hp(creature)
                outcome.changed.append(hand)
        for word, hands in {
            "killed": outcome.killed,
            "wounded": [hand for hand in outcome.changed if hand.hp is not None],
            "healed": [hand for hand in outcome.changed if hand.hp is None],
        }.items():
            if hands:
                outcome.lines.append(f"Crew {word}: {', '.join(hand.name for hand in hands)}")

    def _character(self, row: Character) -> CharacterOutcome:
        claim = getattr(row, "claim", None)
        if claim and claim.battle != self.battle:  # the GM added them in mid-battle
            return CharacterOutcome(row, [f"Left alone, since {claim}"])
        before, creature = pieces.creature_of(row), self.creatures[row.key]
        row.sheet = self.typed.laid_over_sheet(row.sheet, creature)
        pieces.update_character(row, creature)
        return CharacterOutcome(row, list(changes.of_character(before, pieces.creature_of(row))))


def _is_out_of_the_ordinary(hand: Creature) -> bool:
    """Whether living crew have numbers that a ship's muster roll has no place for."""
    unusual = hand.sheet != muster.CREW or hand.temporary or hand.exhaustion
    return bool(hand.grade and not hand.post and not hand.dead and unusual)
