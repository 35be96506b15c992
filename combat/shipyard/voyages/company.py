"""The orders that say who serves aboard."""

from typing import Any

from django import forms

from combat.campaigns.merging import MergingForm
from combat.rules.errors import require
from combat.rules.ships.stations import FITTINGS
from combat.rules.state import MOST_CREATURES
from combat.rules.terms import CREW_BONUS, POSTS
from combat.shipyard import fleet
from combat.shipyard.models import Berth, Crew
from combat.shipyard.voyages.orders import Order, how_many

ASHORE, NO_POST = "ashore", "aboard"


class CrewOrder(Order):
    station = forms.ChoiceField(label="Station", required=False)

    def prepare(self) -> None:
        self.stations = {s.id: s for s in self.ship.design.stations if s.fitting.crew}
        self.offer(
            "station", [("", "Deckhands"), *((s.id, s.name) for s in self.stations.values())]
        )

    def make_room(self, count: int, moving: Any = ()) -> str:
        """The chosen station's id, if that many more can work it."""
        key: str = self.cleaned_data["station"]
        if station := self.stations.get(key):
            most, there = station.fitting.crew, self.row.crew.filter(station=key)
            fits = there.exclude(pk__in=moving).count() + count <= most
            require(fits, f"The {station.name} takes {most} crew at most.")
        return key


class Hire(CrewOrder):
    slug = "hire"
    name = forms.CharField(label="Name", max_length=76, required=False)
    count = how_many("How many", MOST_CREATURES)
    grade = forms.ChoiceField(
        label="Grade", choices=[(g, f"{g.capitalize()} (+{n})") for g, n in CREW_BONUS.items()]
    )
    trained = forms.ChoiceField(
        label="Trained for",
        required=False,
        choices=[
            ("", "Their station"),
            *((k, f.name) for k, f in FITTINGS.items()),
            ("weapon", "Weapons"),
        ],
    )

    def carry_out(self) -> str:
        typed, count = self.cleaned_data, self.cleaned_data["count"]
        station, grade = self.stations.get(self.make_room(count)), typed["grade"]
        trained = typed["trained"] or (station.kind if station else "")
        require(trained or grade == "standard", "Say what they are trained for.")
        hands = [fleet.recruit(self.row, station, grade) for _ in range(count)]
        for hand in hands:
            hand.name = typed["name"] or hand.name
            hand.trained = "" if grade == "standard" else trained
        if count > 1 or not typed["name"]:
            fleet.name_recruits(hands, self.row.crew.all())
        fleet.sign_on(self.row, hands)
        named = typed["name"] if count == 1 else ""
        return f"Hired {named or f'{count} {grade.capitalize()} crew'}."


class Muster(CrewOrder):
    """Moves the ticked crew to a station, or dismisses them."""

    slug = "muster"
    hands = forms.MultipleChoiceField(error_messages={"required": "Tick some crew first."})

    def prepare(self) -> None:
        super().prepare()
        self.crew = list(self.row.crew.all())
        self.offer("hands", [(hand.key, hand.name) for hand in self.crew])

    def at(self, key: str) -> list[Crew]:
        return [h for h in self.crew if (h.station if h.station in self.stations else "") == key]

    def carry_out(self) -> str:
        hands = self.row.crew.filter(key__in=self.cleaned_data["hands"])
        names = ", ".join(hand.name for hand in hands)
        if "dismiss" in self.data:
            hands.delete()
            return f"Dismissed {names}."
        key = self.make_room(len(hands), hands)
        hands.update(station=key)
        return f"Moved {names} to {f'the {self.stations[key].name}' if key else 'the deck'}."


class Berths(MergingForm, Order):
    slug = "berths"

    def prepare(self) -> None:
        everyone = self.row.campaign.characters.filter(claim=None)
        self.characters = list(everyone.select_related("berth__ship", "player"))
        for character in self.characters:
            berth = getattr(character, "berth", None)
            here = berth and berth.ship == self.row
            away = f"Aboard {berth.ship}" if berth and not here else "Ashore"
            self.fields[f"berth-{character.key}"] = forms.ChoiceField(
                label=character.name,
                choices=[
                    *((p, p.capitalize()) for p in POSTS),
                    (NO_POST, "No post"),
                    (ASHORE, away),
                ],
                initial=(character.post or NO_POST) if here else ASHORE,
                required=False,
            )

    def carry_out(self) -> str:
        news, posted = [], []
        for character in self.characters:
            name = f"berth-{character.key}"
            if name not in self.changed_data or not (post := self.cleaned_data[name]):
                continue
            if post == ASHORE:
                character.berth.delete()
            else:
                Berth.objects.update_or_create(character=character, defaults={"ship": self.row})
                character.post = "" if post == NO_POST else post
                character.save(update_fields=["post"])
                posted.append(character)
            words = {ASHORE: "went ashore", NO_POST: "is aboard"}.get(post, f"is {post.title()}")
            news.append("" if character.is_secret else f"{character.name} {words}.")
        faults = fleet.misposted(self.row)  # once all have moved, so that two can swap posts
        for character in posted:
            require(character.key not in faults, faults.get(character.key, ""))
        require(news, "No berth has changed.")
        return " ".join(filter(None, news))
