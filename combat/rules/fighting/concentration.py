"""Concentration: on a spell, or on the helm."""

from msgspec.structs import replace

from combat.rules import conditions, effects, rolls
from combat.rules.errors import require
from combat.rules.fighting.saves import save
from combat.rules.modifiers import Charm
from combat.rules.play import Play
from combat.rules.ships import helm
from combat.rules.state import Battle, Creature, Ship

LEAST_DC = 10


def spell_of(state: Battle, caster: Creature) -> str:
    """The name of the spell that a creature is concentrating on, if any."""
    for bearer in effects.bearers(state):
        for effect in bearer.effects:
            if effect.by == caster.id and effect.charm.concentration:
                return effect.charm.name
    return ""


def helm_of(state: Battle, creature: Creature) -> Ship | None:
    """The ship that a creature is linked to."""
    if not (creature.post or creature.taken) or not (ship := state.ships.get(creature.place.ship)):
        return None
    helmsman = helm.linked_officer(state, ship)
    return ship if helmsman and helmsman.id == creature.id else None


def sustainers(state: Battle, ship: Ship) -> list[Creature]:
    """Those who concentrate on a spell on the ship."""
    casters = {effect.by for effect in ship.effects if effect.charm.concentration}
    return [c for c in state.creatures.values() if c.id in casters] if casters else []


def check_free(state: Battle, caster: Creature, charm: Charm | None) -> None:
    busy = charm and charm.concentration and helm_of(state, caster)
    require(not busy, "The Spelljammer can’t concentrate on both the helm and a spell.")


def start(play: Play, caster: Creature, charm: Charm | None) -> None:
    """Give up whatever a caster concentrates on, if this charm needs it."""
    if charm and charm.concentration:
        drop_spell(play, caster)
        if ship := helm_of(play.state, play.creature(caster)):
            lose_link(play, ship)


def test(play: Play, creature: Creature, damage: int) -> None:
    """Have a creature save to keep whatever it concentrates on."""
    creature = play.creature(creature)
    ship, spell = helm_of(play.state, creature), spell_of(play.state, creature)
    if not damage or not (ship or spell):
        return
    d20 = save(play.state, creature, "con")
    d20.label = "Concentration"
    if rolls.saves(play, d20, max(LEAST_DC, damage // 2), about=creature):
        return
    drop_spell(play, creature)
    if ship:
        lose_link(play, ship)


def drop_spell(play: Play, caster: Creature) -> None:
    if spell := spell_of(play.state, caster):
        play.state = effects.ended(
            play.state, lambda e: e.by == caster.id and e.charm.concentration
        )
        play.log.row("Concentration", f"{spell} ends", about=caster, rule="fifth-edition")


def lose_link(play: Play, ship: Ship) -> None:
    ship = effects.without(play.ship(ship), lambda effect: effect.rule == "helm-link")
    play.put(replace(ship, linked=False, jamming=None))
    words = play.log.number(ship, "speed", "The link is lost: speed 0")
    play.log.row("Helm", words, sides=words.sides, rule="helm-link")


def let_go(play: Play, creature: Creature) -> None:
    """End all that a creature was holding, if it can no longer act. The unconscious fall."""
    creature = play.creature(creature)
    if conditions.able(creature):
        return
    floored = any(effect.charm == conditions.PRONE.charm for effect in creature.effects)
    if "unconscious" in conditions.conditions(creature) and not (floored or creature.dead):
        play.add_effect(creature, conditions.PRONE)  # so that it is still down on waking
    drop_spell(play, creature)
    play.state = effects.ended(
        play.state, lambda e: e.by == creature.id and "grappled" in e.charm.conditions
    )
    ship = play.state.ships.get(creature.place.ship)
    if ship and ship.linked and play.state.round and not helm.linked_officer(play.state, ship):
        lose_link(play, ship)


def mind_helms(play: Play, before: Battle) -> None:
    """Break the link of each ship whose Spelljammer has left the Helm, or given way to another."""
    for ship in play.state.ships.values():
        if not (ship.linked and play.state.round):
            continue
        now = helm.linked_officer(play.state, ship)
        was = ship.id in before.ships and helm.linked_officer(before, before.ships[ship.id])
        if not now or (was and was.id != now.id):
            words = " changes hands at the Helm" if now else " has nobody at the Helm"
            play.log.begin("helm-link", ship, words, about=frozenset({ship.side}))
            lose_link(play, ship)
