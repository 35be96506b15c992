"""A d20 roll. One list of labelled modifiers gives its odds, rolls it and explains it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from string import capwords
from typing import NamedTuple

from combat.rules import conditions, effects
from combat.rules.log import Die, Word
from combat.rules.modifiers import Modifier, Trigger
from combat.rules.play import Play
from combat.rules.scribe import Phrase
from combat.rules.state import Creature, Effect, Piece
from combat.rules.terms import ABILITY_NAMES, Ability, Roll, Skill, signed

EDGE_NAMES = {
    2: "Double advantage",
    1: "Advantage",
    0: "Straight roll",
    -1: "Disadvantage",
    -2: "Double disadvantage",
}


@dataclass
class D20:
    label: str
    roller: Creature | None  # None rolls a bare d20 for an empty post
    double: bool = False  # whether advantage counts twice over
    fixed: list[tuple[str, Roll]] = field(default_factory=list)  # bonuses that always count
    edges: dict[str, int] = field(default_factory=dict)  # +1 or −1 for each source
    uses: list[tuple[Piece, Effect]] = field(default_factory=list)  # what rolling it uses up
    fails: str = ""  # why it fails without a roll
    ruled: int | None = None  # the net advantage, if the GM has overruled it
    offered: list[effects.Source] = field(default_factory=list)  # bonuses, if they are strongest

    @property
    def net(self) -> int:
        if self.ruled is not None:
            return max(-2, min(2, self.ruled))
        most, edges = 2 if self.double else 1, list(self.edges.values())
        return min(most, edges.count(1)) - min(most, edges.count(-1))

    @property
    def edge_name(self) -> str:
        return EDGE_NAMES[self.net]

    @property
    def note(self) -> str:
        net = self.net
        return f"{'best' if net > 0 else 'worst'} of {1 + abs(net)}d20" if net else "d20"

    @property
    def bonuses(self) -> list[tuple[str, Roll]]:
        if not self.offered:
            return self.fixed
        return self.fixed + [(e.charm.name, m.amount) for e, m in effects.strongest(self.offered)]

    @property
    def flat(self) -> int:
        return sum(roll.bonus for _, roll in self.bonuses)

    @property
    def bonus_dice(self) -> tuple[int, ...]:
        return tuple(roll.sides for _, roll in self.bonuses for _ in range(roll.count))

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of every die that it needs."""
        return () if self.fails else (20,) * (1 + abs(self.net)) + self.bonus_dice

    def add(self, label: str, bonus: int) -> None:
        if bonus:
            self.fixed.append((label, Roll(bonus=bonus)))

    def gather(
        self, bearer: Piece, *on: Trigger, ability: Ability | None = None, against: str = ""
    ) -> None:
        """Take in all that a bearer's effects, conditions and exhaustion do to such a roll."""
        whose = f"{bearer.name}: " if "attacked" in on else ""
        for label, modifier, effect in _influences(bearer, against):
            if modifier.on not in on or modifier.ability not in (None, ability):
                continue
            if effect and modifier.change == "bonus":
                # A roll can be of two kinds that an effect names, as a shot is. It counts once.
                bonus = effect, Modifier("bonus", amount=modifier.amount)
                self.offered += [bonus] * (bonus not in self.offered)
            elif modifier.change == "ruled advantage":
                self.ruled = modifier.amount.bonus
            elif modifier.change in ("advantage", "disadvantage"):
                self._add_edge(whose + label, 1 if modifier.change == "advantage" else -1)
            if effect and effect.charm.once:
                self.uses.append((bearer, effect))

    def _add_edge(self, label: str, edge: int) -> None:
        """One name is one source, however it is capitalised."""
        same = (known for known in self.edges if known.casefold() == label.casefold())
        self.edges[next(same, label)] = edge


def _influences(bearer: Piece, against: str) -> Iterator[tuple[str, Modifier, Effect | None]]:
    for effect in bearer.effects:
        if effect.against in ("", against) and not conditions.has_lapsed(bearer, effect):
            yield from ((effect.charm.name, m, effect) for m in effect.charm.modifiers)
    for condition in sorted(conditions.conditions(bearer)):
        for modifier in conditions.ON_ROLLS.get(condition, ()):
            yield condition.capitalize(), modifier, None
    for level, modifier in conditions.EXHAUSTION_ON_ROLLS:
        if isinstance(bearer, Creature) and bearer.exhaustion >= level:
            yield "Exhaustion", modifier, None


