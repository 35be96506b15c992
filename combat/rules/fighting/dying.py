"""A creature's hit points: wounds, healing, exhaustion and death."""

from msgspec.structs import replace

from combat.rules import conditions, rolls
from combat.rules.fighting import concentration
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.state import Creature

SETTLED = 3  # death saves of one kind
DEATH_SAVE_DC = 10


def killed(creature: Creature) -> Creature:
    return replace(creature, hp=0, temporary=0, dead=True, effects=())


def wounded(creature: Creature, damage: int, crit: bool = False) -> Creature:
    absorbed = min(creature.temporary, damage)
    hurt = damage - absorbed
    after = replace(
        creature, temporary=creature.temporary - absorbed, hp=max(0, creature.hp - hurt)
    )
    if after.hp or not damage:
        return after
    if not creature.character or hurt - creature.hp >= conditions.most_hp(creature):
        return killed(after)
    if creature.hp:
        return after
    unsettled = replace(after, successes=after.successes % SETTLED)
    return _failed(unsettled, 2 if crit else 1)


def healed(creature: Creature, hp: int) -> Creature:
    if creature.dead or hp <= 0:
        return creature
    return with_hp(creature, creature.hp + hp)


def with_hp(creature: Creature, hp: int) -> Creature:
    """A creature set to some hit points, alive if it has any."""
    if hp <= 0:
        return wounded(replace(creature, temporary=0), creature.hp) if creature.hp else creature
    exhaustion = min(creature.exhaustion, conditions.FATAL_EXHAUSTION - 1)
    hp = min(hp, conditions.most_hp(creature))
    return replace(creature, hp=hp, successes=0, failures=0, dead=False, exhaustion=exhaustion)


def with_exhaustion(creature: Creature, level: int) -> Creature:
    creature = replace(creature, exhaustion=min(level, conditions.FATAL_EXHAUSTION))
    if level >= conditions.FATAL_EXHAUSTION:
        return killed(creature)
    return replace(creature, hp=min(creature.hp, conditions.most_hp(creature)))


def fate(creature: Creature) -> str:
    """What a creature at 0 HP is, in a word; empty while it is up."""
    if creature.hp:
        return ""
    if creature.dead:
        return "Dead"
    return "Stable" if creature.successes >= SETTLED else "Dying"


def stabilised(creature: Creature) -> Creature:
    return replace(creature, successes=SETTLED, failures=0)


def death_save(play: Play, creature: Creature) -> None:
    play.log.begin("fifth-edition", creature, " makes a death save")
    d20 = D20("Death save", creature)
    d20.add("All saves", creature.sheet.all_saves)
    d20.gather(creature, "save")
    natural, total = rolls.roll(play, d20, f"DC {DEATH_SAVE_DC}")
    creature = play.creature(creature)
    success = natural == 20 or (natural > 1 and total >= DEATH_SAVE_DC)
    if natural == 20:
        creature = with_hp(creature, 1)
    elif not success:
        creature = _failed(creature, 2 if natural == 1 else 1)
    elif creature.successes + 1 >= SETTLED:
        creature = stabilised(creature)
    else:
        creature = replace(creature, successes=creature.successes + 1)
    play.put(creature)
    now = fate(creature) or "Back on 1 HP"
    if now == "Dying":
        tally = f"{creature.successes} made, {creature.failures} failed"
        words = play.log.number(creature, "death saves", tally)
        play.log.row("So far", words, sides=words.sides)
    play.log.verdict(("Success" if success else "Failure") if now == "Dying" else now, success)
    concentration.let_go(play, creature)


def _failed(creature: Creature, times: int) -> Creature:
    creature = replace(creature, failures=min(SETTLED, creature.failures + times))
    return killed(creature) if creature.failures >= SETTLED else creature
