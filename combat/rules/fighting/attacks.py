"""An attack roll, by a creature or a ship weapon: all that bears on it, and then the roll."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from combat.rules import conditions, effects, odds, rolls
from combat.rules.errors import require
from combat.rules.fighting import damage, reactions
from combat.rules.fighting.blows import Blow, roll_damage
from combat.rules.fighting.shelter import Shelter, shelter
from combat.rules.geometry.cover import Cover
from combat.rules.modifiers import Change, Trigger
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm
from combat.rules.sight import fact
from combat.rules.state import Battle, Creature, Effect, Piece
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET, Damage


@dataclass
class Attack:
    """Fill in who, at what and with what; `weigh` adds the rest."""

    shooter: Creature
    source: Target  # the shooter, or the ship weapon
    target: Target
    d20: D20
    damage: list[Damage]
    blow: Blow
    feet: int
    ranged: bool
    normal_range: int = 0
    shelter: Shelter = field(default=Shelter(Cover.NONE))
    crit: int = 20  # the lowest die that is a critical hit
    ac_known: bool = True
    on_hit: list[tuple[Piece, Effect]] = field(default_factory=list)  # what a hit uses up

    @property
    def attackers(self) -> list[Creature]:
        """Whoever shoots, and the Gunner who commands them."""
        return [self.shooter, self.d20.roller or self.shooter]

    @property
    def ac(self) -> int:
        return self.target.ac + self.shelter.cover.bonus

    @property
    def chance(self) -> float:
        blocked = self.shelter.cover is Cover.TOTAL
        return 0 if blocked else odds.to_hit(self.d20, self.ac, self.crit)

    @property
    def is_long(self) -> bool:
        return self.ranged and self.feet > self.normal_range


def weigh(state: Battle, attack: Attack) -> Attack:
    d20, shooter, source, target = attack.d20, attack.shooter, attack.source, attack.target
    crossing = not source.shares_ship(target)
    d20.gather(shooter, "attack")
    ours: list[Piece] = [shooter]
    if source.ship and crossing:
        ours.append(source.ship)
        d20.gather(source.ship, "attack")
    theirs: list[Piece] = []
    if target.creature:
        theirs.append(conditions.as_attacked_by(target.creature, shooter))
    if target.ship:
        theirs.append(_as_it_shelters(target, crossing))
    for bearer in theirs:
        d20.gather(bearer, "attacked")
    _weigh_position(state, attack)
    _weigh_cover(state, attack, theirs)
    _weigh_extra_damage(attack, crossing)
    for bearer in ours:
        d20.uses += [(bearer, e) for e, _ in effects.modifiers(bearer, "ends on attack")]
    attack.blow = replace(
        attack.blow,
        strikes_hull=True,
        doubled=_any(ours, "vulnerability", "attack") or _any(theirs, "vulnerability", "attacked"),
        resisted=_any(theirs, "resistance", "attacked"),
    )
    attack.ac_known = not target.piece.veiled or fact(state, target.piece.id, "ac") is not None
    return attack


def check(state: Battle, attack: Attack) -> None:
    """Refuse an attack that no weapon could make."""
    shooter, target, home = attack.shooter, attack.target, attack.source.ship
    require(target.id != attack.source.id, "Choose another target.")
    require(not (target.creature and target.creature.dead), f"{target.name} is dead.")
    for attacker in attack.attackers:
        check_not_charmed(attacker, target)
    if home and shooter.company == home.id and not attack.source.shares_ship(target):
        require(not helm.awaits_helm(state, home), "The helm must manoeuvre or hold course first.")
    require(attack.shelter.cover is not Cover.TOTAL, f"Total cover. {attack.shelter.why}.")


def check_not_charmed(attacker: Creature, target: Target) -> None:
    charmers = conditions.sources(attacker, "charmed")
    require(target.piece.id not in charmers, f"{attacker.name} is charmed by {target.name}.")


def make(play: Play, attack: Attack, rule: str, name: str) -> tuple[bool, int]:
    """Roll an attack and deal its damage. Gives whether it hit, and the die that was kept."""
    shooter, _ = (reveal(play, attacker) for attacker in attack.attackers)
    source = attack.source._replace(piece=shooter) if attack.source.creature else attack.source
    target, log = attack.target, play.log
    if shooter.name.startswith(f"{name} crew"):  # which names the weapon already
        name = "shot"
    log.begin(
        rule, shooter, f"’s {name} at ", target, about=[source, target],
        post=shooter.post or (None if source.creature else "gunner"),
        shot=(log.if_seen(source, source.id), log.if_seen(target, target.id)),
    )  # fmt: skip
    hit, natural = roll_to_hit(play, attack.d20, target, attack.shelter.cover, attack.crit)
    crit = natural >= attack.crit
    if hit and target.creature and attack.feet <= SQUARE_FEET:
        crit = crit or bool(conditions.conditions(target.creature) & conditions.HELPLESS)
    log.verdict("Critical hit" if crit else "Hit" if hit else "Miss", hit)
    if hit:
        for bearer, effect in attack.on_hit:
            rolls.use_up(play, bearer, effect)
    if hit and attack.damage:
        amounts = roll_damage(play, attack.damage, attack.d20.roller, crit)
        damage.deal(play, target, replace(attack.blow, amounts=amounts, crit=crit))
    return hit, natural


def roll_to_hit(
    play: Play, d20: D20, target: Target, cover: Cover = Cover.NONE, crit: int = 20
) -> tuple[bool, int]:
    """Whether it hits, once *shield* has been offered, and the die that was kept."""
    ac = target.ac + cover.bonus
    against = play.log.number(target, "ac", f"vs AC {ac}")
    natural, total = rolls.roll(play, d20, against, f" · {cover.label}" if cover else "")
    if natural >= crit:
        return True, natural
    return natural > 1 and total >= ac and not reactions.shield(play, target, total - ac), natural


def reveal(play: Play, attacker: Creature) -> Creature:
    """Attacking or harming anyone gives away a hidden creature, and a hidden ship under it.

    Name the creature that this returns in the log, which judges by the record that it is given.
    """
    pieces = (play.creature(attacker), play.state.ships.get(attacker.place.ship))
    if hidden := [replace(piece, hidden=False) for piece in pieces if piece and piece.hidden]:
        play.put(*hidden)
        play.log.look(play.state)
    return play.creature(attacker)


def _as_it_shelters(target: Target, crossing: bool) -> Piece:
    """The target's ship, with only the effects that reach this target from this attacker."""
    assert target.ship
    spells = (effects.SHIP_SPELL, "helm-link")
    return effects.without(
        target.ship,
        lambda e: bool(target.creature) if e.rule in spells else e.rule != "scan" and not crossing,
    )


