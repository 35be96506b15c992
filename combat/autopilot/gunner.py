"""Which guns are fired, at what, and how."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.autopilot import ranges, worth
from combat.autopilot.watch import Step, Steps, Watch
from combat.rules import economy
from combat.rules.actions.gunner import Fire, LoadAim
from combat.rules.actions.overload import Overload
from combat.rules.ships import gunnery, posts
from combat.rules.ships.design import Station
from combat.rules.ships.stability import Status, hull_status, own_status, status, unwrecked
from combat.rules.state import Creature, Piece, Ship

OVERLOAD_MUST_GAIN = 1.25  # to be worth its charge, and the strain on the gun
MOST_CONTACTS = 3


def gunners(watch: Watch) -> Steps:
    for officer in posts.officers(watch.view, watch.ship, "gunner"):
        for _ in range(economy.attacks_left(officer) * (officer.id in watch.hands)):
            if step := _next_shot(watch, officer.id) or _next_loading(watch, officer.id):
                yield step


def _next_shot(watch: Watch, key: str) -> Step | None:
    gunner, ship, quarry = watch.view.creature(key), watch.ship, watch.quarry
    if not quarry:
        return None
    ready = [
        gun
        for gun in unwrecked(ship, "weapon")
        if not gunnery.actions_to_ready(ship, gun) and f"fire {gun.id}" not in watch.passed_over
    ]
    ready.sort(
        key=lambda gun: (not gunnery.empowerment(ship, gun), -_promise(watch, gunner, gun, quarry))
    )
    for gun in ready:
        if shot := _best_shot(watch, gunner, gun, quarry):
            return Step(f"fire {gun.id}", shot)
    return None


def _next_loading(watch: Watch, key: str) -> Step | None:
    loads = (LoadAim(actor=key, weapon=gun.id) for gun in unwrecked(watch.ship, "weapon"))
    return next(watch.first(f"load {key}", loads), None)


def _promise(watch: Watch, gunner: Creature, gun: Station, quarry: Piece) -> float:
    """A quick guess at which gun to try first."""
    ship = watch.ship
    normal, _ = gunnery.ranges(ship, gun, locked=False)
    clumsy = status(ship, gun) or watch.gap(quarry) > normal
    in_person = posts.is_beside(ship, gun, gunner)
    return ranges.mean_shot(gun) * (1 + in_person / 2) / (2 if clumsy else 1)


def _best_shot(watch: Watch, gunner: Creature, gun: Station, quarry: Piece) -> Fire | None:
    view = watch.view
    shots = (Fire(actor=gunner.id, weapon=gun.id, target=p.id) for p in _marks(watch, quarry))
    if not (plain := next(filter(watch.allows, shots), None)):
        return None
    best, most = plain, worth.of_attack(plain.attack(view))
    for station, weight in _weak_points(watch, view.piece(plain.target)):
        aimed = replace(plain, target=f"{plain.target}.{station.id}")
        if watch.allows(aimed) and (gain := weight * worth.of_attack(aimed.attack(view))) > most:
            best, most = aimed, gain
    most = worth.of_attack(best.attack(view))
    for rider in gunner.sheet.riders if best.in_person(view) else ():
        ridden = replace(best, riders=(*best.riders, rider.name))
        if (gain := worth.of_attack(ridden.attack(view))) > most and watch.allows(ridden):
            best, most = ridden, gain
    if watch.has_spare_charge and best.attack(view).d20.net > 0:
        double = Overload(actor=gunner.id, weapon=gun.id, target=best.target, riders=best.riders)
        gains = worth.of_attack(double.attack(view)) > OVERLOAD_MUST_GAIN * most
        if gains and watch.allows(double):
            return double
    return best if most else None


def _marks(watch: Watch, quarry: Piece) -> Iterator[Piece]:
    yield quarry
    others = [piece for piece in watch.contacts() if piece.id != quarry.id]
    yield from sorted(others, key=watch.gap)[:MOST_CONTACTS]


def _weak_points(watch: Watch, piece: Piece) -> Iterator[tuple[Station, float]]:
    """The stations that may be better to hit than the hull, and how many times better."""
    if not isinstance(piece, Ship):
        return
    if piece.jamming is not None:
        yield from ((station, 5) for station in unwrecked(piece, "helm"))
    elif hull_status(piece) is Status.DAMAGED:  # open to view, but far from sinking
        failing = (s for s in unwrecked(piece, "core") if own_status(piece, s))
        yield from ((station, 3) for station in failing)
    if watch.temperament == "fleeing":
        yield from ((station, 4) for station in unwrecked(piece, "helm") + unwrecked(piece, "fins"))
    elif watch.temperament == "cautious" and (guns := unwrecked(piece, "weapon")):
        heaviest = max(guns, key=ranges.mean_shot)
        yield heaviest, 3 * ranges.mean_shot(heaviest) / heaviest.fitting.hp
