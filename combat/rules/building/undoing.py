"""Takes one edit back out of a design that others may have changed since."""

from typing import Any, NamedTuple

from combat.rules.building.facts import Facts, design_of, facts_of
from combat.rules.building.shifting import room_for
from combat.rules.geometry.grid import squares_of
from combat.rules.ships.design import Design, Square
from combat.rules.ships.stations import SQUARES_A_SIDE

ABSENT = object()


class Undone(NamedTuple):
    design: Design
    whole: bool  # or else some of the edit stays, because later work rests on it


def undo(before: Design, after: Design, now: Design) -> Undone:
    """`now`, less the edit that made `after` out of `before`. A redo is the undo of an undo."""
    if now == after:
        return Undone(before, whole=True)
    was, made, present = facts_of(before), facts_of(after), facts_of(now)
    added = made["decks"].keys() - was["decks"].keys()
    in_use = (key for key in added & present["decks"].keys() if _on(made, key) != _on(present, key))
    facts = _reverted(was, made, present)
    if any(in_use) or not facts["decks"]:
        return Undone(now, whole=False)
    facts = _supported(facts, was, present)
    design = design_of(facts, _offsets(before, after, now, facts), like=now)
    return Undone(design, whole=_is_reverted(was, made, facts))


def _reverted(was: Any, made: Any, present: Any) -> Any:
    """Each fact goes back to what it was, unless it has been changed again."""
    if was == made:
        return present
    if not all(isinstance(each, dict) for each in (was, made, present)):
        return was if present == made else present
    facts = (
        (key, _reverted(was.get(key, ABSENT), made.get(key, ABSENT), present.get(key, ABSENT)))
        for key in _interleaved(was, present)
    )
    return {key: fact for key, fact in facts if fact is not ABSENT}


def _is_reverted(was: Any, made: Any, facts: Any) -> bool:
    if not all(isinstance(each, dict) for each in (was, made, facts)):
        return was in (made, facts)
    return all(
        _is_reverted(was.get(key, ABSENT), made.get(key, ABSENT), facts.get(key, ABSENT))
        for key in was.keys() | made.keys()
    )


def _interleaved(was: Facts, present: Facts) -> list[Any]:
    """The keys of both. One that comes back stands beside its old neighbour, as a deck must."""
    rank = {key: (n, 0) for n, key in enumerate(present)}
    beside = next((rank[key][0] for key in was if key in rank), len(rank))
    side = -1
    for key in was:
        if key in present:
            beside, side = rank[key][0], 1
        else:
            rank[key] = beside, side
    return sorted(rank, key=rank.__getitem__)


def _on(facts: Facts, deck_id: str) -> tuple[Facts, list[Facts]]:
    aboard = [station for station in facts["stations"].values() if station["place"][0] == deck_id]
    return facts["decks"][deck_id], aboard


def _supported(facts: Facts, was: Facts, present: Facts) -> Facts:
    """Each station keeps its weapon and the hull under it, and none returns to a lost deck."""
    decks, weapons, stations = dict(facts["decks"]), dict(facts["weapons"]), {}
    defined = was["weapons"] | present["weapons"]
    for key, station in facts["stations"].items():
        if station["place"][0] not in decks:
            if key not in present["stations"]:
                continue
            station = station | {"place": present["stations"][key]["place"]}
        stations[key] = station
        if (weapon := station["weapon"]) in defined:
            weapons.setdefault(weapon, defined[weapon])
        deck_id, x, y = station["place"]
        placed_since = was["stations"].get(key, {}).get("place") != station["place"]
        if placed_since and station["kind"] != "fins" and deck_id in present["decks"]:
            side, laid = SQUARES_A_SIDE[station["kind"]], present["decks"][deck_id]["marks"]
            under = {at: laid[at] for at in squares_of((x, y, side, side)) if at in laid}
            decks[deck_id] = decks[deck_id] | {"marks": under | decks[deck_id]["marks"]}
    return facts | {"decks": decks, "weapons": weapons, "stations": stations}


def _offsets(before: Design, after: Design, now: Design, facts: Facts) -> dict[str, Square]:
    """Where each deck lies. Moves add up, and the ship keeps to the sheet."""
    was, made, present = ({d.id: complex(*d.offset) for d in x.decks} for x in (before, after, now))
    back = {key: was[key] - made[key] for key in was if key in made}
    # A deck that is new, or was away, goes along with the rest of the ship.
    ship_back = next(iter(back.values())) if len(set(back.values())) == 1 else 0
    since = next((present[key] - made[key] for key in made if key in present), 0)
    wanted = {
        key: present[key] + back.get(key, ship_back) if key in present else was[key] + since
        for key in facts["decks"]
    }
    offsets = {key: (int(at.real), int(at.imag)) for key, at in wanted.items()}
    right, down = room_for(
        [(x + r, y + d) for key, (r, d) in offsets.items() for x, y in facts["decks"][key]["marks"]]
    )
    return {key: (x + right, y + down) for key, (x, y) in offsets.items()}