def _weigh_extra_damage(attack: Attack, crossing: bool) -> None:
    """What is on a ship adds to attacks from it; what is on a weapon, to all of its shots."""
    source = attack.source
    bearers: list[Piece] = [attack.shooter, source.ship] if source.ship else [attack.shooter]
    extras: list[effects.Source] = []
    for bearer in bearers if attack.damage else ():
        whole = crossing or bearer is attack.shooter
        for effect, modifier in effects.modifiers(bearer, "extra damage"):
            if effect.station == source.part or (whole and not effect.station):
                extras.append((effect, modifier))
                attack.on_hit += [(bearer, effect)] * effect.charm.once
    for _, modifier in effects.strongest(extras):
        attack.damage.append(Damage(modifier.amount, modifier.damage or attack.damage[0].type))


def _weigh_position(state: Battle, attack: Attack) -> None:
    edges, creature = attack.d20.edges, attack.target.creature
    if attack.is_long:
        edges["Long range"] = -1
    if attack.ranged and reactions.is_threatened(state, attack.shooter):
        edges["An enemy is within 5 ft"] = -1
    if creature and "prone" in conditions.conditions(creature):
        edges[f"{creature.name}: Prone"] = 1 if attack.feet <= SQUARE_FEET else -1


def _weigh_cover(state: Battle, attack: Attack, theirs: list[Piece]) -> None:
    found = shelter(state, attack.source, attack.target, attack.ranged)
    side = attack.shooter.side
    for bearer in theirs:
        if Cover.NONE < found.cover < Cover.TOTAL and effects.find(bearer, "no cover", "", side):
            found = Shelter(
                Cover.NONE, f"The scan ignores {found.cover.label}", "scan", found.lines
            )
        if weak_spot := effects.find(bearer, "weak spot", against=side):
            attack.crit = 19
            attack.d20.uses.append((bearer, weak_spot))
    for bearer in attack.attackers:
        for effect, modifier in effects.modifiers(bearer, "ruled cover"):
            level = Cover(max(0, min(Cover.TOTAL, modifier.amount.bonus)))
            found = Shelter(level, "The GM’s ruling", lines=found.lines)
            attack.d20.uses.append((bearer, effect))
    attack.shelter = found


def _any(bearers: list[Piece], change: Change, on: Trigger) -> bool:
    return any(m.on == on for bearer in bearers for _, m in effects.modifiers(bearer, change))
