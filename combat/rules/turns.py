"""Initiative, and all that happens as one turn ends and the next begins."""

from msgspec.structs import replace

from combat.rules import conditions, effects, rolls, summary
from combat.rules.fighting import concentration, dying
from combat.rules.log import Die
from combat.rules.play import Play
from combat.rules.questions import Table
from combat.rules.ships import gunnery, helm, jamming, manoeuvres, posts
from combat.rules.state import HULL, Battle, Creature, Piece, Ship, Side, Spent, Turn


def company(state: Battle, turn: str) -> list[Creature]:
    """The living creatures that act in a place in the order."""
    own_turns = {place.id for place in state.order}
    return [
        c
        for c in state.creatures.values()
        if not c.dead and (c.id == turn or (c.company == turn and c.id not in own_turns))
    ]


def seated(state: Battle, table: Table) -> list[Creature]:
    """The able characters with a player whose turn it is. Those who haven't ended are awaited."""
    mine = (state.creatures[key] for key in table.seats if key in state.creatures)
    return [c for c in mine if state.turn_of(c) == state.turn and conditions.able(c)]


def roll_initiative(play: Play, piece: Piece) -> None:
    """Give a ship or a creature its place in the order."""
    roller = (
        piece if isinstance(piece, Creature) else posts.officer(play.state, piece, "spelljammer")
    )
    d20 = rolls.check(roller, ("dex",), ()) if roller else rolls.D20("", None)
    d20.label = "Initiative"
    if roller and roller.sheet.initiative:
        d20.add("Initiative bonus", roller.sheet.initiative)
    play.log.begin("initiative", piece, " rolls initiative")
    place_in_order(play, Turn(piece.id, rolls.roll(play, d20).total, d20.flat))


def join(play: Play, piece: Piece) -> None:
    """Give a newcomer a place in the order, if the fight is on and it needs one."""
    placed = {turn.id for turn in play.state.order}
    if play.state.round and play.state.turn_of(piece) not in placed:
        roll_initiative(play, piece)


def place_in_order(play: Play, turn: Turn) -> None:
    joined = {place.id: place.joined for place in play.state.order}
    turn = replace(turn, joined=joined.get(turn.id, max(joined.values(), default=-1) + 1))
    order = [*(other for other in play.state.order if other.id != turn.id), turn]
    order.sort(key=lambda place: (-place.initiative, -place.bonus, place.joined))
    play.state = replace(play.state, order=tuple(order))


def end_turn(play: Play) -> None:
    state = play.state
    if (ship := state.ships.get(state.turn)) and helm.awaits_helm(state, ship):
        manoeuvres.hold_course(play, ship)
    done = company(play.state, state.turn)
    play.put(*(replace(c, spent=replace(c.spent, ended=True)) for c in done))
    advance(play)


def advance(play: Play) -> None:
    """Start the next turn, passing over the dead. Their effects still run out."""
    for _ in play.state.order:
        state = play.state
        ids = [place.id for place in state.order]
        number = ids.index(state.turn) + 1 if state.turn in ids else 0
        if number == len(ids) or not state.round:
            _start_round(play)
        play.state = replace(play.state, turn=ids[number % len(ids)])
        if _start_turn(play):
            return


def depart(play: Play, piece: Piece, turn_taken: bool = True) -> None:
    """Take a ship with all aboard, or a creature, out of the battle.

    Those of its company who stay take over its place in the order. If the turn is its own, they
    have had theirs, unless it leaves before that `turn_taken`.
    """
    before = state = play.state
    ships = {piece.id: state.ships[piece.id]} if isinstance(piece, Ship) else {}
    gone = {c.id: c for c in state.creatures.values() if piece.id in (c.id, c.place.ship)}
    stranded = [c for c in company(state, piece.id) if c.id not in gone]
    if state.round:
        stranded, followers = _banded(stranded)
        state = state.having(*followers)
    order: list[Turn] = []
    turn, interrupted = state.turn, state.turn in ships or state.turn in gone
    for place in state.order:
        heirs = [replace(place, id=c.id) for c in stranded if place.id == piece.id]
        if interrupted and place.id == state.turn:
            played = [*order, *heirs] if turn_taken else order
            turn = played[-1].id if played else ""
        order += heirs + [place] * (place.id not in ships and place.id not in gone)
    state = replace(
        state,
        ships={key: ship for key, ship in state.ships.items() if key not in ships},
        creatures={key: c for key, c in state.creatures.items() if key not in gone},
        sides={key: _forgetting(side, {*ships, *gone}) for key, side in state.sides.items()},
        departed_ships=state.departed_ships | ships,
        departed_creatures=state.departed_creatures | gone,
        order=tuple(order),
        turn=turn,
    )
    play.state = effects.outliving(before, state)
    concentration.mind_helms(play, state)
    if interrupted:
        advance(play)


