"""The readouts that go above a page's buttons."""

from collections.abc import Iterator

from combat.rooms.console import readouts
from combat.rooms.console.drafts import Draft
from combat.rooms.console.parts import part
from combat.rooms.console.vitals import body
from combat.rules.fighting import concentration, reactions
from combat.rules.state import Battle, Ship


def station(view: Battle, draft: Draft) -> Iterator[str]:
    actor, page, ship = draft.actor, draft.page, view.ships.get(draft.actor.place.ship)
    if actor.hp == 0 and not actor.dead:
        yield part("stations", "death_saves", actor.successes, actor.failures)
    if page in ("attacks", "tactics"):
        yield part("stations", "figures", body(view, actor))
    elif ship and not ship.veiled:
        yield from _aboard(view, draft, ship)
    spell = concentration.spell_of(view, actor) if actor.slots or page == "attacks" else ""
    if spell or page in ("attacks", "spells", "helm"):
        slots = actor.slots if page in ("attacks", "spells", "helm") else ()
        yield part("stations", "magic", slots, actor.sheet.slots, spell, actor.exhaustion)
    if page == "spells" and reactions.knows_spell(actor, "shield"):
        yield part("stations", "shield")


def _aboard(view: Battle, draft: Draft, ship: Ship) -> Iterator[str]:
    match draft.page:
        case "guns":
            yield part("stations", "guns", readouts.guns(ship), draft.values.get("weapon"))
        case "manoeuvres" | "helm":
            yield part("stations", "figures", readouts.helm_figures(view, ship))
        case "spellglass":
            aimed = draft.target.piece.id if draft.target else ""
            yield part("stations", "contacts", readouts.sightings(view, draft.actor), aimed)
        case "core":
            yield part("stations", "figures", readouts.fuel(ship))
        case "orders" | "wheel":
            yield part("stations", "figures", readouts.wheel(view, ship, draft.actor.side))
            yield part("stations", "hails", readouts.hails(view, ship))
