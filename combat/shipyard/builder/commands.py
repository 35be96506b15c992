"""What the pointer and the buttons ask for. The browser adds the mirror image of a stroke."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from combat.campaigns.fields import new_key
from combat.rules.building import edits, outfitting, shifting
from combat.rules.building.limits import MOST_ART, MOST_EDGES
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import Design
from combat.rules.terms import Grade, Record
from combat.shipyard.builder.view import Subject, View

Far = Annotated[int, Meta(ge=-1000, le=1000)]
Squares = Annotated[list[tuple[Far, Far]], Meta(max_length=MOST_EDGES)]
Turns = Annotated[int, Meta(ge=0, le=3)]
Step = Annotated[int, Meta(ge=-100, le=100)]
Slide = Annotated[float, Meta(ge=-2 * MOST_ART, le=2 * MOST_ART)]
T = TypeVar("T")


class Command(Record, frozen=True, tag_field="op", tag=str.lower):
    def apply(self, design: Design, subject: Subject) -> Design:
        raise NotImplementedError

    def then(self, view: View, design: Design) -> View:
        """Where to look once it is done."""
        return view


class Lay(Command, frozen=True):
    """Hull that is laid past the sheet's top or left edge moves the ship along to make room."""

    squares: Squares

    def apply(self, design: Design, subject: Subject) -> Design:
        squares = subject.squares(design, self.squares)
        right, down = shifting.room_for(squares)
        design = shifting.shift(design, right, down)
        squares = [(x + right, y + down) for x, y in squares]
        return edits.lay_hull(design, subject.level(design), squares)


class Furnish(Command, frozen=True):
    squares: Squares
    mark: Literal["M", "#", "c", "b", "S", "H"]

    def apply(self, design: Design, subject: Subject) -> Design:
        squares = subject.squares(design, self.squares)
        return edits.furnish(design, subject.level(design), squares, self.mark)


class Erase(Command, frozen=True):
    squares: Squares
    hull: bool = True  # false if it began on a thing, which someone else may have erased first

    def apply(self, design: Design, subject: Subject) -> Design:
        squares = subject.squares(design, self.squares)
        return edits.erase(design, subject.level(design), squares, self.hull)


class Build(Command, frozen=True):
    edges: Annotated[list[tuple[Far, Far, Far, Far]], Meta(max_length=MOST_EDGES)]
    barrier: edits.Barrier | None = None

    def apply(self, design: Design, subject: Subject) -> Design:
        drift = subject.drift(design)
        edges = [shifting.moved_edge(edge, *drift) for edge in self.edges]
        return edits.build(design, subject.level(design), edges, self.barrier)


class Place(Command, frozen=True):
    piece: str
    at: Annotated[list[tuple[Far, Far, Turns]], Meta(min_length=1, max_length=2)]

    def apply(self, design: Design, subject: Subject) -> Design:
        on_offer = outfitting.pieces(design)
        require(self.piece in on_offer, "That station is no longer on offer.")
        level, (right, down) = subject.level(design), subject.drift(design)
        piece = on_offer[self.piece]
        there = {(s.deck, s.x, s.y) for s in design.stations if s.fitting == piece.fitting}
        for x, y, facing in self.at:
            # A double click, or two editors with one idea, leaves one station.
            if (spot := (level, x + right, y + down)) not in there:
                design = outfitting.place(design, piece, new_key(), spot, facing)
        return design


class Move(Command, frozen=True):
    station: str
    to: tuple[Far, Far]
    turns: Turns = 0

    def apply(self, design: Design, subject: Subject) -> Design:
        design = Turn(self.station, self.turns).apply(design, subject)
        [(x, y)] = subject.squares(design, [self.to])
        return outfitting.change(design, self.station, deck=subject.level(design), x=x, y=y)


class Turn(Command, frozen=True):
    station: str
    turns: Turns = 1

    def apply(self, design: Design, subject: Subject) -> Design:
        facing = outfitting.find(design, self.station).facing
        return outfitting.change(design, self.station, facing=(facing + self.turns) % 4)


class Remove(Command, frozen=True):
    station: str

    def apply(self, design: Design, subject: Subject) -> Design:
        return outfitting.remove(design, self.station)


class ManAll(Command, frozen=True):
    grade: Grade

    def apply(self, design: Design, subject: Subject) -> Design:
        return outfitting.man_all(design, self.grade)


class DropWeapon(Command, frozen=True):
    weapon: str

    def apply(self, design: Design, subject: Subject) -> Design:
        return outfitting.drop_weapon(design, self.weapon)


class AddDeck(Command, frozen=True):
    above: bool
    same_shape: bool = False

    def apply(self, design: Design, subject: Subject) -> Design:
        return edits.add_deck(design, new_key(), self.above, self.same_shape)

    def then(self, view: View, design: Design) -> View:
        return View(design.decks[0 if self.above else -1].id, view.cover)


class RemoveDeck(Command, frozen=True):
    def apply(self, design: Design, subject: Subject) -> Design:
        return edits.remove_deck(design, subject.level(design))


class Shift(Command, frozen=True):
    right: Step = 0
    down: Step = 0
    whole_ship: bool = True

    def apply(self, design: Design, subject: Subject) -> Design:
        level = None if self.whole_ship else subject.level(design)
        return shifting.shift(design, self.right, self.down, level)


class SlideArt(Command, frozen=True):
    right: Slide
    down: Slide

    def apply(self, design: Design, subject: Subject) -> Design:
        level = subject.level(design)
        if not (art := design.decks[level].art):
            raise Refusal("This deck has no art.")
        x, y = round(art.x + self.right, 2), round(art.y + self.down, 2)
        return edits.change_deck(design, level, art=replace(art, x=x, y=y))


class RemoveArt(Command, frozen=True):
    def apply(self, design: Design, subject: Subject) -> Design:
        return edits.change_deck(design, subject.level(design), art=None)


_commands: msgspec.json.Decoder[Command] = msgspec.json.Decoder(
    Lay | Furnish | Erase | Build | Place | Move | Turn | Remove | ManAll | DropWeapon
    | AddDeck | RemoveDeck | Shift | SlideArt | RemoveArt
)  # fmt: skip
_subjects = msgspec.json.Decoder(Subject)


def read_command(text: str) -> Command:
    return _read(_commands, text)


def read_subject(text: str, view: View) -> Subject:
    """An edit that names no subject is about what is in view."""
    return _read(_subjects, text) if text else Subject(view.deck, view.about)


def _read(decoder: msgspec.json.Decoder[T], text: str) -> T:
    try:
        return decoder.decode(text)
    except msgspec.DecodeError as error:
        raise Refusal(f"That edit made no sense: {str(error)[:200]}.") from error
