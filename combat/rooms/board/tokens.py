"""The creatures on the board. A step redraws only those whose token it changes."""

from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from combat.rooms.board import units
from combat.rooms.board.hulls import restance, stance
from combat.rooms.board.standpoint import own_side
from combat.rooms.scene import Scene
from combat.rooms.screen import differences, macros, shared, swap
from combat.rules import conditions
from combat.rules.fighting import dying
from combat.rules.geometry.decks import layout
from combat.rules.names import shown_name
from combat.rules.ships.design import Design, Spot
from combat.rules.state import Battle, Creature, Piece
from combat.rules.terms import SQUARES_ACROSS
from combat.shipyard.drawing_paths import UNIT

TOKENS = "room/board/tokens.jinja"
MOST_SWAPS = 120  # past this, a browser draws them all sooner than one by one
SHAPES = {
    "eel": ("eel", "serpent", "snake", "worm"),
    "ray": ("ray", "moth", "bat", "wraith"),
    "drake": ("wyrm", "drake", "dragon", "wyvern"),
    "kraken": ("kraken", "squid", "drifter", "jelly", "crab", "mite"),
    "whale": ("whale", "shark", "fish"),
}


class Token(NamedTuple):
    """All that is drawn of one creature."""

    id: str
    name: str
    label: str  # aboard Grudge, "Grudge’s Navigator" is just the Navigator
    foe: bool
    role: str  # a post, "named", "hand" or "beast"
    size: str
    across: int
    at: str
    deck: int
    views: str  # the decks from which it shows; empty in open space
    shape: str
    portrait: str
    hidden: bool
    fate: str
    conditions: tuple[str, ...]
    health: int  # in hundredths, where that is known


def token_of(scene: Scene, creature: Creature) -> Token:
    place, sheet = creature.place, creature.sheet
    across, ship = SQUARES_ACROSS[sheet.size], scene.view.ships.get(place.ship)
    post = creature.taken[1] if creature.taken else creature.post
    shape = "" if ship or creature.character or post else shape_of(creature.name, across)
    hurt = creature.hp < sheet.hp and not creature.veiled
    if ship:
        at = f"{(place.x + across / 2) * UNIT:g} {(place.y + across / 2) * UNIT:g}"
    else:
        at = units.at((place.x, place.y))
    return Token(
        id=creature.id,
        name=shown_name(scene.view, creature),
        label=creature.name.removeprefix(f"{ship.name}’s ") if ship else creature.name,
        foe=creature.side != own_side(scene),
        role=post or ("beast" if shape else "hand" if creature.is_hand else "named"),
        size=sheet.size,
        across=across,
        at=at,
        deck=place.deck,
        views=_views(ship.design, place.spot) if ship else "",
        shape=shape,
        portrait=sheet.portrait and _picture(scene.venue.campaign_id, sheet.portrait),
        hidden=creature.hidden,
        fate=dying.fate(creature).lower(),
        conditions=tuple(sorted(conditions.conditions(creature))) if creature.hp else (),
        health=100 * creature.hp // conditions.most_hp(creature) if hurt else 100,
    )


@lru_cache(maxsize=1024)
def shape_of(name: str, across: int) -> str:
    """The silhouette of a creature in open space. Someone overboard keeps their token."""
    words = name.lower().split()
    named = (shape for shape, ends in SHAPES.items() if any(w.endswith(ends) for w in words))
    return next(named, ("", "eel", "ray", "whale")[across - 1])


def _views(design: Design, spot: Spot) -> str:
    """Its own deck, and each open one above from which nothing hides it."""
    number, decks = spot[0], layout(design).decks
    views = [number]
    while number and design.decks[spot[0]].above and spot[1:] not in decks[number - 1].squares:
        views.append(number := number - 1)
    return " ".join(map(str, views))


@lru_cache(maxsize=1024)
def _picture(campaign_id: int, key: str) -> str:
    return reverse("picture", args=[campaign_id, key])


def _layer(creature: Creature) -> str:
    return f"aboard-{creature.place.ship}" if creature.place.ship else "adrift"


def _looks(c: Creature) -> object:
    """All that `token_of` reads. A new turn changes every creature, and none of this."""
    return (
        c.place, c.hp, c.effects, c.name, c.side, c.sheet, c.post, c.taken, c.grade, c.character,
        c.hidden, c.veiled, c.dead, c.successes, c.exhaustion,
    )  # fmt: skip


def _drawn(token: Token) -> str:
    before, after = _round_its_place(token._replace(at="@"))
    return before + token.at + after


@lru_cache(maxsize=2048)
def _round_its_place(token: Token) -> tuple[str, str]:
    """A move changes nothing else, so it needs no template."""
    before, _, after = str(macros(TOKENS).token(token)).partition("@")
    return before, after


def _identity(piece: Piece | None) -> object:
    """What decides who has a namesake, and how they are told apart."""
    company = piece.company if isinstance(piece, Creature) else ""
    return piece and (piece.name, piece.side, company)


def _renamed(old: Battle, new: Battle) -> list[Creature]:
    """Those who keep their name, but have gained or lost the word on whose they are."""
    return [
        creature
        for key, creature in new.creatures.items()
        if (before := old.creatures.get(key))
        and before.name == creature.name
        and shown_name(old, before) != shown_name(new, creature)
    ]


def _changes(old: Scene, new: Scene) -> str | None:
    fragments, draw, renaming = [], _drawn, old.view.sides != new.view.sides
    for was, ship in differences(old.view.ships, new.view.ships):
        if not (was and ship) or was.design.decks != ship.design.decks:
            return None
        fragments.append(restance("riders", old, was, new, ship))
        renaming |= _identity(was) != _identity(ship)
    for before, creature in differences(old.view.creatures, new.view.creatures):
        renaming |= _identity(before) != _identity(creature)
        if before and not creature:
            fragments.append(swap(f"token-{before.id}", how="delete"))
        elif creature and not (before and before.place.ship == creature.place.ship):
            fragments.append(
                swap(_layer(creature), draw(token_of(new, creature)), "beforeend", True)
            )
        elif before and creature and _looks(before) != _looks(creature):
            fragments.append(swap(f"token-{creature.id}", draw(token_of(new, creature)), svg=True))
    for creature in _renamed(old.view, new.view) if renaming else ():
        fragments.append(swap(f"token-{creature.id}", draw(token_of(new, creature)), svg=True))
    afresh = len(fragments) > MOST_SWAPS or own_side(old) != own_side(new)
    return None if afresh else "".join(fragments)


@shared("tokens", changes=_changes, svg=True)
def tokens(scene: Scene) -> str:
    draw, view = macros(TOKENS), scene.view
    layers: dict[str, list[Token]] = {"": [], **{key: [] for key in view.ships}}
    # Later ones are painted on top: the living over the dead, and names over the crew.
    for creature in sorted(view.creatures.values(), key=lambda c: (not c.dead, not c.grade)):
        layers.get(creature.place.ship, []).append(token_of(scene, creature))
    aboard = (
        draw.riders(ship.id, stance(scene, ship), units.origin(ship), layers[ship.id])
        for ship in view.ships.values()
    )
    return "".join([*aboard, draw.adrift(layers[""])])