class Result(NamedTuple):
    natural: int  # the die that was kept; 0 if it failed without a roll
    total: int


FAILED = Result(0, -1_000_000)


def skill_name(skill: Skill) -> str:
    return capwords(skill).replace(" Of ", " of ").replace("'", "’")


def best_check(
    creature: Creature, abilities: tuple[Ability, ...], skills: tuple[Skill, ...] = ()
) -> tuple[str, Ability, int]:
    """The name, ability and bonus of the best of several ways to make a check."""
    ways = [(ability, skill) for ability in abilities for skill in skills or (None,)]
    ability, skill = max(ways, key=lambda way: creature.sheet.check_bonus(*way))
    name = ABILITY_NAMES[ability] + (f" ({skill_name(skill)})" if skill else "")
    return name, ability, creature.sheet.check_bonus(ability, skill)


def check(
    creature: Creature, abilities: tuple[Ability, ...], skills: tuple[Skill, ...], *on: Trigger
) -> D20:
    """A creature's ability check, by the plain rules."""
    name, ability, bonus = best_check(creature, abilities, skills)
    d20 = D20("Check", creature)
    d20.add(name, bonus)
    d20.gather(creature, "check", *on, ability=ability)
    return d20


def roll(
    play: Play, d20: D20, *words: Phrase, about: Piece | None = None, save_dc: int | None = None
) -> Result:
    """Roll it, use up what it uses, and log it: if `about` a piece, for its watchers alone."""
    if d20.fails:
        play.log.row(d20.label, d20.fails, about=about)
        return FAILED
    answer = play.roll(d20.dice, d20.roller, f"{d20.label}: {d20.note}")
    count = 1 + abs(d20.net)
    faces, extra = answer.faces[:count], answer.faces[count:]
    natural = max(faces) if d20.net > 0 else min(faces)
    total = natural + d20.flat + sum(extra)
    for bearer, effect in d20.uses:
        use_up(play, bearer, effect)
    dice = [Die(20, face, kept=i == faces.index(natural)) for i, face in enumerate(faces)]
    dice += map(Die, d20.bonus_dice, extra)
    if save_dc is not None:
        words = f"DC {save_dc}", ": saved" if total >= save_dc else ": failed"
    play.log.row(
        d20.label, *words, about=about, note=d20.note, dice=tuple(dice), bonus=d20.flat,
        total=total, typed=answer.typed, sources=_sources(play, d20),
    )  # fmt: skip
    return Result(natural, total)


def use_up(play: Play, bearer: Piece, effect: Effect) -> None:
    play.end_effects(bearer, lambda other: other == effect)


def contest(play: Play, acting: D20, resisting: D20) -> int:
    """1 if the acting side wins, −1 if it loses and 0 on a tie."""
    ours, theirs = roll(play, acting).total, roll(play, resisting).total
    result = (ours > theirs) - (ours < theirs)
    play.log.verdict(("Tie", "Won", "Lost")[result], result > 0)
    return result


def meets(play: Play, d20: D20, dc: int) -> bool:
    return roll(play, d20, f"DC {dc}").total >= dc


def saves(play: Play, d20: D20, dc: int, about: Piece) -> bool:
    """Saves share their entry with others, so each row says how it went."""
    return roll(play, d20, about=about, save_dc=dc).total >= dc


def _sources(play: Play, d20: D20) -> tuple[Word, ...]:
    parts = [f"{label} {signed(r.bonus) if not r.count else f'+{r}'}" for label, r in d20.bonuses]
    parts += [f"{label}: {EDGE_NAMES[edge].lower()}" for label, edge in d20.edges.items()]
    if d20.ruled is not None:
        parts.append(f"The GM’s ruling: {d20.edge_name.lower()}")
    if not parts or not d20.roller:
        return ()
    return (play.log.number(d20.roller, "bonuses", " · ".join(parts)),)
