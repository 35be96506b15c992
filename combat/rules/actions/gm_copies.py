"""How the GM copies what is in the battle."""

import re

from msgspec.structs import replace

from combat.rules.actions.base import Action
from combat.rules.actions.gm_arrivals import AddBody, Arrival, announce
from combat.rules.actions.gm_pieces import Some
from combat.rules.moving import arrival, muster
from combat.rules.play import Play
from combat.rules.state import Creature, Place, Ship


class Duplicate(Action, frozen=True, kw_only=True, tag="duplicate"):
    """Add a fresh copy of each thing, beside it. A ship’s has her company, but for characters."""

    label = "Duplicate"

    targets: Some
    to: Place | None = None

    def resolve(self, play: Play) -> None:
        before = play.state
        for key in dict.fromkeys(self.targets):
            if body := play.state.bodies.get(key):
                to = self.to or Place("", 0, round(body.x + 2.2 * body.radius), round(body.y))
                AddBody(to=to, name=body.name, radius=body.radius, hidden=body.hidden).resolve(play)
                continue
            old = play.state.piece(key)
            [name] = arrival.names(play.state, re.sub(r" \d+$", "", old.name), 1, old.hidden)
            if isinstance(old, Ship):
                self.copy_ship(play, old, name)
            else:
                copy = replace(_fresh(play, old), name=name, post=None, station="")
                Arrival(to=self.to or old.place, hidden=old.hidden).set_down(play, copy)
        announce(play, before)

    def copy_ship(self, play: Play, old: Ship, name: str) -> None:
        ship = muster.launch(old.design, play.new_id(), name, old.side)
        company = [
            replace(_fresh(play, c), company=ship.id)
            for c in play.state.creatures.values()
            if c.company == old.id and not c.character
        ]
        company = muster.renamed(company, old.name, name)
        to = self.to or Place("", 0, round(old.x), round(old.y + arrival.OFFING / 2))
        Arrival(to=to, hidden=old.hidden).launch(play, ship, company, old.heading)


def _fresh(play: Play, old: Creature) -> Creature:
    new = muster.enlist(play.new_id(), old.sheet, old.side, post=old.post)
    return replace(new, name=old.name, grade=old.grade, trained=old.trained, station=old.station)
