"""Playing a power, whatever it is: an attack or a save, damage or healing, an effect."""

from msgspec.structs import replace

from combat.rules import conditions, effects, limits, rolls, targets
from combat.rules.fighting import attacks, concentration, damage, dying, reactions
from combat.rules.fighting.attacks import Attack
from combat.rules.fighting.blows import NEVER_NEGATIVE, SAVED, Blow, roll_damage
from combat.rules.fighting.saves import named_save
from combat.rules.fighting.templates import Caught
from combat.rules.geometry.cover import Cover
from combat.rules.log import Die
from combat.rules.modifiers import Charm
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.sheets import Power, Save
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target
from combat.rules.terms import SIZES, SQUARE_FEET, Roll

PHYSICAL_OR_ELEMENTAL = (
    "bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "lightning", "thunder",
)  # fmt: skip


def mean_damage(power: Power) -> float:
    return sum(part.roll.average for part in power.damage)


def reach_of(creature: Creature) -> int:
    """That of its limbs and weapons: a spell's reach is the spell's alone."""
    arms = (power.reach for power in creature.sheet.powers if power.takes == "attack")
    return max((SQUARE_FEET, *arms))


def farthest(power: Power) -> int:
    return max(power.reach, power.range, power.long_range)


def attack_with(state: Battle, user: Creature, power: Power, target: Target) -> Attack:
    source = targets.of(state, user)
    feet = targets.distance(state, source, target)
    d20 = D20("Attack", user)
    d20.add(power.name, power.to_hit or 0)
    ranged = bool(power.range) and (not power.reach or feet > power.reach)
    attack = Attack(
        user, source, target, d20, list(power.damage), _blow(user, power), feet, ranged, power.range
    )
    return attacks.weigh(state, attack)


def after_hit(play: Play, attack: Attack, power: Power) -> None:
    """What an attack does besides its own damage."""
    target = targets.find(play.state, attack.target.id)
    more = replace(power, damage=power.save_damage)
    if (power.charm or power.save_damage) and can_affect(more, target):
        blow = replace(attack.blow, strikes_hull=False)
        affect(play, attack.shooter, more, [(target, Cover.NONE)], blow)


def can_affect(power: Power, target: Target) -> bool:
    """Only damage does anything to a ship, and not every area's."""
    if target.creature:
        return not target.creature.dead
    if power.area and not power.area.harms_objects:
        return any(part.type in PHYSICAL_OR_ELEMENTAL for part in power.damage)
    return bool(power.damage)


def affect(
    play: Play, user: Creature | None, power: Power, caught: Caught, blow: Blow | None = None
) -> None:
    """Roll once for all who are caught, then their saves, into the log's latest entry."""
    blow = blow or _blow(user, power)
    if power.damage:
        blow = replace(blow, amounts=roll_damage(play, power.damage, user))
    healing = _roll(play, "Healing", power.healing, user)
    temporary = _roll(play, "Temporary HP", power.temporary_hp, user)
    saved = _saves(play, power.save, caught) if power.save else set()
    half = power.save is not None and power.save.half
    hits = [
        (target, blow.halved(SAVED) if target.id in saved else blow)
        for target, _ in caught
        if power.damage and (half or target.id not in saved)
    ]
    damage.deal_together(play, hits)
    for target, _ in caught:
        if target.creature and target.id not in saved:
            _mend(play, play.creature(target.creature), healing, temporary)
            if power.charm:
                lay_charm(play, user, play.creature(target.creature), power.charm)


def lay_charm(play: Play, user: Creature | None, creature: Creature, charm: Charm) -> None:
    if creature.dead:
        return
    if why := why_unaffected(creature, charm):
        words = play.log.number(creature, "immunities", f" {why}", otherwise=" is unaffected")
        play.log.row("No effect", creature, words, about=creature)
        return
    immune = conditions.immunities(creature)
    charm = replace(charm, conditions=tuple(c for c in charm.conditions if c not in immune))
    if user and user.id == creature.id:
        reactions.cast_on_self(play, creature, charm)
    else:
        effect = effects.laid(play.state, charm, "fifth-edition", user, creature)
        if user and "grappled" in charm.conditions:
            effect = replace(effect, feet=targets.between(play.state, user, creature))
        play.add_effect(creature, effect)
    play.log.row("Effect", creature, f": {charm.name}", about=creature)
    concentration.let_go(play, creature)


def why_unaffected(creature: Creature, charm: Charm) -> str:
    """Empty if a charm would do anything to it. All that a grapple does needs the grapple."""
    given = set(charm.conditions)
    ignored = given & conditions.immunities(creature)
    if "grappled" in ignored or (given and given == ignored and not charm.modifiers):
        return "is immune"
    if charm.largest and SIZES.index(creature.sheet.size) > SIZES.index(charm.largest):
        return "is too big"
    return "" if limits.has_room(creature) else f"bears {limits.MAX_EFFECTS} effects already"


def _blow(user: Creature | None, power: Power) -> Blow:
    magical = power.magical or bool(power.slot)
    return Blow({}, user.id if user else "", magical=magical, siege=bool(user and user.sheet.siege))


def _saves(play: Play, save: Save, caught: Caught) -> set[str]:
    """The ids of those who succeed. A ship rolls once, and each part adds its own cover."""
    saved = set()
    uncovered: dict[str, int] = {}
    for target, cover in caught:
        piece, bonus = target.piece, cover.bonus if save.ability == "dex" else 0
        if piece.id not in uncovered:
            d20 = named_save(play, piece, save.ability)
            d20.add(cover.label.capitalize(), bonus)
            uncovered[piece.id] = rolls.roll(play, d20, about=piece, save_dc=save.dc).total - bonus
        if uncovered[piece.id] + bonus >= save.dc:
            saved.add(target.id)
    return saved


def _roll(play: Play, label: str, roll: Roll | None, user: Creature | None) -> int:
    if roll is None:
        return 0
    answer = play.roll((roll.sides,) * roll.count, user, label)
    rolled = sum(answer.faces) + roll.bonus
    total = max(0, rolled)
    dice = tuple(Die(roll.sides, face) for face in answer.faces)
    play.log.row(
        label, note=str(roll), dice=dice, bonus=roll.bonus, total=total, typed=answer.typed,
        sources=play.log.text(NEVER_NEGATIVE) if rolled < 0 else (),
    )  # fmt: skip
    return total


def _mend(play: Play, creature: Creature, healing: int, temporary: int) -> None:
    if creature.dead:
        return
    log, mended = play.log, dying.healed(creature, healing)
    if healing:
        play.put(mended)
        full = mended.hp - creature.hp < healing
        log.row(
            "Result", creature, " is healed",
            log.number(creature, "hp", f" ({creature.hp} → {mended.hp})"),
            about=creature, sources=(log.number(creature, "hp", "That is its most HP"),) * full,
        )  # fmt: skip
    if temporary:
        now = max(creature.temporary, temporary)
        play.put(replace(mended, temporary=now))
        why = log.number(creature, "hp", "Temporary HP don’t add up: the higher stays")
        log.row(
            "Result", creature, " is bolstered",
            log.number(creature, "hp", f" ({creature.temporary} → {now} temporary HP)"),
            about=creature, sources=(why,) * bool(creature.temporary),
        )  # fmt: skip
