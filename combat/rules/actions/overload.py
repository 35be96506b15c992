"""The Gunner's Overload: a heavier shot, that may harm its weapon."""

from combat.rules import odds
from combat.rules.actions.base import Preview
from combat.rules.actions.gunner import Fire
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships.stability import one_step_down, status_at
from combat.rules.state import Battle
from combat.rules.targets import Target

STRAINS = 5  # the highest die on which an Overload harms its weapon


class Overload(Fire, frozen=True, kw_only=True, tag="overload"):
    """Fire with twice the dice, at disadvantage. A die of 5 or less harms the weapon."""

    label = "Overload"
    rule = "overload"
    charges = 1
    ammunition = 2

    def d20(self, state: Battle) -> D20:
        d20 = super().d20(state)
        d20.edges["Overload"] = -1
        return d20

    def preview(self, state: Battle) -> Preview:
        preview = super().preview(state)
        chance = odds.to_show_at_most(preview.d20, STRAINS) if preview.d20 else 0
        return preview._replace(risk=f"{chance:.0%} to harm the {self.station(state).name}")

    def resolve(self, play: Play) -> None:
        if self.shoot(play) <= STRAINS:
            ship, station = self.ship(play.state), self.station(play.state)
            hp = one_step_down(ship.parts[station.id].hp, station.fitting.hp)
            play.put(ship.with_part(station.id, hp=hp))
            gun, now = Target(ship, ship, station), status_at(hp, station.fitting.hp)
            play.log.row("Strain", gun, " drops a step", about=gun, status=play.log.text(now.label))
