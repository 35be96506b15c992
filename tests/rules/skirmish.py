"""Two ships of one design, bow to bow, and short ways to arrange a scene on them.

Every officer has 14 in each ability, 40 HP and AC 14, and rolls at +5 for their own post.
"""

import copy
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import engine, targets
from combat.rules.building.diagram import Plan, draw
from combat.rules.moving import muster
from combat.rules.sheets import Power, Save, Sheet
from combat.rules.ships import helm, posts, stability
from combat.rules.ships.design import Hull
from combat.rules.state import Battle, Options, Place, Side
from combat.rules.terms import Damage, Roll
from tests.rules.game import GM, Game, command

MAIN = """
    . . F . S . W . . . . . . . . .
    . . . . . . . . . . . . B B . .
    N N . . . . . . . . . . B B . .
    N N . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . .
    . . . . . . G . . . . . . . . .
"""
BELOW = """
    . . . . S . . . . . . . . . . .
    . . . . . . . . . . . . . . . .
    . . J J . . . . C C . . K K . .
    . . J J . . . . C C . . K K . .
    . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . .
"""
_DRAWN = draw(
    "Cutter", Hull(ac=15, hp=400, speed=40, tonnage=40, mounts=3),
    Plan("Main", MAIN), Plan("Below", BELOW, above=False),
)  # fmt: skip
CUTTER = replace(
    _DRAWN, stations=tuple(replace(s, id=s.weapon.art) if s.weapon else s for s in _DRAWN.stations)
)


def hurts(count, sides, kind, bonus=0):
    return (Damage(Roll(count, sides, bonus), kind),)


SWORD = Power("Sword", to_hit=5, reach=5, damage=hurts(1, 8, "slashing"))
BOW = Power("Bow", to_hit=5, range=300, long_range=600, damage=hurts(1, 8, "piercing"))
PERSON = Sheet("Someone", ac=14, hp=40, scores=(14,) * 6, proficiency=3, powers=(SWORD, BOW))
CASTER = replace(
    PERSON, skills=("space vehicles",), spellcasting="int", slots=(4, 3, 2),
    spells=("misty step", "longstrider", "shield of faith", "haste", "invisibility",
            "protection from energy", "heroism"),
)  # fmt: skip
OFFICERS = {
    "captain": ("captain", (0, 5, 0), replace(PERSON, skills=("intimidation", "insight"))),
    "pilot": ("spelljammer", (1, 1, 2), CASTER),
    "navigator": ("navigator", (0, 5, 5), replace(PERSON, skills=("navigator's tools",))),
    "mechanic": ("mechanic", (1, 7, 2), CASTER),
    "gunner": ("gunner", (0, 11, 1), replace(PERSON, skills=("ship weapons",), attacks=2)),
}
SHIP_OF = {"us": "ours", "them": "theirs"}


class Rolled(NamedTuple):
    edge: int  # from −2, double disadvantage, to 2
    bonus: int


def place(*where):
    """(x, y) in open space, or (ship, deck, x, y)."""
    return Place(*where) if len(where) == 4 else Place("", 0, *where)


def skirmish(gap=100, *, started=True, table=None, hull=None, **options):
    """It is the first turn of "ours". The officers of "theirs" are "their-captain" and so on."""
    design = replace(CUTTER, hull=replace(CUTTER.hull, **hull or {}))
    sides = {side: Side(side, side) for side in ("us", "them", "wild")}
    game = Skirmish(Battle(sides, options=Options(**options)))
    for side, prefix, x, heading in (("us", "", 0, 0), ("them", "their-", 80 + gap, 4)):
        ship = muster.launch(design, SHIP_OF[side], SHIP_OF[side].capitalize(), side)
        game.state = game.state.having(replace(ship, x=x, heading=heading))
        for key, (post, spot, sheet) in OFFICERS.items():
            game.add(prefix + key, side, (ship.id, *spot), sheet, post=post, character=True)
    if started:
        game.do("roll-initiative", dice="d20: 18; d20: 8")
    game.table = table or game.table
    return game


