"""What a file turns out to hold, before any of it is saved."""

from combat.rules.sheets import Sheet
from combat.rules.ships.design import Deck, Design, Edge
from combat.rules.terms import Record


class Found(Record, frozen=True, tag=True):
    name: str
    warnings: tuple[str, ...]  # what wasn't understood, or had to be assumed

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class FoundCreature(Found, frozen=True, tag="creature"):
    sheet: Sheet
    fastest: int  # a sheet has no speed for swimming, climbing or burrowing
    source: str = ""  # tells apart two printings of one name


class FoundCharacter(Found, frozen=True, tag="character"):
    sheet: Sheet
    fastest: int
    workings: dict[str, str]  # how "ac", "hp" and "speed" were derived


class FoundShip(Found, frozen=True, tag="ship"):
    design: Design
    source: str = ""


class FoundDeck(Found, frozen=True, tag="deck"):
    deck: Deck
    portals: int
    openings: tuple[Edge, ...]  # open doors or windows: the file can't say which


Find = FoundCreature | FoundCharacter | FoundShip | FoundDeck


class Haul(Record, frozen=True):
    format: str
    finds: tuple[Find, ...]
    skipped: tuple[str, ...] = ()  # what can't be imported, and why
    pictures: dict[str, bytes] = {}  # by the key that a deck's art names
    version: int = 1  # of stored data, since it is held for its preview. See `uploads.unpack`
