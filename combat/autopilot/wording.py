"""A drafted step in a few words, with its cost and its odds."""

from typing import NamedTuple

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
from combat.rules.moving.sailing import COMPASS
from combat.rules.ships import helm
from combat.rules.slots import ORDINALS
from combat.rules.state import HULL, Battle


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
    if walks := [(v, deed) for v, deed in deeds if isinstance(deed, Walk)]:
        feet = sum(walk.route(v)[-1].feet for v, walk in walks)
        if not any(isinstance(deed, Use) for _, deed in deeds):
            return of_action(*walks[-1])._replace(figures=f"{feet:,} ft")
    blows = [(v, deed) for v, deed in deeds if isinstance(deed, Use)]
    words = of_action(*(blows or deeds)[0])
    return words._replace(does=f"{words.does}, {len(blows)} attacks") if blows[1:] else words


def of_action(view: Battle, deed: Deed) -> Words:
    name = view.creature(deed.actor).name
    match deed:
        case Fire():
            at = f"{'overloaded, ' * isinstance(deed, Overload)}at {_name(view, deed.target)}"
            who, does = deed.station(view).name, at
        case HelmAction():
            who, does = "Helm", _flying(view, deed)
        case _:
            who, does = name, _doing(view, deed)
    return Words(who, does, " · ".join(filter(None, (*_odds(view, deed), *_costs(view, deed)))))


def _of_many(deeds: list[tuple[Battle, Deed]], count: int) -> Words:
    if all(isinstance(deed, Stand) for _, deed in deeds):
        return Words(f"{count} hands", "stand up")
    if all(isinstance(deed, TakePost) for _, deed in deeds):
        return Words(f"{count} hands", "step up as Gunners")
    blows = sum(isinstance(deed, Use) for _, deed in deeds)
    boards = any(isinstance(deed, Walk) and _boards(view, deed) for view, deed in deeds)
    does = ("board and fight" if blows else "board") if boards else "fight" if blows else "advance"
    return Words(f"{count} hands", does, f"{blows} attack{'s' * (blows > 1)}" if blows else "")


def _flying(view: Battle, deed: HelmAction) -> str:
    if isinstance(deed, Ram):
        return f"rams {view.piece(deed.target).name}"
    if isinstance(deed, HoldCourse):
        return "holds course"
    target = getattr(deed, "target", "")
    return f"tries {deed.label}" + (f" on {view.piece(target).name}" if target else "")


def _doing(view: Battle, deed: Deed) -> str:
    match deed:
        case Challenge():
            return f"{deed.verb} {view.piece(deed.target).name}"
        case Encourage():
            return f"encourages {', '.join(view.creature(key).name for key in deed.targets)}"
        case ToYourStations():
            ship = deed.ship(view)
            posts = dict.fromkeys(ship.station(key).name for key in deed.orders.values())
            return f"mans the {', '.join(posts)}"
        case Use():
            return f"uses {deed.chosen(view).name}" + "".join(
                f" on {_name(view, key)}" for key in deed.targets[:1]
            )
        case Walk():
            return f"boards {view.ship(deed.to.ship).name}" if _boards(view, deed) else "moves"
        case Stand():
            return "stands up"
        case TakePost():
            return f"steps up as {deed.post.capitalize()}"
        case ShipSpell():
            return f"casts {deed.spell}"
    return _working(view, deed)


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
    return targets.find(view, target).name
