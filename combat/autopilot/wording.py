"""A drafted step in a few words, with its cost and its odds."""

from typing import NamedTuple

from combat.autopilot import risks
from combat.autopilot.draft import Line
from combat.rules import targets
from combat.rules.actions.base import Action, Deed
from combat.rules.actions.captain import Encourage, ToYourStations
from combat.rules.actions.contests import Challenge
from combat.rules.actions.gunner import Fire, LoadAim
from combat.rules.actions.manoeuvres import Fly, HelmAction, HoldCourse, Ram
from combat.rules.actions.mechanic import Empower, Fortify, Patch
from combat.rules.actions.on_foot import Stand, TakePost, Walk
from combat.rules.actions.overload import Overload
from combat.rules.actions.powers import Use
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.actions.spelljammer import Sail
from combat.rules.actions.tactics import Disengage
from combat.rules.moving.sailing import COMPASS
from combat.rules.names import shown_name
from combat.rules.ships import helm
from combat.rules.slots import ORDINALS
from combat.rules.state import HULL, Battle
from combat.rules.targets import Target

MOST_NAMED = 8  # of those in an area


class Words(NamedTuple):
    who: str
    does: str
    figures: str = ""


def of_line(line: Line) -> Words:
    deeds = [(f.view, f.step.action) for f in line.foreseen if isinstance(f.step.action, Deed)]
    (view, first), actors = deeds[0], {deed.actor for _, deed in deeds}
    if isinstance(first, Sail):
        legs = [deed for _, deed in deeds if isinstance(deed, Sail)]
        left = helm.movement_left(view, first.ship(view))
        feet = sum(leg.movement for leg in legs)
        return Words("Move", ", then ".join(map(_leg, legs)), f"{feet:,} of {left:,} ft")
    if len(actors) > 1:
        return _of_many(deeds, len(actors))
    walks = [(v, deed) for v, deed in deeds if isinstance(deed, Walk)]
    blows = [(v, deed) for v, deed in deeds if isinstance(deed, Use)]
    if walks and not blows:
        return _of_walks(walks, any(isinstance(deed, Disengage) for _, deed in deeds))
    words = of_action(*(blows or deeds)[0])
    return words._replace(does=f"{words.does}, {len(blows)} attacks") if blows[1:] else words


def of_action(view: Battle, deed: Deed) -> Words:
    name = _name(view, deed.actor)
    match deed:
        case Fire():
            at = f"{'overloaded, ' * isinstance(deed, Overload)}at {_name(view, deed.target)}"
            who, does = deed.station(view).name, at
        case HelmAction():
            who, does = "Helm", _flying(view, deed)
        case _:
            who, does = name, _doing(view, deed)
    return Words(who, does, " · ".join(filter(None, (*_odds(view, deed), *_costs(view, deed)))))


def _of_walks(walks: list[tuple[Battle, Walk]], disengages: bool) -> Words:
    routes = [(view, view.creature(walk.actor), walk.route(view)) for view, walk in walks]
    feet = sum(route[-1].feet for _, _, route in routes)
    strikes = len({enemy.id for each in routes for _, enemy in risks.provoked(*each)})
    who, does, _ = of_action(*walks[-1])
    figures = f"{feet:,} ft" + f" · {_counted(strikes, 'opportunity attack')}" * bool(strikes)
    return Words(who, "disengages and " * disengages + does, figures)


def _of_many(deeds: list[tuple[Battle, Deed]], count: int) -> Words:
    if all(isinstance(deed, Stand) for _, deed in deeds):
        return Words(f"{count} hands", "stand up")
    if all(isinstance(deed, TakePost) for _, deed in deeds):
        return Words(f"{count} hands", "step up as Gunners")
    blows = sum(isinstance(deed, Use) for _, deed in deeds)
    boards = any(isinstance(deed, Walk) and _boards(view, deed) for view, deed in deeds)
    does = ("board and fight" if blows else "board") if boards else "fight" if blows else "advance"
    return Words(f"{count} hands", does, _counted(blows, "attack") if blows else "")


