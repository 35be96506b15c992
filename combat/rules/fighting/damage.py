"""Dealing damage, and all that follows from it, in the order that the rules give."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from combat.rules import rolls, targets
from combat.rules.fighting import concentration, dying
from combat.rules.fighting.blows import (
    Amounts,
    Blow,
    after_defences,
    getting_through,
    roll_damage,
    why_changed,
)
from combat.rules.fighting.saves import named_save
from combat.rules.play import Play
from combat.rules.ships import hull_hits, stability
from combat.rules.state import HULL, Creature, Ship
from combat.rules.targets import Target
from combat.rules.terms import Damage, Roll

EXPLOSION_FEET, EXPLOSION_DC, EXPLOSION_DIE = 20, 15, 4


def deal(play: Play, target: Target, blow: Blow) -> None:
    deal_together(play, [(target, blow)])


def deal_together(play: Play, hits: list[tuple[Target, Blow]]) -> None:
    """Deal the damage of one source, which forces one concentration save on each who must."""
    wounds = [wound for target, blow in hits for wound in _wounds(play, target, blow)]
    to_ships: Counter[str] = Counter()
    for struck, taken in wounds:
        if not struck.creature:
            to_ships[struck.piece.id] += taken
    for ship_id, taken in to_ships.items():
        mind_core(play, play.ship(ship_id))
        for caster in concentration.sustainers(play.state, play.ship(ship_id)):
            concentration.test(play, caster, taken)
    for struck, taken in wounds:
        if struck.creature:
            concentration.test(play, struck.creature, taken)


def _wounds(play: Play, target: Target, blow: Blow) -> list[tuple[Target, int]]:
    target = targets.find(play.state, target.id)
    amounts = getting_through(blow, target)
    if amounts is None:
        play.log.row(
            "Result", target, " shrugs it off: below her threshold", about=target, rule="hull"
        )
        return []
    why = (play.log.if_seen(target, why_changed(blow, target)),) if amounts != blow.amounts else ()
    wounds = [(target, _take(play, target, amounts, blow, sources=why))]
    if target.is_hull and blow.strikes_hull and any(blow.amounts[kind] for kind in amounts):
        wounds += _hull_hit(play, play.ship(target.piece.id), amounts, blow)
    return wounds


def set_hp(ship: Ship, part: str, hp: int) -> Ship:
    """A ship with a component at some HP. A wrecked hull leaves the GM a decision."""
    ship = ship.with_part(part, hp=hp)
    if part == HULL and hp and ship.fate in ("undecided", "fights on"):
        return replace(ship, fate=None)
    return replace(ship, fate=ship.fate or "undecided") if part == HULL and not hp else ship


def mind_core(play: Play, ship: Ship) -> None:
    """Explode the Core, if it has just been wrecked."""
    ship = play.ship(ship)
    cores = stability.stations(ship, "core")
    if ship.exploded or not cores or stability.unwrecked(ship, "core"):
        return
    play.put(replace(ship, exploded=True, charges=0, jamming=None))
    play.log.begin("core-explosion", ship, "’s Core explodes")
    if not ship.charges:
        return
    amounts = roll_damage(play, [Damage(Roll(ship.charges, EXPLOSION_DIE), "force")], None)
    blast, core = Blow(amounts, magical=True), Target(ship, ship, cores[0])
    caught = [
        creature
        for creature in play.state.creatures.values()
        if not creature.dead
        and targets.distance(play.state, core, targets.of(play.state, creature)) <= EXPLOSION_FEET
    ]
    to_hull = {kind: after_defences(ship, kind, n, blast) for kind, n in amounts.items()}
    taken = _take(play, targets.find(play.state, ship.id), to_hull, blast)
    hits = []
    for creature in caught:
        saved = rolls.saves(play, named_save(play, creature, "dex"), EXPLOSION_DC, about=creature)
        hits.append((targets.of(play.state, creature), blast.halved() if saved else blast))
    deal_together(play, hits)
    for caster in concentration.sustainers(play.state, play.ship(ship)):
        concentration.test(play, caster, taken)


def _hull_hit(play: Play, ship: Ship, amounts: Amounts, blow: Blow) -> list[tuple[Target, int]]:
    d100, struck = hull_hits.struck(play, ship)
    row: dict[str, Any] = {"note": "d100", "dice": (d100,), "rule": "hull-hits"}
    if struck is None:
        play.log.row("Hull table", "Nothing else is struck", **row)
        return []
    splinters = Blow(amounts, blow.by, magical=blow.magical).halved()
    through = getting_through(splinters, struck) if struck.creature else splinters.amounts
    return [(struck, _take(play, struck, through or {}, splinters, "Hull table", **row))]


def _take(
    play: Play, target: Target, amounts: Amounts, blow: Blow, label: str = "", **row: Any
) -> int:
    damage, piece = sum(amounts.values()), target.piece
    if isinstance(piece, Creature):
        hurt = dying.wounded(piece, damage, blow.crit)
        play.put(hurt)
        status = dying.fate(hurt)
    else:
        part = piece.parts[target.part]
        absorbed = min(part.temporary, damage)
        ship = piece.with_part(target.part, temporary=part.temporary - absorbed)
        ship = set_hp(ship, target.part, max(0, part.hp - damage + absorbed))
        play.put(ship)
        status = _new_status(target, ship)
    if dealer := play.state.creatures.get(blow.by):
        play.put(replace(dealer, dealt=dealer.dealt + damage))
    log, left = play.log, targets.find(play.state, target.id).hp
    log.row(
        label or "Result",
        target,
        log.if_seen(target, f" takes {damage}", otherwise=" is struck"),
        log.number(target, "hp", f" ({target.hp} → {left})"),
        about=None if label else target,
        status=(log.if_seen(target, status),) if status else (),
        **row,
    )
    if target.creature:
        concentration.let_go(play, target.creature)
    return damage


def _new_status(before: Target, ship: Ship) -> str:
    most = before.station.fitting.hp if before.station else ship.design.hull.hp
    now = stability.status_at(ship.parts[before.part].hp, most)
    return now.label if now != stability.status_at(before.hp, most) else ""
