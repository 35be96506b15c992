"""What can be asked of a forecast."""

from typing import Any

from django import forms

from combat.autopilot.forecast import USUAL_RUNS
from combat.autopilot.matchup import matchup
from combat.campaigns.models import Member
from combat.content.creatures import CREATURES
from combat.content.ships import STOCK
from combat.rooms.setup.form import TEMPERAMENTS
from combat.rules.building.checks import seaworthy
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Battle
from combat.shipyard.designs import designs_for

MOST_RUNS, MOST_ENEMIES, FARTHEST = 2_000, 8, 2_400


class RunsForm(forms.Form):
    runs = forms.IntegerField(label="Fights", min_value=1, max_value=MOST_RUNS, initial=USUAL_RUNS)
    seed = forms.IntegerField(
        required=False, min_value=0, max_value=10**9, help_text="The same seed repeats it exactly."
    )


class MatchupForm(RunsForm):
    enemy = forms.ChoiceField(label="Against", initial="stock:grudge")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_ENEMIES, initial=1)
    feet = forms.IntegerField(label="Feet apart", min_value=0, max_value=FARTHEST, initial=300)
    ours = forms.ChoiceField(label="Her temperament", choices=TEMPERAMENTS)
    theirs = forms.ChoiceField(label="The enemy’s", choices=TEMPERAMENTS)

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.member, groups = member, enemies_for(member)
        self.enemies = {key: enemy for group in groups.values() for key, enemy in group.items()}
        self.fields["enemy"].choices = [  # type: ignore[attr-defined]
            (heading, [(key, enemy.name) for key, enemy in group.items()])
            for heading, group in groups.items()
            if group
        ]

    def battle(self, design: Design) -> Battle:
        asked = self.cleaned_data
        enemy, moods = self.enemies[asked["enemy"]], (asked["ours"], asked["theirs"])
        options = self.member.campaign.options
        return matchup(design, enemy, asked["count"], asked["feet"], moods, options)


def enemies_for(member: Member) -> dict[str, dict[str, Design | Sheet]]:
    """A player is offered only what they could already read: never the GM's ships or monsters."""
    drafts = (draft for draft in designs_for(member) if seaworthy(draft.design))
    monsters = member.campaign.monsters.all() if member.is_gm else ()
    flyers = {f"monster:{m.pk}": m.sheet for m in monsters} | CREATURES
    return {
        "This campaign’s designs": {f"design:{draft.pk}": draft.design for draft in drafts},
        "Stock ships": {f"stock:{slug}": design for slug, design in STOCK.items()},
        "Monsters that fly": {key: sheet for key, sheet in flyers.items() if sheet.fly},
    }
