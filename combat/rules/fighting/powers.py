"""Playing a power, whatever it is: an attack or a save, damage or healing, an effect."""

from msgspec.structs import replace

from combat.rules import conditions, rolls, targets
from combat.rules.fighting import attacks, concentration, damage, dying, reactions
from combat.rules.fighting.attacks import Attack
from combat.rules.fighting.blows import Blow, roll_damage
from combat.rules.fighting.saves import named_save
from combat.rules.fighting.templates import Caught
from combat.rules.geometry.cover import Cover
from combat.rules.log import Die
from combat.rules.modifiers import Charm
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.sheets import Power, Save
from combat.rules.state import Battle, Creature, Effect
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET, Roll


def mean_damage(power: Power) -> float:
    return sum(part.roll.average for part in power.damage)


def reach_of(creature: Creature) -> int:
    return max((SQUARE_FEET, *(power.reach for power in creature.sheet.powers)))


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
    if (power.charm or power.save_damage) and not (target.creature and target.creature.dead):
        more = replace(power, damage=power.save_damage)
        blow = replace(attack.blow, strikes_hull=False)
        affect(play, attack.shooter, more, [(target, Cover.NONE)], blow)


def affect(
    play: Play, user: Creature | None, power: Power, caught: Caught, blow: Blow | None = None
) -> None:
    """Roll once for all who are caught, then their saves, into the log's latest entry."""
    caught = [(target, cover) for target, cover in caught if target.creature or power.damage]
    blow = blow or _blow(user, power)
    if power.damage:
        blow = replace(blow, amounts=roll_damage(play, power.damage, user))
    healing = _roll(play, "Healing", power.healing, user)
    temporary = _roll(play, "Temporary HP", power.temporary_hp, user)
    saved = _saves(play, power.save, caught) if power.save else set()
    half = power.save is not None and power.save.half
    hits = [
        (target, blow.halved() if target.id in saved else blow)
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
    taking = tuple(c for c in charm.conditions if c not in creature.sheet.immune_to)
    if creature.dead or (charm.conditions and not taking and not charm.modifiers):
        return
    charm = replace(charm, conditions=taking)
    if user and user.id == creature.id:
        reactions.cast_on_self(play, creature, charm)
    else:
        clock = play.state.turn_of(user or creature)
        play.add_effect(creature, Effect(charm, "fifth-edition", clock, user.id if user else ""))
    if "unconscious" in taking:
        play.add_effect(creature, conditions.PRONE)  # and is still down on waking
    play.log.row("Effect", creature, f": {charm.name}", about=creature)
    concentration.let_go(play, creature)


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
    total = max(0, sum(answer.faces) + roll.bonus)
    dice = tuple(Die(roll.sides, face) for face in answer.faces)
    play.log.row(
        label, note=str(roll), dice=dice, bonus=roll.bonus, total=total, typed=answer.typed
    )
    return total


def _mend(play: Play, creature: Creature, healing: int, temporary: int) -> None:
    if (healing or temporary) and not creature.dead:
        mended = dying.healed(creature, healing)
        play.put(replace(mended, temporary=max(mended.temporary, temporary)))
        numbers = play.log.number(creature, "hp", f" ({creature.hp} → {mended.hp})" * bool(healing))
        play.log.row(
            "Result",
            creature,
            " is healed" if healing else " is bolstered",
            numbers,
            about=creature,
        )
