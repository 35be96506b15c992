"""The set-up page's form: a few fields for each side, each entry and each character."""

from typing import Any, get_args

from django import forms
from django.http import QueryDict

from combat.campaigns.models import Campaign, Character
from combat.rooms.setup.catalogue import Beast, catalogue
from combat.rooms.setup.lineup import SIDE_NAMES, Entry, Lineup
from combat.rules.moving import muster
from combat.rules.sheets import Sheet
from combat.rules.ships import posts
from combat.rules.state import MOST_CREATURES, MOST_SHIPS, Temperament
from combat.rules.terms import POSTS

ASHORE, SPACE = "ashore", "space"
TEMPERAMENTS = [(name, name.capitalize()) for name in get_args(Temperament)]
CHANGED = "Something that you picked is no longer in the campaign. Look again, then start."


class SetupForm(forms.Form):
    name = forms.CharField(label="Name of the battle", max_length=80)
    feet = forms.IntegerField(label="Starting distance, ft", min_value=5, max_value=100_000)

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, ship: str = "") -> None:
        offers = catalogue(campaign)
        self.campaign = campaign
        self.lineup = (
            Lineup.posted(offers, data) if data else Lineup.suggested(campaign, offers, ship)
        )
        self.lineup.change(data or QueryDict())
        living = campaign.characters.filter(dead=False)
        self.characters = list(living.select_related("player", "berth__ship", "claim__battle"))
        initial = {"name": f"Battle {campaign.battles.count() + 1}", "feet": 200}
        super().__init__(data, initial=initial, use_required_attribute=False)
        for side in range(self.lineup.sides):
            self._add_side(side)
        for entry in self.lineup.entries.values():
            self._add_entry(entry)
        for character in self.characters:
            self._add_character(character)
        if data:
            self.data = self._with_defaults(data)

    def _with_defaults(self, data: QueryDict) -> QueryDict:
        """What was picked but not yet added has had no fields on the page, nor anyone aboard."""
        whole = data.copy()
        for name, field in self.fields.items():
            unasked = name not in data or (isinstance(field, forms.ChoiceField) and not data[name])
            if unasked and field.required and field.initial is not None:
                whole[name] = str(field.initial)
        return whole

    def unbind(self) -> None:
        """After a change to the line-up: keep what was typed, and find no fault with it yet."""
        for name, field in self.fields.items():
            typed = self.data.get(name)
            choices = dict(getattr(field, "choices", ()))
            if isinstance(field, forms.BooleanField):
                self.initial[name] = bool(typed)
            elif typed is not None and (not choices or typed in choices):
                self.initial[name] = typed
        self.is_bound = False

    def clean(self) -> None:
        if self.lineup.incomplete:
            self.add_error(None, CHANGED)
        if not self.lineup.entries:
            self.add_error(None, "Add a ship or a creature.")
        for entry in self.lineup.entries.values():
            if entry.offer.why_not:
                self.add_error(None, f"{entry.offer.name} {entry.offer.why_not}.")
        # Before any is made, since a hundred entries of 600 would take a long time to refuse.
        if len(self.lineup.ships) > MOST_SHIPS:
            self.add_error(None, f"A battle holds {MOST_SHIPS} ships at most.")
        if (
            sum(self.cleaned_data.get(f"entry{n}-count", 0) for n in self.lineup.entries)
            > MOST_CREATURES
        ):
            self.add_error(None, f"A battle holds {MOST_CREATURES} creatures at most.")

    def _add_side(self, side: int) -> None:
        self._add(
            f"side{side}",
            name=forms.CharField(label="Side", max_length=80, initial=SIDE_NAMES[side]),
            loaded=forms.BooleanField(label="Weapons loaded and aimed", required=False),
            automatic=forms.BooleanField(label="Autopilot", required=False),
        )

    def _add_entry(self, entry: Entry) -> None:
        prefix = f"entry{entry.number}"
        self._add(
            prefix,
            temperament=forms.ChoiceField(
                label="Temperament", choices=TEMPERAMENTS, initial=TEMPERAMENTS[0][0]
            ),
            hidden=forms.BooleanField(label="Hidden", required=False),
        )
        if isinstance(entry.offer, Beast):
            sheet, ships = entry.offer.sheet, self.lineup.ships
            own = [ship for ship in ships if ship.side == entry.side and not sheet.fly]
            self._add(
                prefix,
                count=forms.IntegerField(
                    label="How many", min_value=1, max_value=MOST_CREATURES, initial=1
                ),
                aboard=self._aboard_field((SPACE, "In open space"), ships, own),
                post=_post_field(sheet, ""),
            )

    def _add_character(self, character: Character) -> None:
        claim, ships = getattr(character, "claim", None), self.lineup.ships
        berth = f"ship:{character.berth.ship.key}" if hasattr(character, "berth") else ""
        usual = [ship for ship in ships if ship.source == berth]
        if not character.is_secret:
            usual += [ship for ship in ships if ship.side == 0]
        if claim:
            aboard = self._aboard_field(("", "In another battle"), [], [])
            aboard.error_messages["invalid_choice"] = f"{claim}."
        else:  # blank while they have no ship to join, so that they board the first that comes
            ashore = ASHORE if usual else ""
            aboard = self._aboard_field((ashore, "Not in this battle"), ships, usual)
        aboard.required = bool(usual) and not claim
        post = _post_field(character.sheet, character.post)
        self._add(f"character{character.pk}", aboard=aboard, post=post)

    def _aboard_field(
        self, elsewhere: tuple[str, str], ships: list[Entry], usual: list[Entry]
    ) -> forms.ChoiceField:
        choices = [(str(ship.number), f"Aboard {self.lineup.name(ship)}") for ship in ships]
        initial = str(usual[0].number) if usual else elsewhere[0]
        return forms.ChoiceField(label="Where", choices=[*choices, elsewhere], initial=initial)

    def _add(self, prefix: str, **fields: Any) -> None:
        self.fields.update({f"{prefix}-{name}": field for name, field in fields.items()})


def _post_field(sheet: Sheet, usual: str) -> forms.ChoiceField:
    fit = [post for post in POSTS if not posts.why_unfit(muster.enlist("", sheet, ""), post)]
    choices = [("", "No post"), *((post, post.capitalize()) for post in fit)]
    return forms.ChoiceField(label="Post", choices=choices, initial=usual, required=False)
