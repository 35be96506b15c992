"""Confirming the numbers that were worked out for a character."""

from typing import cast

from django import forms
from django.http import HttpRequest
from msgspec.structs import replace

from combat.campaigns.models import Character
from combat.campaigns.sheet_form.fields import named, number
from combat.desk.importing.choice import Choice
from combat.desk.models import Upload
from combat.imports.finds import FoundCharacter
from combat.rules.sheets import Sheet
from combat.rules.terms import POSTS, Amount, Positive, Skill

SHIP_TRAINING: tuple[Skill, ...] = ("navigator's tools", "ship weapons", "space vehicles")


class CharacterForm(Choice):
    template = "desk/import/character.jinja"
    name = forms.CharField(max_length=80)
    ac = number("Armour class", Amount)
    hp = number("Maximum hit points", Positive)
    speed = number("Speed in feet", Amount)
    post = forms.ChoiceField(choices=[("", "Unchanged, or none"), *named(POSTS)], required=False)

    def __init__(self, upload: Upload, request: HttpRequest) -> None:
        super().__init__(upload, request)
        self.found = cast(FoundCharacter, upload.haul.finds[0])
        theirs = (self.campaign if self.member.is_gm else self.member).characters.all()
        self.fields["replacing"] = forms.ModelChoiceField(
            theirs,
            label="Save as",
            empty_label="A new character",
            help_text="Replacing a sheet keeps its seat, wounds, portrait and ship training.",
            required=False,
        )
        for figure, working in self.found.workings.items():
            self.fields[figure].help_text = working
        self.initial = {
            name: getattr(self.found.sheet, name) for name in ("name", "ac", "hp", "speed")
        }

    def save(self) -> tuple[str, str]:
        chosen = dict(self.cleaned_data)
        character, post = chosen.pop("replacing"), chosen.pop("post")
        sheet = replace(self.found.sheet, **chosen)
        if character:
            character.sheet, character.post = (
                _updated(character.sheet, sheet),
                post or character.post,
            )
            character.check_post()
            character.save(update_fields=["sheet", "name", "post"])
        else:
            player = None if self.member.is_gm else self.member
            character = Character(campaign=self.campaign, sheet=sheet, post=post, player=player)
            character.save()
        return f"{character} is imported.", character.get_absolute_url()


def _updated(old: Sheet, new: Sheet) -> Sheet:
    """D&D Beyond knows nothing of our portraits, and little of ships."""
    kept = (skill for skill in old.skills if skill in SHIP_TRAINING and skill not in new.skills)
    return replace(new, portrait=old.portrait, skills=(*new.skills, *kept))
