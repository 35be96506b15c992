"""How a creature gets about, and takes a post."""

from contextlib import suppress

from msgspec.structs import replace

from combat.rules import conditions, targets, turns
from combat.rules.actions.base import Choices, Cost, Deed, Preview
from combat.rules.errors import Refusal, require
from combat.rules.geometry.grid import sides_of
from combat.rules.geometry.paths import squares_apart
from combat.rules.moving import routes, walking
from combat.rules.play import Play
from combat.rules.ships import posts
from combat.rules.ships.design import Edge
from combat.rules.ships.stations import FITTINGS, STATION_OF
from combat.rules.state import Battle, Creature, Place
from combat.rules.terms import POSTS, Post
from combat.rules.view import seen


class Walk(Deed, frozen=True, kw_only=True, tag="walk"):
    """Go by the cheapest way: through doors, by stairs, across to another ship, or flying."""

    label = "Move"
    rule = "deck-movement"
    takes = "nothing"
    early = footwork = True

    to: Place

    def route(self, state: Battle) -> routes.Route:
        return routes.route(state, state.creature(self.actor), self.to)

    def feet_left(self, state: Battle) -> int:
        actor = state.creature(self.actor)
        flying = bool(actor.sheet.fly) and not (
            actor.place.ship and self.to.ship == actor.place.ship
        )
        return conditions.movement_left(actor, flying) if state.round else routes.ANY_DISTANCE

    def check(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        require(self.to != actor.place, f"{actor.name} is already there.")
        require(conditions.speed(actor), f"{actor.name} can’t move.")
        feet, left = self.route(state)[-1].feet, self.feet_left(state)
        require(feet <= left, f"That takes {feet:,} ft, and {actor.name} has {left} left.")
        for key in conditions.sources(actor, "frightened"):
            if fear := state.creatures.get(key):
                there = targets.between(state, replace(actor, place=self.to), fear)
                require(
                    there >= targets.between(state, actor, fear), f"{actor.name} fears {fear.name}."
                )

    def preview(self, state: Battle) -> Preview:
        route = self.route(state)
        feet = route[-1].feet if route else 0
        one_way = 2 * feet > self.feet_left(state)
        risk = leaving_post(state, state.creature(self.actor), self.to, one_way)
        return Preview(note=f"{feet:,} ft", risk=risk)

    def resolve(self, play: Play) -> None:
        state, actor = play.state, play.creature(self.actor)
        route = self.route(state) if play.sender.gm else self.as_far_as_it_goes(state, actor)
        walking.follow(play, actor, route, free=self.force or not state.round)

    def as_far_as_it_goes(self, state: Battle, actor: Creature) -> routes.Route:
        """A route that was planned into unseen rooms ends where it turns out to be barred."""
        view = seen(state, frozenset({actor.side}))
        planned = self.route(view)
        if not any(view.ships[leg.place.ship].unseen for leg in planned if leg.place.ship):
            return planned
        feet = self.feet_left(state)
        with suppress(Refusal):
            if (route := self.route(state))[-1].feet <= feet:
                return route
        return routes.until_barred(state, actor, planned, feet)


def leaving_post(state: Battle, officer: Creature, to: Place, one_way: bool = False) -> str:
    """What it would cost an officer to go somewhere. `one_way` is too far to return this turn."""
    ship, post = state.ships.get(officer.place.ship), posts.post_of(state, officer)
    if not (state.round and ship and post and posts.officer(state, ship, post) == officer):
        return ""
    if post == "gunner" or posts.is_present(replace(officer, place=to), ship, post):
        return ""
    leaving = f"Leaving the {FITTINGS[STATION_OF[post]].name}"
    if post == "spelljammer" and ship.linked:
        jamming = "" if ship.jamming is None else ", and her jamming starts over"
        return f"{leaving} breaks the link: {ship.name}’s speed drops to 0{jamming}."
    if one_way and not (officer.spent.action or turns.why_waiting(state, officer)):
        return f"{leaving}, {officer.name} can’t get back to act as {post.capitalize()} this turn."
    return ""


class Door(Deed, frozen=True, kw_only=True, tag="door"):
    """Open or shut a door beside you."""

    label = "Door"
    rule = "deck-movement"
    takes = "nothing"
    early = True

    edge: Edge

    def check(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        deck = state.ship(actor.place.ship).design.decks[actor.place.deck]
        require(self.edge in deck.doors, "There is no door there.")
        box = targets.box_of(actor)
        beside = all(squares_apart(box, (*side, 1, 1)) <= 5 for side in sides_of(self.edge))
        require(beside, f"{actor.name} must be beside the door.")

    def resolve(self, play: Play) -> None:
        place = play.creature(self.actor).place
        ship = play.ship(place.ship)
        play.put(replace(ship, open_doors=ship.open_doors ^ {(place.deck, self.edge)}))


class Stand(Deed, frozen=True, kw_only=True, tag="stand"):
    """Get up, for half your speed."""

    label = "Stand up"
    takes = "nothing"
    early = footwork = True

    def check(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        speed = conditions.speed(actor)
        require(not conditions.standing(actor), f"{actor.name} is standing.")
        require(
            speed and conditions.movement_left(actor) >= speed // 2, "It takes half your speed."
        )

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        feet = actor.spent.feet + conditions.speed(actor) // 2 * bool(play.state.round)
        play.put(replace(conditions.stood_up(actor), spent=replace(actor.spent, feet=feet)))
        play.log.begin(self.rule, actor, " stands up")


class DropProne(Deed, frozen=True, kw_only=True, tag="drop-prone"):
    """Lie flat: harder to shoot, and easier to hit from close by."""

    label = "Drop prone"
    takes = "nothing"
    early = footwork = True

    def check(self, state: Battle) -> None:
        require(conditions.standing(state.creature(self.actor)), "Already prone.")

    def resolve(self, play: Play) -> None:
        play.add_effect(play.creature(self.actor), conditions.PRONE)
        play.log.begin(self.rule, play.creature(self.actor), " drops prone")


class TakePost(Deed, frozen=True, kw_only=True, tag="take-post"):
    """Become the officer of the empty post that you stand beside."""

    label = "Take a post"
    rule = "posts"
    early = True

    post: Post

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        ship = state.ship(actor.place.ship)
        nearest = sorted(POSTS, key=lambda post: not posts.station_at(ship, post, actor))
        return {"post": {post: post.capitalize() for post in nearest}}

    def cost(self, state: Battle) -> Cost:
        return Cost("nothing" if state.creature(self.actor).grade == "superior" else "action")

    def check(self, state: Battle) -> None:
        actor = state.creature(self.actor)
        ship = state.ship(actor.place.ship)
        require(
            posts.station_at(ship, self.post, actor), f"{actor.name} must stand beside its station."
        )
        require(not posts.claims(actor, ship, self.post), f"That is {actor.name}’s post already.")
        require(not (why := posts.why_unfit(actor, self.post)), why)
        held = self.post != "gunner" and posts.officer(state, ship, self.post)
        require(not held, "That post isn’t empty.")

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        ship = play.ship(actor.place.ship)
        play.put(posts.at_post(actor, ship, self.post))
        words = f" takes the {self.post.capitalize()}’s post on "
        play.log.begin(self.rule, actor, words, ship, about=[actor], post=self.post)