def _flying(view: Battle, deed: HelmAction) -> str:
    if isinstance(deed, Ram):
        return f"rams {_called(view, deed.target)}"
    if isinstance(deed, HoldCourse):
        return "holds course"
    target = getattr(deed, "target", "")
    return f"tries {deed.label}" + (f" on {_called(view, target)}" if target else "")


def _doing(view: Battle, deed: Deed) -> str:
    match deed:
        case Challenge():
            return f"{deed.verb} {_called(view, deed.target)}"
        case Encourage():
            return f"encourages {', '.join(_name(view, key) for key in deed.targets)}"
        case ToYourStations():
            ship = deed.ship(view)
            posts = dict.fromkeys(ship.station(key).name for key in deed.orders.values())
            return f"mans the {', '.join(posts)}"
        case Use():
            return _using(view, deed)
        case Walk():
            return f"boards {_called(view, deed.to.ship)}" if _boards(view, deed) else "moves"
        case Stand():
            return "stands up"
        case TakePost():
            return f"steps up as {deed.post.capitalize()}"
        case ShipSpell():
            return f"casts {deed.spell}"
    return _working(view, deed)


def _using(view: Battle, use: Use) -> str:
    power = use.chosen(view)
    if not power.area:
        return f"uses {power.name}" + "".join(f" on {_name(view, key)}" for key in use.targets[:1])
    side, caught = view.creature(use.actor).side, [target for target, _ in use.caught(view)]
    foes = _listed(view, [target for target in caught if target.piece.side != side])
    friends = _listed(view, [target for target in caught if target.piece.side == side])
    return f"uses {power.name} on {foes or 'no enemy'}" + f"; also hits {friends}" * bool(friends)


def _listed(view: Battle, caught: list[Target]) -> str:
    """Creatures and hulls by name, and the crew and the stations by their number."""
    crew = sum(bool(target.creature and target.creature.is_hand) for target in caught)
    stations = sum(bool(target.station) for target in caught)
    named = [t for t in caught if t.creature and not t.creature.is_hand]
    named += [t for t in caught if t.is_hull]
    items = [shown_name(view, target) for target in named[:MOST_NAMED]]
    items += [_counted(others, "other")] if (others := len(named[MOST_NAMED:])) else []
    items += [f"{crew} crew"] * bool(crew) + [_counted(stations, "station")] * bool(stations)
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _working(view: Battle, deed: Deed) -> str:
    match deed:
        case Fortify():
            part = "hull" if deed.part == HULL else deed.ship(view).station(deed.part).name
            return f"fortifies the {part}"
        case Empower():
            return f"empowers the {deed.ship(view).station(deed.weapon).name}"
        case Patch():
            return f"patches the {deed.ship(view).station(deed.station).name}"
        case LoadAim():
            return f"readies the {deed.station(view).name}"
    return f"uses {deed.label}"


def _odds(view: Battle, deed: Action) -> tuple[str, ...]:
    """A ~ marks odds that rest on numbers which the side hasn't scanned."""
    preview = deed.preview(view)
    if preview.chance is None:
        return ()
    chance = f"{'' if preview.sure else '~'}{preview.chance:.0%}"
    if preview.attack and preview.attack.damage:
        return chance, str(preview.attack.damage[0].roll)
    return (f"DC {deed.manoeuvre.dc}", chance) if isinstance(deed, Fly) else (chance,)


def _costs(view: Battle, deed: Deed) -> tuple[str, str]:
    cost = deed.cost(view)
    return "1 charge" * bool(cost.charges), f"{ORDINALS[cost.slot]} slot" if cost.slot else ""


def _leg(leg: Sail) -> str:
    return "astern" if leg.feet < 0 else COMPASS[leg.heading]


def _boards(view: Battle, walk: Walk) -> bool:
    return walk.to.ship not in ("", view.creature(walk.actor).place.ship)


def _name(view: Battle, target: str) -> str:
    return shown_name(view, targets.find(view, target))


def _called(view: Battle, piece: str) -> str:
    return shown_name(view, view.piece(piece))