class Skirmish(Game):
    def add(self, key, side, where, sheet=PERSON, **fields):
        creature = muster.enlist(key, replace(sheet, name=key), side, SHIP_OF.get(side, ""))
        self.state = self.state.having(replace(creature, place=place(*where), **fields))
        if side == "wild" and self.state.round:
            self.do("set-initiative", target=key, initiative=1)
        return self

    def hire(self, station_id, *grades, ship="ours", trained=None):
        """Crew beside a station, called "wheel1" and so on."""
        ship = self[ship]
        station = ship.station(station_id)
        for grade in grades:
            key = f"{station_id}{len(posts.assigned(self.state, ship, station)) + 1}"
            hand = muster.hand(key, key, ship, grade, trained or station.kind, station_id)
            spot = muster.free_spot(self.state, ship, hand, station)
            self.state = self.state.having(replace(hand, place=Place(ship.id, *spot)))
        return self

    def edit(self, key, **fields):
        self.state = self.state.having(replace(self[key], **fields))
        return self

    def sheet(self, key, **fields):
        return self.edit(key, sheet=replace(self[key].sheet, **fields))

    def set(self, target, number, value, dice=""):
        return self.do("set-number", dice=dice, target=target, number=number, value=value)

    def put(self, key, *where):
        return self.do("put", targets=[key], to=place(*where))

    def walk(self, key, *where, dice="", answers=()):
        return self.do("walk", key, dice, answers, to=place(*where))

    def afflict(self, key, *conditions, modifiers=(), name="Afflicted", **more):
        effect = {"name": name, "conditions": conditions, "modifiers": modifiers, **more}
        return self.do("add-effect", targets=[key], effect=effect)

    def inflict(self, target, amount, kind="force", dice="", **more):
        power = Power("Harm", damage=hurts(0, 6, kind, amount), **more)
        return self.do("inflict", dice=dice, targets=[target], power=power)

    def steady(self):
        """Hold course, if the guns are waiting for the helm."""
        ship = self.state.ships.get(self.state.turn)
        if ship and helm.awaits_helm(self.state, ship):
            self.play("hold-course", helm.pilot(self.state, ship).id, face=20)
        return self

    def armed(self, weapon="ballista"):
        return self.steady().set(f"{self.state.turn}.{weapon}", "readied", 9)

    def turn_to(self, key, dice=""):
        """Play on to the next turn of a ship or a monster. The dice are for its start."""
        ids = [turn.id for turn in self.state.order]
        while ids[(ids.index(self.state.turn) + 1) % len(ids)] != key:
            self.steady().do("next-turn")
        return self.steady().do("next-turn", dice=dice)

    def shoot(self, target, dice, weapon="ballista", answers=(), **more):
        gunner = "gunner" if self.state.turn == "ours" else "their-gunner"
        self.armed(weapon)
        return self.do("fire", gunner, dice, answers, weapon=weapon, target=target, **more)

    def play(self, op, actor=None, face=1, **inputs):
        """Play an action in which every die shows one face, or its highest."""
        action = command(op, actor, **inputs)
        outcome = engine.run(
            self.state, str(next(self._ids)), action, GM, self.table, lambda n: min(n, face)
        )
        self.state, self.log = outcome.state, outcome.log or (outcome.pending or outcome).log
        return self

    def rolls(self, op, actor=None, row=0, **inputs):
        """How an action rolls a d20, from the log of playing it on a copy of the battle."""
        log = copy.copy(self).play(op, actor, **inputs).log
        found = [r for entry in log for r in entry.rows if r.dice and r.dice[0].sides == 20][row]
        extra = sum(die.sides == 20 for die in found.dice) - 1
        return Rolled(extra if found.note.startswith("best") else -extra, found.bonus)

    def shot(self, target="theirs", op="fire", weapon="ballista", **more):
        gunner = "gunner" if self.state.turn == "ours" else "their-gunner"
        armed = copy.copy(self).armed(weapon)
        return armed.rolls(op, gunner, weapon=weapon, target=target, **more)

    def attack(self, actor, power, target):
        return copy.copy(self).steady().rolls("use", actor, power=power, targets=[target])

    def save(self, target, ability):
        power = Power("Test", save=Save(ability, 10), damage=hurts(0, 6, "force"))
        return self.rolls("inflict", targets=[target], power=power)

    def ac_met(self, actor, power, target):
        """The least total that hits."""
        for face in range(2, 20):
            tried = copy.copy(self).steady().play("use", actor, face, power=power, targets=[target])
            if tried.log[0].success:
                return tried.totals("Attack")[0]
        return None

    def shows(self, target):
        found = targets.find(self.state, target)
        if found.station:
            return stability.status(found.ship, found.station).label
        return stability.hull_status(found.ship).label

    def speed(self, ship="ours"):
        return helm.speed(self.state, self[ship])
