"""The Navigator's ship actions."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from combat.rules import targets
from combat.rules.actions.base import Preview
from combat.rules.actions.contests import Challenge
from combat.rules.contacts import parts_of
from combat.rules.effects import for_a_round
from combat.rules.modifiers import Charm, Modifier
from combat.rules.play import Play
from combat.rules.ships import gunnery, helm
from combat.rules.ships.officer_rolls import NAVIGATION, Contest, Way
from combat.rules.ships.stability import Status, status_of, unwrecked
from combat.rules.sight import sight
from combat.rules.state import Battle, Effect, Fact, Piece
from combat.rules.targets import Target
from combat.rules.view import number

SCAN_FEET, FAILING_SCAN_FEET = 2_000, 200
SCANS = {
    "dimensions": "Dimensions: its AC, and attacks ignore half and ¾ cover for a round",
    "movement": "Movement: its speed, and advantage on the helm’s next contest with it",
    "durability": "Durability: its HP, and the next attack on it crits on a 19",
}
LEARNED: dict[str, tuple[Literal["ac", "speed", "hp"], str]] = {
    "dimensions": ("ac", "AC {}"),
    "movement": ("speed", "speed {} ft"),
    "durability": ("hp", "{} HP"),
}
LOCK = for_a_round("Target Lock", Modifier("triple range"))


class Scan(Challenge, frozen=True, kw_only=True, tag="scan"):
    """Win a contest, then choose to learn the target's AC, speed or HP, and exploit it."""

    label = "Scan"
    rule: ClassVar[Contest] = "scan"
    post = "navigator"
    charges = 1
    way: ClassVar[Way] = NAVIGATION
    verb = "scans"

    learn: Literal["", "dimensions", "movement", "durability"] = ""  # else it is asked, on a win

    def reach(self, state: Battle) -> int:
        failing = status_of(self.ship(state), "spellglass") >= Status.MALFUNCTIONING
        return FAILING_SCAN_FEET if failing else SCAN_FEET

    def resolve(self, play: Play) -> None:
        self.announce(play)
        if not self.wins(play):
            return
        actor, target = play.creature(self.actor), self.opponent(play.state)
        scan = self.learn or play.choose(
            actor, self.rule, SCANS, "What does the scan of ", target, " show?"
        )
        self.exploit(play, scan, target)
        what, words = LEARNED[scan]
        learned = _readings(play.state, actor.side, target, what)
        side, fresh = play.state.sides[actor.side], {(f.about, f.what) for f in learned}
        facts = (*(f for f in side.facts if (f.about, f.what) not in fresh), *learned)
        play.state = replace(
            play.state, sides=play.state.sides | {side.id: replace(side, facts=facts)}
        )
        play.log.row(scan.capitalize(), words.format(learned[0].value), sides=frozenset({side.id}))

    def exploit(self, play: Play, scan: str, target: Piece) -> None:
        actor, ship = play.creature(self.actor), self.ship(play.state)
        if scan == "dimensions":
            charm = for_a_round("Scanned dimensions", Modifier("no cover"))
            play.add_effect(target, Effect(charm, self.rule, ship.id, against=actor.side))
        elif scan == "durability":
            charm = Charm("Scanned durability", (Modifier("weak spot"),), once=True)
            play.add_effect(target, Effect(charm, self.rule, against=actor.side))
        else:
            rounds = 1 if helm.pilot(play.state, ship) and helm.STUNTED not in ship.done else 2
            edge = Modifier("advantage", "manoeuvre")
            charm = Charm("Scanned movement", (edge,), rounds=rounds, once=True)
            play.add_effect(ship, Effect(charm, self.rule, ship.id, against=target.id))


class TargetLock(Challenge, frozen=True, kw_only=True, tag="target-lock"):
    """Win a contest, and the ship's next shot has triple range."""

    label = "Target Lock"
    rule: ClassVar[Contest] = "target-lock"
    post = "navigator"
    way: ClassVar[Way] = NAVIGATION
    verb = "locks on to"

    def gains(self, state: Battle) -> list[str]:
        """The guns that a lock would bring into range, or into normal range."""
        ship, target, found = self.ship(state), targets.of(state, self.opponent(state)), []
        for gun in unwrecked(ship, "weapon"):
            feet = targets.distance(state, Target(ship, ship, gun), target)
            (normal, far), (locked_normal, locked_far) = (
                gunnery.ranges(ship, gun, locked) for locked in (False, True)
            )
            if normal < feet <= locked_normal:
                found.append(f"{gun.name} into normal range")
            elif far < feet <= locked_far:
                found.append(f"{gun.name} into long range")
        return found

    def preview(self, state: Battle) -> Preview:
        gains = self.gains(state)
        note = f"Brings {', '.join(gains)}" if gains else "No gun gains from it at this range"
        return super().preview(state)._replace(note=note)

    def resolve(self, play: Play) -> None:
        self.announce(play)
        if self.wins(play):
            ship = self.ship(play.state)
            play.end_effects(ship, lambda effect: effect.rule == self.rule)
            play.add_effect(ship, Effect(LOCK, self.rule, ship.id))


def _readings(
    state: Battle, side: str, piece: Piece, what: Literal["ac", "speed", "hp"]
) -> list[Fact]:
    """One number of a creature, or of a ship and all aboard. HP is read only off what is seen."""
    senses = sight(state, side)
    parts = [t for t in parts_of(state, piece) if what == "hp" or not t.station]
    parts = [t for t in parts if senses.sees_target(t) or (what != "hp" and not t.piece.hidden)]
    blanks = (Fact(part.id, what, 0, state.round) for part in parts or parts_of(state, piece)[:1])
    return [replace(fact, value=number(state, fact)) for fact in blanks]
