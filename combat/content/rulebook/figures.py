"""The engine's modules, whose constants a chapter quotes as {module.NAME}."""

from combat.rules import sight, targets, terms
from combat.rules.actions import captain, navigator, overload, spelljammer, stunts
from combat.rules.fighting import concentration, damage, dying, reactions
from combat.rules.moving import muster, rails, ramming
from combat.rules.ships import channels, charges, gunnery, jamming, manoeuvres

QUOTED = (
    captain, channels, charges, concentration, damage, dying, gunnery, jamming, manoeuvres,
    muster, navigator, overload, rails, ramming, reactions, sight, spelljammer, stunts, targets,
    terms,
)  # fmt: skip


def filled_in(text: str) -> str:
    return text.format_map({module.__name__.rpartition(".")[2]: module for module in QUOTED})
