"""The conditions of 5e and exhaustion: what they do to rolls, actions and speed."""

from msgspec.structs import replace

from combat.rules import effects
from combat.rules.modifiers import Charm, Modifier
from combat.rules.state import Creature, Effect, Piece
from combat.rules.terms import SIZES, Condition

_CLUMSY = Modifier("disadvantage", "attack")
_UNSTEADY = Modifier("disadvantage", "check")
_EASY_TO_HIT = Modifier("advantage", "attacked")

ON_ROLLS: dict[Condition, tuple[Modifier, ...]] = {
    "blinded": (_CLUMSY, _EASY_TO_HIT),
    "frightened": (_CLUMSY, _UNSTEADY),
    "invisible": (Modifier("advantage", "attack"), Modifier("disadvantage", "attacked")),
    "paralyzed": (_EASY_TO_HIT,),
    "petrified": (_EASY_TO_HIT,),
    "poisoned": (_CLUMSY, _UNSTEADY),
    "prone": (_CLUMSY,),
    "restrained": (_CLUMSY, _EASY_TO_HIT, Modifier("disadvantage", "save", ability="dex")),
    "stunned": (_EASY_TO_HIT,),
    "unconscious": (_EASY_TO_HIT,),
}
EXHAUSTION_ON_ROLLS = ((1, _UNSTEADY), (3, _CLUMSY), (3, Modifier("disadvantage", "save")))
LIMP: frozenset[Condition] = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
HELPLESS: frozenset[Condition] = frozenset({"paralyzed", "unconscious"})
INCAPACITATED: frozenset[Condition] = LIMP | {"incapacitated"}
ROOTED: frozenset[Condition] = LIMP | {"grappled", "restrained"}
FATAL_EXHAUSTION = 6

PRONE = Effect(Charm("Prone", conditions=("prone",)), rule="fifth-edition")
DODGING = effects.for_a_round(
    "Dodging", Modifier("disadvantage", "attacked"), Modifier("advantage", "save", ability="dex")
)


def conditions(bearer: Piece) -> set[Condition]:
    found = {condition for effect in bearer.effects for condition in effect.charm.conditions}
    if isinstance(bearer, Creature) and bearer.hp == 0:
        found.add("unconscious")
    if "unconscious" in found:
        found.add("prone")
    if "petrified" in found:
        found.discard("poisoned")  # suspended, not cured
    return found


def sources(creature: Creature, condition: Condition) -> list[str]:
    """The creatures that have laid a condition on this one."""
    return [e.by for e in creature.effects if e.by and condition in e.charm.conditions]


def slows(held: Creature, holder: Creature) -> bool:
    """Dragging halves speed, unless the one who is held is two sizes smaller."""
    return SIZES.index(holder.sheet.size) - SIZES.index(held.sheet.size) < 2


def able(creature: Creature) -> bool:
    """Whether it can take actions and reactions."""
    return creature.hp > 0 and not (creature.effects and conditions(creature) & INCAPACITATED)


def standing(creature: Creature) -> bool:
    return creature.hp > 0 and not (creature.effects and "prone" in conditions(creature))


def can_see(watcher: Creature, other: Creature | None) -> bool:
    """As far as their conditions go. With no `other`, whether it can see at all."""
    return "blinded" not in conditions(watcher) and not (other and "invisible" in conditions(other))


def has_lapsed(bearer: Piece, effect: Effect) -> bool:
    """A Dodge does nothing for one who can't act or can't move."""
    return (
        _is_dodge(effect) and isinstance(bearer, Creature) and not (able(bearer) and speed(bearer))
    )


def as_attacked_by(target: Creature, attacker: Creature | None) -> Creature:
    """Nobody dodges an attacker that they can't see."""
    if not target.effects or can_see(target, attacker):
        return target
    return effects.without(target, _is_dodge)


def _is_dodge(effect: Effect) -> bool:
    return effect.charm == DODGING


def is_hold(effect: Effect) -> bool:
    """Whether its bearer can try to escape it."""
    return bool(effect.charm.escape_dc or (effect.by and "grappled" in effect.charm.conditions))


def immunities(creature: Creature) -> set[Condition]:
    found = set(creature.sheet.immune_to)
    return found | {"poisoned"} if "petrified" in conditions(creature) else found


def stood_up(creature: Creature) -> Creature:
    """A creature that is no longer prone. An effect that did more than floor it stays."""
    kept = []
    for effect in creature.effects:
        others = tuple(condition for condition in effect.charm.conditions if condition != "prone")
        if others or effect.charm.modifiers or not effect.charm.conditions:
            kept.append(replace(effect, charm=replace(effect.charm, conditions=others)))
    return replace(creature, effects=tuple(kept))


def most_hp(creature: Creature) -> int:
    return max(1, creature.sheet.hp // 2) if creature.exhaustion >= 4 else creature.sheet.hp


def speed(creature: Creature, flying: bool = False) -> int:
    feet = creature.sheet.fly if flying else max(creature.sheet.speed, creature.sheet.fly)
    if not feet or not creature.hp or creature.exhaustion >= 5:
        return 0
    if creature.effects:
        if conditions(creature) & ROOTED:
            return 0
        feet = max(0, feet + effects.total(creature, "speed"))
        feet *= 2 if effects.find(creature, "double speed") else 1
    return feet // 2 if creature.exhaustion >= 2 else feet


def movement_left(creature: Creature, flying: bool = False) -> int:
    return max(0, speed(creature, flying) * (1 + creature.spent.dashes) - creature.spent.feet)
