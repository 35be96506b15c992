"""How the GM lays on damage, saves, effects and rulings, with nobody acting."""

from typing import Annotated

from msgspec import Meta

from combat.rules import conditions, effects, limits, targets
from combat.rules.actions.base import Action, Id
from combat.rules.actions.gm_pieces import Some
from combat.rules.errors import require
from combat.rules.fighting import attacks, damage, powers
from combat.rules.fighting.blows import Blow, roll_damage
from combat.rules.geometry.cover import Cover
from combat.rules.log import GM_ONLY
from combat.rules.modifiers import Charm, Modifier, Trigger
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.sheets import Power
from combat.rules.state import Battle, Creature, Effect, Piece, Ship
from combat.rules.targets import Target
from combat.rules.terms import ABILITY_NAMES, Roll

RULED_ROLLS: tuple[Trigger, ...] = ("attack", "check", "save", "ship action")


class Inflict(Action, frozen=True, kw_only=True, tag="inflict"):
    """Deal damage or healing to any targets: outright, with a save, or with an attack roll."""

    label = "Damage, heal or save"
    rule = "damage-order"

    targets: Some
    power: Power
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0  # on an attack roll

    @property
    def heading(self) -> str:
        """For a power with no name."""
        power = self.power
        if power.to_hit is not None:
            return "An attack"
        if power.save:
            return f"The GM calls for {ABILITY_NAMES[power.save.ability]} saves"
        if power.healing or power.temporary_hp:
            return "The GM grants " + ("healing" if power.healing else "temporary HP")
        return "The GM deals damage"

    def check_limits(self, state: Battle) -> None:
        limits.check_power(self.power)

    def check(self, state: Battle) -> None:
        if self.power.healing or self.power.temporary_hp:
            living = all(targets.find(state, key).creature for key in self.targets)
            require(living, "Only creatures are healed. Type over a ship’s numbers to mend her.")

    def resolve(self, play: Play) -> None:
        keys, name = dict.fromkeys(self.targets), self.power.name.strip() or self.heading
        if self.power.to_hit is not None:
            for key in keys:
                self.attack(play, name, targets.find(play.state, key))
            return
        struck = [targets.find(play.state, key) for key in keys]
        play.log.begin(self.rule, name, about=struck)
        powers.affect(play, None, self.power, [(target, Cover.NONE) for target in struck])

    def attack(self, play: Play, name: str, target: Target) -> None:
        """It comes from nowhere, so no cover or range bears on it."""
        d20, power = D20("Attack", None), self.power
        d20.add(name, power.to_hit or 0)
        creature = target.creature and conditions.as_attacked_by(target.creature, None)
        d20.gather(creature or target.piece, "attacked")
        if self.advantage:
            d20.edges["The GM"] = self.advantage
        play.log.begin("fifth-edition", f"{name} at ", target)
        hit, natural = attacks.roll_to_hit(play, d20, target)
        crit = natural == 20
        play.log.verdict("Critical hit" if crit else "Hit" if hit else "Miss", hit)
        if hit and power.damage:
            amounts = roll_damage(play, power.damage, None, crit)
            blow = Blow(amounts, strikes_hull=True, magical=power.magical, crit=crit)
            damage.deal(play, targets.find(play.state, target.id), blow)


class AddEffect(Action, frozen=True, kw_only=True, tag="add-effect"):
    """Put any effect or condition on creatures or ships."""

    label = "Add an effect"
    rule = "durations"

    targets: Some
    effect: Charm

    def bearers(self, state: Battle) -> list[Piece]:
        pieces = (targets.find(state, key).piece for key in self.targets)
        return list({piece.id: piece for piece in pieces}.values())

    def check_limits(self, state: Battle) -> None:
        limits.check_charm(self.effect)
        for piece in self.bearers(state):
            limits.check_room(piece)

    def resolve(self, play: Play) -> None:
        require(self.effect.name.strip(), "Name the effect.")
        pieces = self.bearers(play.state)
        play.log.begin(self.rule, "The GM adds an effect", about=pieces)
        for piece in pieces:
            if isinstance(piece, Ship):
                charm = effects.for_a_ship(self.effect)
                play.add_effect(piece, effects.laid(play.state, charm, self.rule, None, piece))
                play.log.row("Effect", piece, f": {charm.name}", about=piece)
            elif piece.dead:
                play.log.row("No effect", piece, " is dead", sides=GM_ONLY)
            else:
                powers.lay_charm(play, None, play.creature(piece), self.effect)


class EndEffect(Action, frozen=True, kw_only=True, tag="end-effect"):
    """End one effect on a creature or a ship."""

    label = "End an effect"
    rule = "durations"

    target: Id
    effect: Id

    def resolve(self, play: Play) -> None:
        piece = play.state.piece(self.target)
        found = [effect for effect in piece.effects if effect.id == self.effect]
        require(found, "That effect has ended.")
        play.end_effects(piece, found.__contains__)
        station = (
            piece.station(found[0].station)
            if found[0].station and not isinstance(piece, Creature)
            else None
        )
        bearer = targets.of(play.state, piece, station)
        play.log.begin(self.rule, f"The GM ends {found[0].charm.name} on ", piece, about=[bearer])


class Overrule(Action, frozen=True, kw_only=True, tag="overrule"):
    """Fix the advantage on a creature's next roll, or the cover against its next attack."""

    label = "Overrule one roll"
    rule = "double-advantage"

    target: Id
    advantage: Annotated[int, Meta(ge=-2, le=2)] | None = None
    cover: Annotated[int, Meta(ge=0, le=3)] | None = None

    def resolve(self, play: Play) -> None:
        require(self.advantage is not None or self.cover is not None, "Choose what to overrule.")
        creature = play.creature(self.target)
        play.log.begin(self.rule, "The GM rules on ", creature, "’s next roll")
        if self.advantage is not None:
            net = Roll(bonus=self.advantage)
            edges = tuple(Modifier("ruled advantage", on, net) for on in RULED_ROLLS)
            self.replace(play, Effect(Charm("Ruled advantage", edges, once=True), self.rule))
        if self.cover is not None:
            level = (Modifier("ruled cover", amount=Roll(bonus=self.cover)),)
            self.replace(play, Effect(Charm("Ruled cover", level, once=True), "deck-cover"))

    def replace(self, play: Play, ruling: Effect) -> None:
        """The GM's latest word stands."""
        creature = play.creature(self.target)
        play.end_effects(creature, lambda effect: effect.charm.name == ruling.charm.name)
        play.add_effect(creature, ruling)
