"""Dealing damage, and all that follows from it, in the order that the rules give."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from combat.rules import rolls, targets
from combat.rules.fighting import blows, concentration, dying
from combat.rules.fighting.blows import SAVED, Blow, roll_damage
from combat.rules.fighting.saves import named_save
from combat.rules.log import Text, Word
from combat.rules.play import Play
from combat.rules.scribe import Phrase, Scribe
from combat.rules.ships import hull_hits, stability
from combat.rules.state import HULL, Creature, Ship
from combat.rules.targets import Target
from combat.rules.terms import MOST_DICE, Damage, Roll

EXPLOSION_FEET, EXPLOSION_DC, EXPLOSION_DIE = 20, 15, 4
NOTHING_ELSE = "Nothing else is struck"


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
    felt, log = blows.as_felt(blow, target), play.log
    if blows.is_shrugged_off(felt, target):
        log.row(
            "Result", target, " shrugs it off: below her threshold", about=target, rule="hull",
            sources=log.text(blows.working(felt)) if felt.steps else (),
        )  # fmt: skip
        return []
    dealt = blows.after_defences(felt, target.piece)
    wounds = [(target, _take(play, target, dealt))]
    if target.is_hull and blow.strikes_hull and felt.total:
        wounds += _hull_hit(play, play.ship(target.piece.id), dealt)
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
    amounts = roll_damage(play, [Damage(_explosion(ship.charges), "force")], None)
    blast, core = Blow(amounts, magical=True), Target(ship, ship, cores[0])
    caught = [
        creature
        for creature in play.state.creatures.values()
        if not creature.dead
        and targets.distance(play.state, core, targets.of(play.state, creature)) <= EXPLOSION_FEET
    ]
    taken = _take(play, targets.find(play.state, ship.id), blows.after_defences(blast, ship))
    hits = []
    for creature in caught:
        saved = rolls.saves(play, named_save(play, creature, "dex"), EXPLOSION_DC, about=creature)
        hits.append((targets.of(play.state, creature), blast.halved(SAVED) if saved else blast))
    deal_together(play, hits)
    for caster in concentration.sustainers(play.state, play.ship(ship)):
        concentration.test(play, caster, taken)


def _explosion(charges: int) -> Roll:
    """A die for each charge. Those past the most that can be rolled are taken at their average."""
    rolled = min(charges, MOST_DICE)
    return Roll(rolled, EXPLOSION_DIE, (charges - rolled) * (EXPLOSION_DIE + 1) // 2)


def _hull_hit(play: Play, ship: Ship, dealt: Blow) -> list[tuple[Target, int]]:
    d100, struck = hull_hits.struck(play, ship)
    row: dict[str, Any] = {"note": "d100", "dice": (d100,), "rule": "hull-hits"}
    if struck is None:
        play.log.row("Hull table", NOTHING_ELSE, **row)
        return []
    splinters = Blow(dealt.amounts, dealt.by, magical=dealt.magical).halved("The hull’s damage")
    if struck.creature:
        splinters = blows.after_defences(blows.as_felt(splinters, struck), struck.piece)
    return [(struck, _take(play, struck, splinters, "Hull table", **row))]


def _take(play: Play, target: Target, blow: Blow, label: str = "", **row: Any) -> int:
    """Take a blow that has met the target's defences. A row with a `label` is for all to read."""
    damage, piece, log = blow.total, target.piece, play.log
    if isinstance(piece, Creature):
        absorbed = min(piece.temporary, damage)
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
    _credit(play, blow, target)
    log.row(
        label or "Result",
        *_takes(log, target, damage),
        log.number(target, "hp", f" ({target.hp} → {targets.find(play.state, target.id).hp})"),
        about=None if label else target,
        status=(log.if_seen(target, status),) if status else (),
        sources=_working(log, target, blow, absorbed),
        **row,
    )
    if target.creature:
        concentration.let_go(play, target.creature)
    return damage


def _credit(play: Play, blow: Blow, target: Target) -> None:
    """A dealer's side reads its tally, so that leaves out whoever is hidden from them."""
    dealer = play.state.creatures.get(blow.by)
    if dealer and not (target.piece.hidden and target.piece.side != dealer.side):
        play.put(replace(dealer, dealt=dealer.dealt + blow.total))


def _takes(log: Scribe, target: Target, damage: int) -> tuple[Phrase, Phrase]:
    if target.creature and target.creature.hidden:
        name = Word(target.name, strong=True, sides=log.watching(target))
        return name, log.if_seen(target, f" takes {damage}", otherwise=NOTHING_ELSE)
    return target, log.if_seen(target, f" takes {damage}", otherwise=" is struck")


def _working(log: Scribe, target: Target, blow: Blow, absorbed: int) -> Text:
    steps = blows.working(blow)
    words = [log.if_seen(target, steps)] if steps else []
    if absorbed:
        words.append(log.number(target, "hp", f"{' · ' * bool(steps)}Temporary HP take {absorbed}"))
    return tuple(words)


def _new_status(before: Target, ship: Ship) -> str:
    most = before.station.fitting.hp if before.station else ship.design.hull.hp
    now = stability.status_at(ship.parts[before.part].hp, most)
    return now.label if now != stability.status_at(before.hp, most) else ""
