"""The Gunner's ship actions. Each takes the place of one attack."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace

from combat.rules import economy, effects, targets
from combat.rules.actions.base import Choices, Id, Ids, Preview, ShipAction
from combat.rules.contacts import contacts, target_choices
from combat.rules.errors import Refusal, require
from combat.rules.fighting import attacks
from combat.rules.fighting.attacks import Attack
from combat.rules.fighting.blows import Blow
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.sheets import Rider
from combat.rules.ships import gunnery, posts
from combat.rules.ships.design import Station
from combat.rules.ships.stability import stations, status
from combat.rules.state import Battle, Creature, Ship
from combat.rules.targets import Target
from combat.rules.terms import CREW_BONUS, MOST_DICE, Damage, Roll


class WorkWeapon(ShipAction, frozen=True, kw_only=True):
    post = "gunner"
    takes = "attack"

    weapon: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        ship = state.ship(actor.place.ship)
        guns = sorted(
            stations(ship, "weapon"),
            key=lambda gun: (
                not ship.parts[gun.id].hp,
                bool(gunnery.actions_to_ready(ship, gun)),
                not gunnery.empowerment(ship, gun),
                not posts.is_beside(ship, gun, actor),
                status(ship, gun),
                -gunnery.weapon_of(gun).damage.roll.average,
            ),
        )
        return {"weapon": {gun.id: gun.name for gun in guns}}

    def station(self, state: Battle) -> Station:
        return self.ship(state).station(self.weapon)

    def is_beside(self, state: Battle) -> bool:
        return posts.is_beside(self.ship(state), self.station(state), state.creature(self.actor))

    def check(self, state: Battle) -> None:
        station = self.station(state)
        gunnery.weapon_of(station)
        require(self.ship(state).parts[station.id].hp, f"The {station.name} is wrecked.")


class LoadAim(WorkWeapon, frozen=True, kw_only=True, tag="load-aim"):
    """Load the weapon beside you or, once it is loaded, aim it."""

    label = "Load / Aim"
    rule = "load-and-aim"

    def check(self, state: Battle) -> None:
        super().check(state)
        left = gunnery.actions_to_ready(self.ship(state), self.station(state))
        require(left, "Already loaded and aimed.")
        require(self.is_beside(state), "Stand beside the weapon first.")

    def resolve(self, play: Play) -> None:
        ship, station = self.ship(play.state), self.station(play.state)
        loading = ship.parts[station.id].readied < gunnery.weapon_of(station).load
        play.put(gunnery.readied(ship, station, 1))
        words = f" {'loads' if loading else 'aims'} the {station.name}"
        play.log.begin(self.rule, play.creature(self.actor), words, post=self.post)


class Fire(WorkWeapon, frozen=True, kw_only=True, tag="fire"):
    """Fire a weapon that is ready: in person if beside it, else by commanding its crew."""

    label = "Fire"
    rule = "fire"
    ammunition: ClassVar[int] = 1

    target: Id
    commanded: bool = False  # have the crew fire it, even from beside it
    riders: Ids = ()

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        riders = {rider.name: rider.name for rider in actor.sheet.riders}
        # A ship's guns are for hulls and monsters, before the many things aboard.
        every = target_choices(state, actor)
        foes = {p.id: every[p.id] for p, _ in contacts(state, actor) if p.side != actor.side}
        return super().choices(state, actor) | {"target": foes | every, "riders": riders}

    def in_person(self, state: Battle) -> bool:
        return not self.commanded and self.is_beside(state)

    def shooter(self, state: Battle) -> Creature:
        """The Gunner, or the best of the weapon's crew who has an action left."""
        gunner = state.creature(self.actor)
        if self.in_person(state):
            return gunner
        idle = gunnery.idle_crew(state, self.ship(state), self.station(state), gunner.side)
        return idle[0] if idle else gunner

    def chosen_riders(self, state: Battle) -> list[Rider]:
        saved = state.creature(self.actor).sheet.riders if self.in_person(state) else ()
        return [rider for rider in saved if rider.name in self.riders]

    def d20(self, state: Battle) -> D20:
        gunner, shooter, station = (
            state.creature(self.actor),
            self.shooter(state),
            self.station(state),
        )
        d20 = D20("Attack", gunner, double=True)
        if shooter is not gunner:
            d20.add("Crew", 2 * posts.bonus_at(shooter, station))
        elif gunner.grade and posts.lacks_statistics(gunner):
            d20.add("Crew", 2 * CREW_BONUS[gunner.grade])
        else:
            d20.add("Dexterity (Ship weapons)", gunner.sheet.check_bonus("dex", "ship weapons"))
        for rider in self.chosen_riders(state):
            d20.add(rider.name, rider.to_hit)
        d20.gather(gunner, "ship action")
        if shows := status(self.ship(state), station):
            d20.edges[f"{station.name} is {shows.label}"] = -1
        return d20

    def attack(self, state: Battle) -> Attack:
        if self not in state.memo:
            state.memo[self] = self._attack(state)
        found: Attack = state.memo[self]
        return found

    def _attack(self, state: Battle) -> Attack:
        ship, station, target = (
            self.ship(state),
            self.station(state),
            targets.find(state, self.target),
        )
        source, shot = Target(ship, ship, station), gunnery.weapon_of(station).damage
        roll = replace(shot.roll, count=min(MOST_DICE, self.ammunition * shot.roll.count))
        damage = [Damage(roll, shot.type)]
        damage += [
            Damage(r.damage, r.type or shot.type)
            for r in self.chosen_riders(state)
            if r.damage != Roll()
        ]
        normal, _ = gunnery.ranges(ship, station, gunnery.is_locked(ship))
        attack = Attack(
            self.shooter(state), source, target, self.d20(state), damage,
            Blow({}, self.actor, ship_weapon=True), targets.distance(state, source, target),
            ranged=True, normal_range=normal,
        )  # fmt: skip
        attack.d20.uses += [(ship, lock) for lock, _ in effects.modifiers(ship, "triple range")]
        return attacks.weigh(state, attack)

    def check(self, state: Battle) -> None:
        super().check(state)
        ship, station, actor = self.ship(state), self.station(state), state.creature(self.actor)
        require(not gunnery.actions_to_ready(ship, station), "It isn’t loaded and aimed.")
        manned = self.in_person(state) or self.shooter(state) is not actor
        require(manned, "None of its crew has an action left. Stand beside it to fire in person.")
        for rider in self.chosen_riders(state):
            used = rider.once_a_turn and rider.name in actor.spent.riders
            require(not used, f"{rider.name} has been used this turn.")
        attack, least = self.attack(state), gunnery.weapon_of(station).min_range
        _, farthest = gunnery.ranges(ship, station, gunnery.is_locked(ship))
        require(not least or attack.feet > least, f"It can’t hit anything within {least} ft.")
        require(
            attack.feet <= farthest,
            f"At {attack.feet:,} ft, that is beyond its {farthest:,}-ft range.",
        )
        attacks.check(state, attack)

    def preview(self, state: Battle) -> Preview:
        attack = self.attack(state)
        note = " + ".join(map(str, attack.damage))
        return Preview(attack.d20, attack.chance, attack.ac_known, note, attack=attack)

    def resolve(self, play: Play) -> None:
        self.shoot(play)

    def shoot(self, play: Play) -> int:
        """Gives the die that was kept."""
        state, gunner = play.state, play.creature(self.actor)
        attack, station = self.attack(state), self.station(state)
        play.put(self.ship(state).with_part(station.id, readied=0))
        if attack.shooter.id != gunner.id:
            play.put(economy.spend(attack.shooter, "action"))
        hit, natural = attacks.make(play, attack, self.rule, station.name)
        if hit and (used := [rider.name for rider in self.chosen_riders(state)]):
            gunner = play.creature(gunner)
            play.put(
                replace(gunner, spent=replace(gunner.spent, riders=(*gunner.spent.riders, *used)))
            )
        return natural


def guns_that_will_fire(state: Battle, ship: Ship) -> Iterator[str]:
    """The weapons that a Gunner could yet fire at the nearest enemy this turn, likeliest first."""
    freed = gunnery.free_to_fire(state, ship)
    for gunner in posts.officers(state, ship, "gunner"):
        foes = [piece for piece, _ in contacts(state, gunner) if piece.side != gunner.side]
        for weapon in WorkWeapon.choices(state, gunner)["weapon"] if foes else ():
            with suppress(Refusal):
                Fire(actor=gunner.id, weapon=weapon, target=foes[0].id).verify(freed)
                yield weapon
