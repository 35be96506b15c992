"""The actions that any creature has, besides its own attacks and spells."""

from typing import ClassVar

from msgspec.structs import replace

from combat.rules import conditions, effects, limits, odds, rolls, turns
from combat.rules.actions.base import Choices, Deed, Id, Preview
from combat.rules.contacts import neighbours
from combat.rules.errors import require
from combat.rules.fighting import concentration, dying
from combat.rules.modifiers import Charm, Modifier, Trigger
from combat.rules.names import shown_name
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm, manoeuvres
from combat.rules.state import Battle, Creature, Effect
from combat.rules.targets import between
from combat.rules.terms import SQUARE_FEET, Name, Roll

STABILISE_DC = 10


class Stance(Deed, frozen=True, kw_only=True):
    charm: ClassVar[Charm]

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.add_effect(actor, Effect(self.charm, self.rule, play.state.turn_of(actor)))
        play.log.begin(self.rule, actor, f" takes the {self.label} action", post=actor.post)


class Dodge(Stance, frozen=True, kw_only=True, tag="dodge"):
    """Attacks on you have disadvantage, and your Dexterity saves advantage."""

    label = "Dodge"
    charm = conditions.DODGING


class Disengage(Stance, frozen=True, kw_only=True, tag="disengage"):
    """Your movement provokes no opportunity attacks this turn."""

    label = "Disengage"
    charm = effects.for_a_round("Disengaged", Modifier("disengaged"))


class Dash(Deed, frozen=True, kw_only=True, tag="dash"):
    """Move your speed again this turn."""

    label = "Dash"

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.put(replace(actor, spent=replace(actor.spent, dashes=actor.spent.dashes + 1)))
        play.log.begin(self.rule, actor, " dashes", post=actor.post)


class Aid(Deed, frozen=True, kw_only=True):
    within: ClassVar[int] = SQUARE_FEET
    friendly = True

    target: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        near = neighbours(state, actor, cls.within)
        near.sort(key=lambda c: (c.side != actor.side, not c.character))
        return {"target": {c.id: shown_name(state, c) for c in near}}

    def check(self, state: Battle) -> None:
        actor, target = state.creature(self.actor), state.creature(self.target)
        require(target.id != actor.id and not target.dead, "Choose another, who is alive.")
        require(between(state, actor, target) <= self.within, f"{target.name} is out of reach.")


class Help(Aid, frozen=True, kw_only=True, tag="help"):
    """Give an ally advantage on their next check, or on an attack at an enemy beside you."""

    label = "Help"
    within = 30

    def resolve(self, play: Play) -> None:
        actor, target = play.creature(self.actor), play.creature(self.target)
        edges = [Modifier("advantage", "check")]
        if any(c.side != actor.side for c in neighbours(play.state, actor, SQUARE_FEET)):
            edges.append(Modifier("advantage", "attack"))
        charm = effects.for_a_round("Helped", *edges, once=True)
        play.add_effect(target, Effect(charm, self.rule, play.state.turn_of(actor)))
        play.log.begin(self.rule, actor, " helps ", target, post=actor.post)


class Stabilise(Aid, frozen=True, kw_only=True, tag="stabilise"):
    """Stop someone beside you from dying, with a Medicine check."""

    label = "Stabilise"

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        near = sorted(neighbours(state, actor, cls.within), key=lambda creature: creature.hp)
        return {"target": {c.id: shown_name(state, c) for c in near}}

    def d20(self, state: Battle) -> D20:
        return rolls.check(state.creature(self.actor), ("wis",), ("medicine",))

    def check(self, state: Battle) -> None:
        super().check(state)
        require(dying.fate(state.creature(self.target)) == "Dying", "They aren’t dying.")

    def preview(self, state: Battle) -> Preview:
        d20 = self.d20(state)
        return Preview(d20, odds.to_meet(d20, STABILISE_DC), note=f"DC {STABILISE_DC}")

    def resolve(self, play: Play) -> None:
        actor, target = play.creature(self.actor), play.creature(self.target)
        play.log.begin(self.rule, actor, " tends ", target, post=actor.post)
        stable = rolls.meets(play, self.d20(play.state), STABILISE_DC)
        play.log.verdict("Stable" if stable else "Still dying", stable)
        if stable:
            play.put(dying.stabilised(target))


class AddBonus(Deed, frozen=True, kw_only=True, tag="add-bonus"):
    """Add a bonus, such as Bardic Inspiration, to your next attack roll, check or save."""

    label = "Add a bonus"
    takes = "nothing"
    early = any_turn = True

    amount: Roll
    name: Name = "Bonus"

    def check(self, state: Battle) -> None:
        require(self.amount.count or self.amount.bonus, "Give some dice or a number.")

    def check_limits(self, state: Battle) -> None:
        require(self.amount.count <= 10 and self.amount.sides <= 20, "A bonus is 10d20 at most.")
        limits.check_room(state.creature(self.actor))

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        rolled: tuple[Trigger, ...] = ("attack", "check", "save", "ship action")
        charm = Charm(
            self.name, tuple(Modifier("bonus", on, self.amount) for on in rolled), once=True
        )
        play.add_effect(actor, Effect(charm, self.rule))
        words = f" adds {self.name} ({self.amount}) to their next roll"
        play.log.begin(self.rule, actor, words, about=frozenset({actor.side}), post=actor.post)


class DropConcentration(Deed, frozen=True, kw_only=True, tag="drop-concentration"):
    """End the spell that you are concentrating on."""

    label = "End concentration"
    takes = "nothing"
    early = any_turn = True

    def check(self, state: Battle) -> None:
        require(concentration.spell_of(state, state.creature(self.actor)), "No spell needs it.")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.log.begin(self.rule, actor, " stops concentrating", post=actor.post)
        concentration.drop_spell(play, actor)


class EndTurn(Deed, frozen=True, kw_only=True, tag="end-turn"):
    """The ship's turn ends once every player aboard has ended theirs."""

    label = "End turn"
    rule = "initiative"
    takes = "nothing"

    def resolve(self, play: Play) -> None:
        ship = concentration.helm_of(play.state, play.creature(self.actor))
        if ship and helm.awaits_helm(play.state, ship):
            manoeuvres.hold_course(play, ship)  # or the guns would wait for ever
        actor = play.creature(self.actor)
        play.put(replace(actor, spent=replace(actor.spent, ended=True)))
        done = all(c.spent.ended for c in turns.company(play.state, actor.id))
        if play.state.turn == actor.id and done:
            turns.end_turn(play)
