"""Who could react to what. A reaction is offered only when it could change the result."""

from msgspec.structs import replace

from combat.rules import conditions, economy, effects, slots, targets
from combat.rules.fighting.concentration import helm_of
from combat.rules.fighting.shelter import shelter
from combat.rules.geometry.cover import Cover
from combat.rules.modifiers import Charm, Modifier
from combat.rules.play import Play
from combat.rules.ships import helm
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET, Roll

SHIELD_AC = 5
SHIELD = effects.for_a_round("Shield", Modifier("ac", amount=Roll(bonus=SHIELD_AC)))


def knows_spell(creature: Creature, name: str) -> bool:
    return name.casefold() in (spell.casefold() for spell in creature.sheet.spells)


def can_react(creature: Creature) -> bool:
    return conditions.able(creature) and not creature.spent.reaction


def cast_on_self(play: Play, caster: Creature, charm: Charm) -> None:
    """Put a spell on its caster and, through the link, on the ship that they fly."""
    effect = effects.laid(play.state, charm, "fifth-edition", caster, caster)
    play.add_effect(caster, effect)
    if ship := helm_of(play.state, caster):
        # Only the Mechanic's spells may give a ship temporary HP.
        changes = tuple(m for m in charm.modifiers if m.change != "temporary hp")
        shared = effects.for_a_ship(replace(effect.charm, modifiers=changes))
        play.add_effect(ship, replace(effect, charm=shared, rule="helm-link"))


def shield(play: Play, target: Target, margin: int) -> bool:
    """Offer *shield* against a hit that beat the AC by `margin`. True if it is cast."""
    caster = target.creature or (target.ship and helm.linked_officer(play.state, target.ship))
    if not caster or margin >= SHIELD_AC or not knows_spell(caster, SHIELD.name):
        return False
    caster = play.creature(caster)
    shielded = any(effect.charm.name == SHIELD.name for effect in target.piece.effects)
    if shielded or not can_react(caster) or not (levels := slots.levels(caster)):
        return False
    label = f"Cast shield ({slots.ORDINALS[levels[0]]}-level slot)"
    rule = "fifth-edition" if target.creature else "helm-link"
    if not play.reacts(caster, rule, label, target, " is hit. Shield would turn it into a miss."):
        return False
    play.put(economy.spend(slots.spent(caster, levels[0]), "reaction"))
    cast_on_self(play, caster, SHIELD)
    play.log.row("Reaction", caster, f" casts shield: +{SHIELD_AC} AC", rule=rule)
    return True


def enemies_near(state: Battle, creature: Creature, feet: int) -> list[Creature]:
    """The able enemies in plain sight, but for those on ships that are farther off than this."""
    near = {"", creature.place.ship}
    for ship in state.ships.values():
        if ship.id not in near and targets.between(state, creature, ship) <= feet:
            near.add(ship.id)
    return [
        other
        for other in state.creatures.values()
        if other.side != creature.side
        and other.place.ship in near
        and not other.hidden
        and conditions.able(other)
    ]


def is_threatened(state: Battle, shooter: Creature) -> bool:
    """Whether an able enemy that can see it is within 5 ft, with no wall between."""
    here = targets.of(state, shooter)
    return any(
        targets.between(state, shooter, enemy) <= SQUARE_FEET
        and conditions.can_see(enemy, shooter)
        and shelter(state, targets.of(state, enemy), here, ranged=False).cover is not Cover.TOTAL
        for enemy in enemies_near(state, shooter, SQUARE_FEET)
    )
