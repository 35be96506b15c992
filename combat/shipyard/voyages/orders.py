"""The orders that move, fuel and mend a ship."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from combat.rules import slots, voyage
from combat.rules.errors import Refusal
from combat.rules.numbers import MAX_COUNT
from combat.rules.ships.charges import ITEM_CHARGES
from combat.rules.state import Ship
from combat.rules.voyage_text import HOW, counted, miles_text, read_miles, time_text
from combat.shipyard import pieces
from combat.shipyard.models import CampaignShip
from combat.shipyard.voyages import upkeep

MOST_AT_ONCE = 1000
NO_LONGER_THERE = "What you picked is no longer there. Pick again."


def number_field(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    """Whatever is wrong with what was typed, one sentence says what would be right."""
    words = f"Give a whole number from {least} to {most:,}."
    said = dict.fromkeys(("required", "invalid", "min_value", "max_value"), words)
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, error_messages=said, **options
    )


def how_many(label: str, most: int = MOST_AT_ONCE) -> forms.IntegerField:
    return number_field(label, 1, most, initial=1)


class Order(forms.Form):
    slug: ClassVar[str]

    def __init__(self, row: CampaignShip, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{self.slug}-%s")
        self.row, self.ship = row, pieces.ship_of(row)
        self.prepare()
        for field in self.fields.values():
            field.error_messages = field.error_messages | {"invalid_choice": NO_LONGER_THERE}

    def prepare(self) -> None:
        """Fit the fields to this ship."""

    def carry_out(self) -> str:
        """Returns the line for her log. It may raise a Refusal."""
        raise NotImplementedError

    def offer(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def refuel(self, ship: Ship, source: str) -> str:
        upkeep.store(self.row, ship)
        gained = ship.charges + ship.reserve - self.ship.charges - self.ship.reserve
        return f"Gained {counted(gained, 'charge')} from {source}."


class Travel(Order):
    slug = "travel"
    distance = forms.CharField(
        label="Distance",
        max_length=60,
        help_text="Such as 250 million miles, 1.5b or 3 days.",
        error_messages={"required": HOW},
    )
    destination = forms.CharField(label="Bound for", max_length=80, required=False)
    resting = forms.BooleanField(label="A long rest for each full day", required=False)
    run_dry = forms.BooleanField(label="Set out anyway, and stop there", required=False)

    def leg(self) -> voyage.Leg:
        return voyage.travel(self.ship, read_miles(self.data.get("distance", "")))

    def carry_out(self) -> str:
        leg, place = self.leg(), self.cleaned_data["destination"]
        if leg.short and not self.cleaned_data["run_dry"]:
            raise Refusal("She hasn’t set out, since she would run dry.")
        upkeep.store(self.row, leg.ship, leg.days)
        if self.cleaned_data["resting"] and leg.time >= 1:
            upkeep.rest_aboard(self.row, int(leg.time))
        way = f" {'towards' if leg.short else 'to'} {place}" if place else ""
        dry = f" Ran dry {miles_text(leg.short)} short." if leg.short else ""
        cost = f"in {time_text(leg.time)}, for {counted(leg.burned, 'charge')}"
        return f"Sailed {miles_text(leg.miles)}{way} {cost}.{dry}"


class CatchFish(Order):
    slug = "catch"
    count = how_many("Glyph Fish caught")

    def carry_out(self) -> str:
        count = self.cleaned_data["count"]
        upkeep.store(self.row, replace(self.ship, fish=self.ship.fish + count))
        return f"Caught {count:,} Glyph Fish."


class FeedFish(Order):
    slug = "fish"
    count = how_many("Glyph Fish to feed", MAX_COUNT)

    def prepare(self) -> None:
        self.initial = {"count": self.ship.fish}

    def carry_out(self) -> str:
        count = self.cleaned_data["count"]
        return self.refuel(voyage.fed_fish(self.ship, count), f"{count:,} Glyph Fish")


class Disenchant(Order):
    slug = "item"
    rarity = forms.ChoiceField(
        label="Magic item",
        choices=[(r, f"{r.capitalize()}: {n} charges") for r, n in ITEM_CHARGES.items()],
    )
    count = how_many("Items")

    def carry_out(self) -> str:
        rarity, count = self.cleaned_data["rarity"], self.cleaned_data["count"]
        ship = voyage.fed_items(self.ship, rarity, count)
        return self.refuel(ship, counted(count, f"{rarity} item"))


class FeedSlots(Order):
    slug = "slot"
    slot = forms.ChoiceField(label="Spell slot")
    count = how_many("Slots")

    def prepare(self) -> None:
        self.casters = {c.key: c for c in upkeep.officers(self.row).filter(dead=False)}
        self.offer("slot", [
            (f"{key}:{level}", f"{caster.name}, {label}")
            for key, caster in self.casters.items()
            for level, label in slots.choices(pieces.creature_of(caster)).items()
        ])  # fmt: skip

    def carry_out(self) -> str:
        (key, level), count = self.cleaned_data["slot"].split(":"), self.cleaned_data["count"]
        caster = self.casters[key]
        ship, after = voyage.fed_slots(self.ship, pieces.creature_of(caster), int(level), count)
        pieces.update_character(caster, after)
        caster.save()
        spent = counted(count, f"{slots.ORDINALS[int(level)]}-level slot")
        return self.refuel(ship, spent if caster.is_secret else f"{spent} of {caster.name}’s")


class Repair(Order):
    slug = "repair"

    def prepare(self) -> None:
        self.missing, parts = voyage.missing_hp(self.ship), pieces.parts(self.ship.design)
        for key, hp in self.missing.items():
            self.fields[f"hp-{key}"] = number_field(
                parts[key][0], 0, hp, initial=hp, required=False
            )

    def wanted(self) -> dict[str, int]:
        if not self.is_valid():
            return self.missing
        return {key: self.cleaned_data[f"hp-{key}"] or 0 for key in self.missing}

    def bill(self) -> voyage.Bill:
        return voyage.repaired(self.ship, self.wanted())[1]

    def carry_out(self) -> str:
        return upkeep.repair(self.row, self.wanted(), in_berth="at-once" not in self.data)


class LongRest(Order):
    slug = "rest"

    def carry_out(self) -> str:
        return upkeep.long_rest(self.row)


class Write(Order):
    slug = "write"
    text = forms.CharField(
        label="A new entry",
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        error_messages={"required": "Write something first."},
    )

    def carry_out(self) -> str:
        return str(self.cleaned_data["text"])
