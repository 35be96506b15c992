"""The action that a page is about to take: the one that was picked, or else the best."""

from combat.autopilot.advice import advice
from combat.rooms.console import seats
from combat.rooms.console.drafts import Draft, Situation, drafted, previewed
from combat.rooms.console.pages import END_TURN, SHARE_INPUTS, Option, locate, option_of, pages_of
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import economy, engine
from combat.rules.actions.base import Deed
from combat.rules.actions.tactics import EndTurn
from combat.rules.ships import gunnery, helm
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Battle, Creature
from combat.rules.view import seen


def draft(scene: Scene, viewer: Viewer) -> Draft | None:
    """None if they run nobody, or the battle is over."""
    if scene.venue.ended:
        return None
    memo, key, basis = scene.view.memo, ("draft", viewer.person.id), (viewer, scene.people)
    kept = memo.get(key)  # read once: a thread may be drafting for their other page
    if not kept or kept[0] != basis:
        kept = memo[key] = basis, _draft(scene, viewer)
    found: Draft | None = kept[1]
    return found


def alternative(view: Battle, chosen: Draft, option: Option, focus: Focus) -> Draft:
    """Another button on the same page, as it would be if it were pressed."""
    typed = focus.inputs if chosen.page in SHARE_INPUTS else {}
    if chosen.page == "guns":
        typed = typed | {"weapon": chosen.values.get("weapon")}
    now = Situation(view, chosen.actor, focus, chosen.advised)
    made = drafted(now, chosen.page, option, typed)
    return made if made.why else previewed(view, made)


def _draft(scene: Scene, viewer: Viewer) -> Draft | None:
    view, focus = scene.view, viewer.focus
    if not (actor := seats.acting(scene, viewer)):
        return None
    in_use = not scene.gm or focus.action or seats.by_hand(scene, viewer)
    advised = _advice(scene, actor) if in_use else None
    return previewed(view, _chosen(Situation(view, actor, focus, advised)))


def _advice(scene: Scene, actor: Creature) -> Deed | None:
    """Even in the GM's hands, a creature acts on what its own side knows."""
    view = seen(scene.view, frozenset({actor.side})) if scene.gm else scene.view
    return advice(view, view.creature(actor.id))


def _chosen(now: Situation) -> Draft:
    """What was picked; else what is advised, if it is on the open page; else the page's first."""
    view, actor, focus, advised = now
    page, picked = locate(view, actor, focus.action)
    home, option = option_of(view, actor, advised) if advised else ("", None)
    if advised and option and not focus.action:
        if home:
            page = home
        elif not (focus.target and option == END_TURN):
            return _as_advised(now, page, advised)
    options = pages_of(view, actor)[page]
    first = drafted(now, page, picked or (home == page and option) or options[0], focus.inputs)
    made = _or_its_like(now, first, bool(picked)) if seats.is_up(view, actor) else first
    if picked or not seats.is_up(view, actor):
        return made
    spent = actor.spent.action and not economy.attacks_left(actor)
    done = option == END_TURN and "weapon" not in focus.inputs
    wanted = focus.action or (made.target and made.target.id == focus.target)
    if (made.why and (spent or done)) or (done and not wanted):
        return _as_advised(now, page, EndTurn(actor=actor.id))
    return made


def _as_advised(now: Situation, page: str, deed: Deed) -> Draft:
    """A deed that has no button on any page, and so no inputs to change."""
    option, why = Option(deed.slug(), type(deed)), engine.why_not(now.view, deed)
    return Draft(now.actor, page, option, now.advised, action=deed, why=why)


def _or_its_like(now: Situation, first: Draft, picked: bool) -> Draft:
    """Only like stands in for like: a default must never turn into one that spends a slot."""
    if not first.why:
        return first
    if first.page == "guns" and (other := _with_another_gun(now, first)):
        return other
    if picked or not (first.page == "guns" or first.option.power):
        return first
    options = (o for o in pages_of(now.view, now.actor)[first.page] if o != first.option)
    others = (drafted(now, first.page, option, now.focus.inputs) for option in options)
    like = (d for d in others if d.cost == first.cost and bool(d.power) == bool(first.power))
    return next((d for d in like if not d.why), first)


def _with_another_gun(now: Situation, first: Draft) -> Draft | None:
    """The best weapon may not reach what was tapped, when another could."""
    ship, typed = now.view.ships.get(now.actor.place.ship), now.focus.inputs
    if not ship or "weapon" in typed or helm.awaits_helm(now.view, ship):
        return None
    ready = {gun.id for gun in unwrecked(ship, "weapon") if not gunnery.actions_to_ready(ship, gun)}
    for key in first.choices.get("weapon", ()):
        if key in ready and key != first.values["weapon"]:
            made = drafted(now, first.page, first.option, typed | {"weapon": key})
            if not made.why or made.why == first.why:
                return None if made.why else made
    return None
