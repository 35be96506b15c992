"""What the pointer and the buttons ask for. The browser adds the mirror image of a stroke."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from combat.campaigns.fields import new_key
from combat.rules.building import edits, outfitting
from combat.rules.building.limits import MOST_EDGES
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import Design, Edge, Square
from combat.rules.terms import Grade, Record
from combat.shipyard.builder.view import View

Squares = Annotated[list[Square], Meta(max_length=MOST_EDGES)]
Facing = Annotated[int, Meta(ge=0, le=3)]
Step = Annotated[int, Meta(ge=-100, le=100)]


class Command(Record, frozen=True, tag_field="op", tag=str.lower):
    def apply(self, design: Design, deck: int) -> Design:
        raise NotImplementedError

    def then(self, view: View, design: Design) -> View:
        """Where to look once it is done."""
        return view


class Lay(Command, frozen=True):
    """Hull that is laid past the sheet's top or left edge moves the ship along to make room."""

    squares: Squares
    right: Step = 0
    down: Step = 0

    def apply(self, design: Design, deck: int) -> Design:
        if self.right or self.down:
            design = edits.shift(design, self.right, self.down)
        squares = [(x + self.right, y + self.down) for x, y in self.squares]
        return edits.lay_hull(design, deck, squares)


class Furnish(Command, frozen=True):
    squares: Squares
    mark: Literal["M", "#", "c", "b", "S", "H"]

    def apply(self, design: Design, deck: int) -> Design:
        return edits.furnish(design, deck, self.squares, self.mark)


class Erase(Command, frozen=True):
    squares: Squares

    def apply(self, design: Design, deck: int) -> Design:
        return edits.erase(design, deck, self.squares)


class Build(Command, frozen=True):
    edges: Annotated[list[Edge], Meta(max_length=MOST_EDGES)]
    barrier: edits.Barrier | None = None

    def apply(self, design: Design, deck: int) -> Design:
        return edits.build(design, deck, self.edges, self.barrier)


class Place(Command, frozen=True):
    piece: str
    at: Annotated[list[tuple[int, int, Facing]], Meta(min_length=1, max_length=2)]

    def apply(self, design: Design, deck: int) -> Design:
        on_offer = outfitting.pieces(design)
        require(self.piece in on_offer, "That station is no longer on offer.")
        for x, y, facing in self.at:
            design = outfitting.place(design, on_offer[self.piece], new_key(), (deck, x, y), facing)
        return design


class Move(Command, frozen=True):
    station: str
    at: tuple[int, int, Facing]

    def apply(self, design: Design, deck: int) -> Design:
        x, y, facing = self.at
        return outfitting.change(design, self.station, deck=deck, x=x, y=y, facing=facing)


class Turn(Command, frozen=True):
    station: str

    def apply(self, design: Design, deck: int) -> Design:
        facing = outfitting.find(design, self.station).facing
        return outfitting.change(design, self.station, facing=(facing + 1) % 4)


class Remove(Command, frozen=True):
    station: str

    def apply(self, design: Design, deck: int) -> Design:
        return outfitting.remove(design, self.station)


class ManAll(Command, frozen=True):
    grade: Grade

    def apply(self, design: Design, deck: int) -> Design:
        return outfitting.man_all(design, self.grade)


class DropWeapon(Command, frozen=True):
    name: str

    def apply(self, design: Design, deck: int) -> Design:
        for weapon in design.weapons:
            if weapon.name == self.name:
                return outfitting.drop_weapon(design, weapon)
        return design

    def then(self, view: View, design: Design) -> View:
        return replace(view, drawer="", about="")


class AddDeck(Command, frozen=True):
    above: bool
    same_shape: bool = False

    def apply(self, design: Design, deck: int) -> Design:
        return edits.add_deck(design, new_key(), self.above, self.same_shape)

    def then(self, view: View, design: Design) -> View:
        return View(0 if self.above else len(design.decks) - 1, view.cover)


class RemoveDeck(Command, frozen=True):
    def apply(self, design: Design, deck: int) -> Design:
        return edits.remove_deck(design, deck)

    def then(self, view: View, design: Design) -> View:
        return replace(view, drawer="")


class Shift(Command, frozen=True):
    right: Step = 0
    down: Step = 0

    def apply(self, design: Design, deck: int) -> Design:
        return edits.shift(design, self.right, self.down)


class SlideArt(Command, frozen=True):
    right: float
    down: float

    def apply(self, design: Design, deck: int) -> Design:
        if art := design.decks[deck].art:
            x, y = round(art.x + self.right, 2), round(art.y + self.down, 2)
            return edits.change_deck(design, deck, art=msgspec.structs.replace(art, x=x, y=y))
        return design


class RemoveArt(Command, frozen=True):
    def apply(self, design: Design, deck: int) -> Design:
        return edits.change_deck(design, deck, art=None)


_decoder = msgspec.json.Decoder(
    Lay | Furnish | Erase | Build | Place | Move | Turn | Remove | ManAll | DropWeapon
    | AddDeck | RemoveDeck | Shift | SlideArt | RemoveArt
)  # fmt: skip


def read_command(text: str) -> Command:
    try:
        command: Command = _decoder.decode(text)
    except msgspec.DecodeError as error:
        raise Refusal(f"That edit made no sense: {str(error)[:200]}.") from error
    return command
