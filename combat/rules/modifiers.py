"""The closed list of ways in which an effect can change the game."""

from typing import Literal

from combat.rules.terms import Ability, Amount, Condition, DamageType, Name, Record, Roll, Size

Trigger = Literal[
    "attack",  # the bearer's attack rolls; for a ship, those made from it
    "attacked",  # attack rolls against the bearer
    "check",
    "save",
    "contest",
    "ship action",
    "manoeuvre",
]
Change = Literal[
    # These three apply to the rolls that `Modifier.on` names.
    "advantage",
    "disadvantage",
    "bonus",
    "ac",
    "speed",
    "double speed",
    "resistance",  # with `on="attacked"`, to attacks alone
    "vulnerability",  # with `on="attack"`, it is the bearer's targets that are vulnerable
    "extra damage",
    "temporary hp",  # at the start of each of the bearer's turns
    "no cover",  # attacks on the bearer ignore half and three-quarters cover
    "weak spot",  # attacks on the bearer hit and crit on a 19
    "triple range",
    "patched",
    "disengaged",
    "ends on attack",
    "ruled advantage",  # the GM's word: `amount` is the net, from −2 to 2
    "ruled cover",  # the GM's word: `amount` is the level, from 0 to 3
]
# Whose turns count an effect's rounds, and at which end of the last one it stops.
Ending = Literal["user start", "user end", "target start", "target end"]
ENDINGS: dict[Ending, str] = {
    "user start": "As its user’s turn starts",
    "user end": "As its user’s turn ends",
    "target start": "As its target’s turn starts",
    "target end": "As its target’s turn ends",
}


class Modifier(Record, frozen=True):
    change: Change
    on: Trigger | None = None
    amount: Roll = Roll()
    ability: Ability | None = None  # None is every ability
    damage: DamageType | None = None  # None is every type

    @property
    def is_harmful(self) -> bool:
        """To whoever bears it."""
        match self.change:
            case "advantage" | "disadvantage":
                return (self.change == "advantage") == (self.on == "attacked")
            case "bonus" | "ac" | "speed":
                average = self.amount.average
                return average > 0 if self.on == "attacked" else average < 0
            case "vulnerability":
                return self.on != "attack"
        return self.change in ("no cover", "weak spot")


class Charm(Record, frozen=True):
    """An effect that is not on anyone yet: what a spell or a feature leaves behind."""

    name: Name
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[Condition, ...] = ()
    rounds: int = 0  # 0 lasts until something ends it
    once: bool = False  # used up by the first roll that it changes
    concentration: bool = False
    ends: Ending = "user start"
    escape_dc: Amount = 0  # of the check that ends it; with none, a grapple is a contest
    largest: Size | None = None  # it does nothing to a bigger creature

    @property
    def follows_target(self) -> bool:
        return self.ends in ("target start", "target end")

    @property
    def lasts_through_turn(self) -> bool:
        return self.ends in ("user end", "target end")

    @property
    def is_harmful(self) -> bool:
        return bool({*self.conditions} - {"invisible"}) or any(m.is_harmful for m in self.modifiers)