def _banded(stranded: list[Creature]) -> tuple[list[Creature], list[Creature]]:
    """Those who need a place in the order, and the rest, who share that of the first of them."""
    band = [c for c in stranded if not (c.character or c.hidden)]
    followers = {c.id: replace(c, company=band[0].id) for c in band[1:]}
    return [c for c in stranded if c.id not in followers], list(followers.values())


def _forgetting(side: Side, gone: set[str]) -> Side:
    return replace(
        side, facts=tuple(f for f in side.facts if f.about.partition(".")[0] not in gone)
    )


def _start_round(play: Play) -> None:
    number = play.state.round + 1
    play.state = replace(play.state, round=number).having(
        *(
            replace(ship, hull_by_round=(*ship.hull_by_round, (number, ship.parts[HULL].hp)))
            for ship in play.state.ships.values()
        )
    )


def _start_turn(play: Play) -> bool:
    """False if there is nobody to take it."""
    turn = play.state.turn
    piece, members = play.state.piece(turn), company(play.state, turn)
    charged = piece.jamming if isinstance(piece, Ship) else None
    taken = bool(members) or charged is not None
    if taken:
        play.log.look(play.state)
        play.log.begin("initiative", f"Round {play.state.round}: ", piece, "’s turn")
    if charged is not None and _jams_away(play, play.ship(turn), charged):
        return True
    _count_down(play, turn)
    if not taken:
        if isinstance(piece, Ship):
            play.put(replace(play.ship(piece), moved=0, done=frozenset()))
        return False
    play.put(*(_refreshed(play.creature(member)) for member in members))
    for member in members:
        _recharge(play, member)
        if dying.fate(member) == "Dying":
            dying.death_save(play, play.creature(member))
    if isinstance(piece, Ship):
        _start_ships_turn(play, play.ship(piece))
    return True


def _jams_away(play: Play, ship: Ship, charged: int) -> bool:
    jamming.count_turn(play, ship, charged)
    if play.ship(ship).fate != "jammed away":
        return False
    with summary.remembering(play):
        depart(play, ship, turn_taken=False)
    return True


def _count_down(play: Play, turn: str) -> None:
    """An effect may be timed by a creature that has since given up a place of its own."""
    state = play.state
    bearers = effects.bearers(state)
    timers = (state.creatures.get(effect.clock) for bearer in bearers for effect in bearer.effects)
    clocks = {turn, *(timer.id for timer in timers if timer and state.turn_of(timer) == turn)}
    play.put(*(effects.counted_down(bearer, clocks) for bearer in bearers))


def _refreshed(creature: Creature) -> Creature:
    temporary = effects.total(creature, "temporary hp") if creature.effects else 0
    return replace(creature, spent=Spent(), temporary=max(creature.temporary, temporary))


def _recharge(play: Play, creature: Creature) -> None:
    for power in creature.sheet.powers if creature.recharging else ():
        if power.name in creature.recharging:
            [face] = play.roll((6,)).faces
            back = face >= power.recharge
            words = f"{power.name} {'is back' if back else 'is not back yet'}"
            play.log.row("Recharge", words, dice=(Die(6, face),), sides=frozenset({creature.side}))
            if back:
                creature = play.creature(creature)
                left = tuple(name for name in creature.recharging if name != power.name)
                play.put(replace(creature, recharging=left))


def _start_ships_turn(play: Play, ship: Ship) -> None:
    temporary = max(ship.parts[HULL].temporary, effects.total(ship, "temporary hp"))
    ship = replace(ship.with_part(HULL, temporary=temporary), moved=0, done=frozenset())
    play.put(ship)
    gunnery.crews_ready_weapons(play, ship)


def why_waiting(state: Battle, creature: Creature) -> str:
    """Why a creature has no turn to act in; empty if it has. Before initiative, all have."""
    if not (conditions.able(creature) or conditions.speed(creature)):
        return f"{creature.name} can’t act."
    if state.round and state.turn != state.turn_of(creature):
        return f"It isn’t {creature.name}’s turn."
    return f"{creature.name}’s turn is over." if state.round and creature.spent.ended else ""
