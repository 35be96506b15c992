"""The Spelljammer's two manoeuvres that are contests."""

from collections.abc import Iterator

from combat.rules import conditions, rolls, targets
from combat.rules.actions.base import Choices, Id, Preview
from combat.rules.actions.contests import contest_preview
from combat.rules.actions.manoeuvres import HelmAction
from combat.rules.contacts import contact_choices, contacts
from combat.rules.effects import for_a_round
from combat.rules.errors import require
from combat.rules.fighting import attacks
from combat.rules.geometry import space
from combat.rules.modifiers import Charm, Modifier
from combat.rules.moving import sailing
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm
from combat.rules.ships.manoeuvres import EASY_TO_HIT, HARD_TO_HIT
from combat.rules.ships.officer_rolls import PILOTING, Way, for_the_ship, resistance, ship_action
from combat.rules.sight import sight
from combat.rules.state import Battle, Creature, Effect, Piece, Ship

DOGFIGHT_FEET = 50
ESCAPES = (105, 125, 150)  # the gaps on offer: more than 100 ft, and within 150
OUTFLOWN = Charm(
    "Outflown", (Modifier("disadvantage", "save"), Modifier("disadvantage", "contest")), once=True
)


class Stunt(HelmAction, frozen=True, kw_only=True):
    counts = helm.STUNTED

    def d20(self, state: Battle, way: Way, opponent: Piece) -> D20:
        ship, actor = self.ship(state), state.creature(self.actor)
        d20 = ship_action(state, ship, actor, self.post, way, "contest", "manoeuvre")
        for_the_ship(d20, ship, "check", "contest", "manoeuvre", ability="dex", against=opponent.id)
        return self.boosted(d20)


class BarrelRoll(Stunt, frozen=True, kw_only=True, tag="barrel-roll"):
    """Outfly the sharpest enemy in sight, and attacks against the ship have disadvantage."""

    label = "Barrel Roll"
    rule = "barrel-roll"

    def contestants(self, state: Battle) -> tuple[D20, D20, Piece]:
        actor = state.creature(self.actor)
        senses = sight(state, actor.side)
        hostile = [p for p, _ in contacts(state, actor) if p.side != actor.side and senses.sees(p)]
        require(hostile, "No enemy is in sight.")
        resisting = [(resistance(state, piece, "barrel-roll"), piece) for piece in hostile]
        best, opponent = max(resisting, key=lambda pair: (not pair[0].fails, pair[0].flat))
        return (
            self.d20(state, (("dex",), ("space vehicles", "acrobatics")), opponent),
            best,
            opponent,
        )

    def check(self, state: Battle) -> None:
        self.contestants(state)

    def preview(self, state: Battle) -> Preview:
        risk = "On a loss, attacks against the ship have advantage."
        return contest_preview(*self.contestants(state), risk)

    def resolve(self, play: Play) -> None:
        ship, (ours, theirs, opponent) = self.ship(play.state), self.contestants(play.state)
        play.log.begin(
            self.rule, ship, ": Barrel Roll against ", opponent, about=[ship], post=self.post
        )
        if result := rolls.contest(play, ours, theirs):
            won, lost = (
                for_a_round("Barrel Roll", HARD_TO_HIT),
                for_a_round("Botched roll", EASY_TO_HIT),
            )
            clock = play.state.turn_of(play.creature(self.actor))
            play.add_effect(ship, Effect(won if result > 0 else lost, self.rule, clock))


class Dogfight(Stunt, frozen=True, kw_only=True, tag="dogfight"):
    """Trade places with a target within 50 ft, and put it off its next save or contest."""

    label = "Dogfighting"
    rule = "dogfighting"

    target: Id

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {"target": contact_choices(state, actor)} | super().choices(state, actor)

    def contestants(self, state: Battle) -> tuple[D20, D20, Piece]:
        opponent = targets.find(state, self.target).piece
        adrift = isinstance(opponent, Ship) or not (opponent.place.ship or opponent.dead)
        require(
            adrift and opponent.id != self.ship(state).id, "Choose a ship or a flying creature."
        )
        return (
            self.d20(state, PILOTING, opponent),
            resistance(state, opponent, "dogfighting"),
            opponent,
        )

    def check(self, state: Battle) -> None:
        *_, opponent = self.contestants(state)
        attacks.check_not_charmed(state.creature(self.actor), targets.of(state, opponent))
        feet = targets.between(state, self.ship(state), opponent)
        require(
            feet <= DOGFIGHT_FEET, f"{opponent.name} is {feet:,} ft off, beyond {DOGFIGHT_FEET}."
        )

    def preview(self, state: Battle) -> Preview:
        return contest_preview(*self.contestants(state), "On a loss, the target may slip away.")

    def resolve(self, play: Play) -> None:
        ship, (ours, theirs, opponent) = self.ship(play.state), self.contestants(play.state)
        attacks.reveal(play, play.creature(self.actor))
        play.log.begin(self.rule, ship, " dogfights ", opponent, post=self.post)
        result = rolls.contest(play, ours, theirs)
        ship, opponent = play.ship(ship), play.state.piece(opponent.id)
        if result > 0:
            swapped = (
                sailing.at(ship, targets.centre(opponent)),
                sailing.at(opponent, (ship.x, ship.y)),
            )
            play.put(*swapped)
            for piece in swapped:
                play.put(sailing.nudged(play.state, piece))
            play.add_effect(opponent, Effect(OUTFLOWN, self.rule))
        elif result < 0:
            _offer_escape(play, ship, opponent)


def _offer_escape(play: Play, ship: Ship, piece: Piece) -> None:
    state = play.state
    if isinstance(piece, Ship):
        chooser = helm.pilot(state, piece) if helm.speed(state, piece) else None
    else:
        chooser = piece if conditions.speed(piece, flying=True) else None
    if chooser is None:
        return
    ways = {name: dict(_escapes(state, ship, piece, n)) for n, name in enumerate(sailing.COMPASS)}
    choices = {"stay": "Stay"} | {name: name for name, places in ways.items() if places}
    way = play.choose(chooser, "dogfighting", choices, piece, " may slip away. Which way?")
    if places := ways.get(way):
        gap = play.choose(chooser, "dogfighting", {feet: feet for feet in places}, "How far off?")
        play.put(places[gap])
        play.log.row("Escape", piece, f" slips away {way}, to {gap} off", rule="dogfighting")


def _escapes(state: Battle, ship: Ship, piece: Piece, heading: int) -> Iterator[tuple[str, Piece]]:
    for gap in ESCAPES:
        moved, out = piece, float(gap)
        for _ in range(8):  # the gap grows about as fast as the centres part, so this settles fast
            moved = sailing.at(piece, space.ahead((ship.x, ship.y), heading, out))
            if not (short := gap - targets.between(state, ship, moved)):
                break
            out += short
        if not short and sailing.fits(state, moved):
            yield f"{gap} ft", moved
