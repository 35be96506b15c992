"""Adding to a battle. A page names what it wants, and the design or the sheet is looked up here."""

from typing import Annotated, Any

from channels.db import database_sync_to_async as in_thread
from msgspec import Meta
from msgspec.structs import replace

from combat.campaigns.models import Campaign
from combat.rooms import launch
from combat.rooms.board.pointing import Pointer
from combat.rooms.messages import Call, message
from combat.rooms.models import Battle
from combat.rooms.setup.catalogue import Beast, Vessel, catalogue
from combat.rules.actions.gm_arrivals import AddBody, AddCreature, AddShip, Arrival, BringIn
from combat.rules.dice_text import read_damage
from combat.rules.errors import Refusal, require
from combat.rules.sheets import Power, Sheet
from combat.rules.state import MOST_CREATURES, MOST_SHIPS
from combat.rules.terms import Amount, Bonus, Name, Positive, Record, Size
from combat.shipyard import pieces
from combat.shipyard.models import CampaignShip


class Sketch(Record, frozen=True):
    """A creature made up on the spot."""

    name: Name = ""
    size: Size = "medium"
    ac: Amount = 12
    hp: Positive = 11
    speed: Amount = 30
    fly: Amount = 0
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1
    to_hit: Bonus = 0
    damage: Name = ""
    reach: Amount = 5
    range: Amount = 0

    def sheet(self) -> Sheet:
        damage = read_damage(self.damage)
        attack = Power("Attack", "attack", self.to_hit, None, self.reach, self.range, damage=damage)
        return Sheet(
            self.name.strip(), self.size, self.ac, self.hp, self.speed, self.fly,
            attacks=self.attacks, powers=(attack,) if damage else (),
        )  # fmt: skip


class Newcomer(Record, frozen=True):
    source: Name = ""  # as the catalogue names it; or "character:key", "sketch" or "body"
    at: Pointer | None = None
    side: Name = ""
    new_side: Name = ""
    count: Annotated[int, Meta(ge=1, le=MOST_CREATURES)] = 1
    hidden: bool = False
    name: Name = ""
    radius: Annotated[int, Meta(ge=5, le=5_000)] = 30
    sketch: Sketch = Sketch()


@message("add", Newcomer, "gm", stored=True)
async def add(call: Call, new: Newcomer) -> dict[str, Any]:
    """Answers with the ids of what has arrived."""
    room, before = call.room, call.scene.view
    action = await in_thread(_action)(room.id, new)
    action = replace(action, to=new.at.place(before) if new.at else None, hidden=new.hidden)
    claims = await in_thread(_claim)(room.id, action) if isinstance(action, BringIn) else []
    try:
        await call.play(action)
    except Refusal:
        await in_thread(launch.release)(claims)
        raise
    after = room.moment.state
    fresh = (
        [key for key in now if key not in then]
        for now, then in (
            (after.ships, before.ships),
            (after.creatures, before.creatures),
            (after.bodies, before.bodies),
        )
    )
    return {"ids": next(filter(None, fresh), [])}


def _action(battle_id: int, new: Newcomer) -> Arrival:
    campaign, side = Campaign.objects.get(battles=battle_id), new.side or new.new_side
    kind, _, key = new.source.partition(":")
    require(kind, "Pick what to add first.")
    if kind == "body":
        return AddBody(name=new.name.strip() or "Asteroid", radius=new.radius)
    if kind == "sketch":
        return AddCreature(sheet=new.sketch.sheet(), side=side, count=new.count)
    if kind == "character" and (character := campaign.characters.filter(key=key).first()):
        return BringIn(side=side, creatures=(pieces.creature_of(character),))
    match catalogue(campaign).get(new.source):
        case Beast() as beast:  # forced, since it may have been stored under looser limits
            return AddCreature(sheet=beast.sheet, side=side, count=new.count, force=True)
        case Vessel(row=CampaignShip() as row):
            require(new.count == 1, f"There is only one {row.name}. Duplicate her once she is in.")
            ship = pieces.ship_of(row)
            company = pieces.company_of(row, ship, battle_id)
            return BringIn(side=side, ship=ship, creatures=tuple(company))
        case Vessel(design=design):
            require(new.count <= MOST_SHIPS, f"A battle holds {MOST_SHIPS} ships at most.")
            return AddShip(design=design, side=side, name=new.name, count=new.count)
    raise Refusal("That is no longer in the campaign.")


def _claim(battle_id: int, action: BringIn) -> list[int]:
    ships = [action.ship.id] if action.ship else []
    return launch.claim(Battle.objects.get(pk=battle_id), ships, [c.id for c in action.creatures])
