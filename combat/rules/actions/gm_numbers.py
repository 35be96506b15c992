"""How the GM types over a number, or changes what is true of a piece."""

from typing import Literal

from msgspec.structs import replace

from combat.rules import slots, targets, turns
from combat.rules.actions.base import Action, Id
from combat.rules.errors import Refusal, require
from combat.rules.fighting import concentration, damage, dying
from combat.rules.moving import deployment
from combat.rules.play import Play
from combat.rules.scribe import Phrase
from combat.rules.sheets import Sheet, SlotLevel
from combat.rules.ships import stability
from combat.rules.ships.design import Design, Station
from combat.rules.ships.jamming import JAMMING_TURNS
from combat.rules.state import Creature, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import ABILITIES, ABILITY_NAMES, Amount, Name

Number = Literal[
    "hp", "most hp", "temporary", "ac", "speed", "moved", "charges", "reserve", "fish", "readied",
    "jamming", "exhaustion", "slots", "successes", "failures", "fly", "proficiency", "threshold",
    "str", "dex", "con", "int", "wis", "cha",
]  # fmt: skip
NOUNS = {
    "hp": "HP", "most hp": "maximum HP", "temporary": "temporary HP", "ac": "AC",
    "moved": "feet moved", "reserve": "reserve charges", "fish": "Glyph Fish",
    "readied": "loading and aiming", "jamming": "jamming count", "fly": "flying speed",
    "successes": "death saves made", "failures": "death saves failed",
    "proficiency": "proficiency bonus", "threshold": "damage threshold",
    **{str(ability): name for ability, name in ABILITY_NAMES.items()},
}  # fmt: skip


class SetNumber(Action, frozen=True, kw_only=True, tag="set-number"):
    """Type over a number of a hull, a station or a creature."""

    label = "Set a number"

    target: Id
    number: Number
    value: Amount
    level: SlotLevel = 0  # for slots

    def resolve(self, play: Play) -> None:
        target, log = targets.find(play.state, self.target), play.log
        require(self.value or self.number != "most hp", "The most HP can’t be 0.")
        # Only those who know the number hear of it, or they would learn that it had changed.
        knowing = log.number(target, "", "").sides
        log.begin("", "The GM sets ", *self.named(target), f" to {self.value:,}", about=knowing)
        if isinstance(target.piece, Creature):
            play.put(self.of_creature(target.piece))
            concentration.let_go(play, target.piece)
            return
        ship = self.of_ship(target.piece, target)
        mended = ship.exploded and stability.unwrecked(ship, "core")
        play.put(replace(ship, exploded=False) if mended else ship)
        damage.mind_core(play, ship)

    def named(self, target: Target) -> tuple[Phrase, ...]:
        noun = NOUNS.get(self.number, self.number)
        if self.number == "slots" and self.level:
            noun = f"{slots.ORDINALS[self.level]}-level slots"
        return (f"the {noun} of ", target) if target.station else (target.piece, f"’s {noun}")

    def of_creature(self, creature: Creature) -> Creature:
        value, sheet = self.value, creature.sheet
        match self.number:
            case "hp":
                return dying.with_hp(creature, value)
            case "most hp":
                return resheeted(creature, replace(sheet, hp=value))
            case "ac" | "speed" | "fly" | "proficiency":
                return replace(creature, sheet=replace(sheet, **{self.number: value}))
            case "str" | "dex" | "con" | "int" | "wis" | "cha":
                require(1 <= value <= 30, "An ability score is from 1 to 30.")
                scores = dict(zip(ABILITIES, sheet.scores, strict=True)) | {self.number: value}
                return replace(creature, sheet=replace(sheet, scores=tuple(scores.values())))
            case "temporary":
                return replace(creature, temporary=value)
            case "moved":
                return replace(creature, spent=replace(creature.spent, feet=value))
            case "exhaustion":
                return dying.with_exhaustion(creature, value)
            case "slots" if self.level:
                return slots.with_slots(creature, self.level, min(value, 99))
            case "successes" | "failures":
                creature = replace(creature, **{self.number: min(value, dying.SETTLED)})
                return dying.killed(creature) if creature.failures == dying.SETTLED else creature
        raise Refusal(f"{creature.name} has no such number.")

    def of_ship(self, ship: Ship, target: Target) -> Ship:
        value, station, hull = self.value, target.station, ship.design.hull
        most = station.fitting.hp if station else hull.hp
        match self.number:
            case "hp":
                require(value <= most, f"{target.name} has {most:,} HP at most.")
                return damage.set_hp(ship, target.part, value)
            case "temporary":
                return ship.with_part(target.part, temporary=value)
            case "readied" if isinstance(station, Station) and (gun := station.weapon):
                return ship.with_part(target.part, readied=min(value, gun.load + gun.aim))
            case "most hp" | "ac" | "speed" | "threshold":
                ship = replace(ship, design=self.of_design(ship.design, station))
                hp = min(target.hp, value) if self.number == "most hp" else target.hp
                return damage.set_hp(ship, target.part, hp)
            case "charges":
                require(value <= ship.design.capacity, f"The Core holds {ship.design.capacity}.")
                return replace(ship, charges=value)
            case "reserve" | "fish" | "moved":
                return replace(ship, **{self.number: value})
            case "jamming":
                return replace(ship, jamming=min(value, JAMMING_TURNS - 1))
        raise Refusal(f"{target.name} has no such number.")

    def of_design(self, design: Design, station: Station | None) -> Design:
        number = {self.number.removeprefix("most "): self.value}
        if not station:
            return replace(design, hull=replace(design.hull, **number))
        require(self.number in ("most hp", "ac"), f"The {station.name} has no such number.")
        stations = (s.fitted_with(**number) if s is station else s for s in design.stations)
        return replace(design, stations=tuple(stations))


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
        play.put(replace(piece, name=name))
        play.log.begin("", piece, f" is now called {name}")


class UpdateSheet(Action, frozen=True, kw_only=True, tag="update-sheet"):
    """Give a creature a changed sheet. Its wounds and spent slots carry over."""

    label = "Change a sheet"

    target: Id
    sheet: Sheet

    def resolve(self, play: Play) -> None:
        creature = play.creature(self.target)
        play.put(replace(resheeted(creature, self.sheet), name=self.sheet.name))
        play.log.begin("", creature, "’s sheet has changed", about=frozenset({creature.side}))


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
            for creature in play.state.aboard(ship):
                x, y = targets.of(play.state, creature).centre
                play.put(replace(creature, place=Place("", 0, round(x), round(y)), taken=None))
            turns.depart(play, ship)


def resheeted(creature: Creature, sheet: Sheet) -> Creature:
    old = creature.sheet
    for level in range(1, max(len(old.slots), len(sheet.slots)) + 1):
        more = sum(sheet.slots[level - 1 : level]) - sum(old.slots[level - 1 : level])
        creature = slots.gained(creature, level, more)
    hp = creature.hp and max(1, creature.hp + sheet.hp - old.hp)
    return dying.with_exhaustion(replace(creature, sheet=sheet, hp=hp), creature.exhaustion)
