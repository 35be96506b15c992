"""The forms for one station, and for a custom weapon."""

from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec.structs import asdict

from combat.campaigns.fields import new_key
from combat.rules.building import edits, outfitting
from combat.rules.dice_text import read_roll
from combat.rules.ships.design import Design
from combat.rules.ships.stations import BALLISTA, WEAPONS, Weapon
from combat.rules.terms import DAMAGE_TYPES, GRADES, Damage
from combat.shipyard.builder.forms import DesignForm, amount
from combat.shipyard.builder.view import Subject


class StationForm(DesignForm):
    label = forms.CharField(label="Name", max_length=80, required=False)
    standard = amount("Standard", most=12)
    specialized = amount("Specialized", most=12)
    superior = amount("Superior", most=12)

    def __init__(
        self, design: Design, subject: Subject, sent: Mapping[str, Any] | None = None
    ) -> None:
        self.station = outfitting.find(design, subject.about)
        super().__init__(design, subject, sent)
        decks = [(deck.id, deck.name) for deck in design.decks]
        self.fields["deck"] = forms.ChoiceField(
            label="Deck",
            choices=decks,
            error_messages={"invalid_choice": "That deck has been removed."},
        )
        self.fields["label"].widget.attrs["placeholder"] = self.station.fitting.name

    def shown(self) -> dict[str, Any]:
        counts: dict[str, int] = {grade: self.station.crew.count(grade) for grade in GRADES}
        deck = self.design.decks[self.station.deck]
        return {"label": self.station.label, "deck": deck.id, **counts}

    def changed(self, typed: dict[str, Any]) -> Design:
        if "standard" not in self.changed_data:  # a better hand takes a Standard one's place
            room = self.station.fitting.crew - typed["specialized"] - typed["superior"]
            typed["standard"] = min(typed["standard"], room)
        crew = tuple(grade for grade in reversed(GRADES) for _ in range(typed[grade]))
        label, deck = typed["label"], edits.level_of(self.design, typed["deck"])
        return outfitting.change(self.design, self.station.id, label=label, deck=deck, crew=crew)


class WeaponForm(DesignForm):
    closes = True
    name = forms.CharField(label="Name", max_length=80)
    art = forms.ChoiceField(label="Looks like", choices=[(w.art, w.name) for w in WEAPONS])
    dice = forms.CharField(label="Damage", max_length=40)
    type = forms.ChoiceField(label="Type", choices=[(t, t.capitalize()) for t in DAMAGE_TYPES])
    range = amount("Range, ft")
    long_range = amount("Long, ft")
    min_range = amount("Least, ft")
    ac = amount("AC")
    hp = amount("HP", least=1)
    crew = amount("Crew", most=12)
    load = amount("Actions to load", most=20)
    aim = amount("Actions to aim", most=20)

    def shown(self) -> dict[str, Any]:
        about = self.subject.about
        self.old = outfitting.find_weapon(self.design, about) if about else None
        like = self.old or BALLISTA
        damage = {"dice": str(like.damage.roll), "type": like.damage.type}
        return {**asdict(like), **damage, "name": self.old.name if self.old else ""}

    def changed(self, typed: dict[str, Any]) -> Design:
        damage = Damage(read_roll(typed.pop("dice")), typed.pop("type"))
        weapon_id = self.subject.about or new_key()
        return outfitting.define_weapon(self.design, weapon_id, Weapon(damage=damage, **typed))
