"""A design as nested dicts, in which each thing that can be edited by itself has a lasting key.

Places are counted from their deck's offset, so moving a deck on the sheet changes no fact.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from combat.rules.building import edits, outfitting
from combat.rules.building.shifting import marks_of, moved, moved_edge
from combat.rules.building.weapons import custom_weapons, with_id
from combat.rules.errors import require
from combat.rules.ships.design import Art, Deck, Design, Hull, Label, Square, Station
from combat.rules.ships.stations import Weapon

Facts = dict[Any, Any]


def facts_of(design: Design) -> Facts:
    weapons = custom_weapons(design)
    ids = {weapon: weapon_id for weapon_id, weapon in weapons.items()}
    return asdict(design) | {
        "hull": asdict(design.hull),
        "weapons": {key: asdict(replace(weapon, id="")) for key, weapon in weapons.items()},
        "decks": {deck.id: _deck_facts(deck) for deck in design.decks},
        "stations": {s.id: _station_facts(s, design.decks[s.deck], ids) for s in design.stations},
    }


def design_of(facts: Facts, offsets: Mapping[str, Square], like: Design) -> Design:
    """A deck that is the same in `like` is taken from there, with its walls in the same order."""
    known = {(deck.id, deck.offset): deck for deck in like.decks}
    decks = []
    for key, deck in facts["decks"].items():
        old = known.get((key, offsets[key]))
        decks.append(old if old and _deck_facts(old) == deck else _deck(deck, key, offsets[key]))
    weapons = {key: with_id(Weapon(**numbers), key) for key, numbers in facts["weapons"].items()}
    records: Facts = {
        "hull": Hull(**facts["hull"]),
        "weapons": tuple(weapons.values()),
        "decks": tuple(decks),
        "stations": tuple(_station(s, decks, weapons) for s in facts["stations"].values()),
    }
    return outfitting.name_weapons(Design(**facts | records))


@lru_cache(maxsize=16)  # an undo compares three designs, which share most of their decks
def _deck_facts(deck: Deck) -> Facts:
    left, up = -deck.offset[0], -deck.offset[1]
    return {
        "name": deck.name,
        "above": deck.above,
        "art": deck.art and asdict(moved(deck.art, left, up)),
        "marks": marks_of(deck, left, up),
        "labels": {(label.x + left, label.y + up): label.text for label in deck.labels},
        "edges": {
            moved_edge(edge, left, up): kind
            for kind in edits.BARRIERS
            for edge in getattr(deck, kind)
        },
    }


def _deck(facts: Facts, deck_id: str, offset: Square) -> Deck:
    right, down = offset
    marks = {(x + right, y + down): mark for (x, y), mark in facts["marks"].items()}
    require(all(map(edits.on_sheet, marks)), f"“{facts['name']}” would run off the sheet.")
    walls, doors, slits = (
        tuple(
            sorted(moved_edge(e, *offset) for e, found in facts["edges"].items() if found == kind)
        )
        for kind in edits.BARRIERS
    )
    labels = tuple(moved(Label(text, *at), *offset) for at, text in facts["labels"].items())
    art = facts["art"] and moved(Art(**facts["art"]), *offset)
    name, above, rows = facts["name"], facts["above"], edits.rows_of(marks)
    return Deck(name, above, rows, walls, doors, slits, labels, art, deck_id, offset)


def _station_facts(station: Station, deck: Deck, weapon_ids: Mapping[Weapon, str]) -> Facts:
    facts = asdict(station)
    del facts["deck"]
    facts["place"] = deck.id, facts.pop("x") - deck.offset[0], facts.pop("y") - deck.offset[1]
    if station.weapon:
        facts["weapon"] = weapon_ids.get(station.weapon, station.weapon)
        if outfitting.is_unnamed(station):  # "Port ballista 2" changes as others come and go
            facts["label"] = ""
    return facts


def _station(facts: Facts, decks: list[Deck], weapons: Mapping[str, Weapon]) -> Station:
    fields: Facts = facts | {"weapon": weapons.get(facts["weapon"], facts["weapon"])}
    deck_id, x, y = fields.pop("place")
    level = [deck.id for deck in decks].index(deck_id)
    station = moved(Station(deck=level, x=x, y=y, **fields), *decks[level].offset)
    return replace(station, crew=station.crew[: station.fitting.crew])
