"""Saving, undoing and redoing. Each works on the design as stored, whoever changed it last."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.building.undoing import undo
from combat.rules.ships.design import Design
from combat.shipyard import updates
from combat.shipyard.models import ShipDesign, Snapshot

MAX_UNDOS = 200  # for each editor


def history(draft: ShipDesign, member: Member) -> QuerySet[Snapshot]:
    """The steps that this member can undo or redo, last first."""
    return draft.snapshots.filter(Q(author=member) | Q(author=None)).order_by("-revision")


@transaction.atomic
def edit(draft: ShipDesign, member: Member, change: Callable[[Design], Design]) -> None:
    _lock(draft)
    if (design := change(draft.design)) != draft.design:
        own = history(draft, member)
        own.filter(undone=True).delete()
        own.filter(pk__in=own.values("pk")[MAX_UNDOS - 1 :]).delete()
        _advance(draft, design, member, undone=False)


@transaction.atomic
def step(draft: ShipDesign, member: Member, back: bool) -> str:
    """Undo or, going forward, redo. Says what fell short, if anything did."""
    _lock(draft)
    verb = "undo" if back else "redo"
    if not (last := history(draft, member).filter(undone=not back).first()):
        return f"You have nothing to {verb}."
    design, whole = undo(last.design, last.result, draft.design)
    last.delete()
    if design == draft.design:
        return f"Someone has worked there since, so that edit wasn’t {verb}ne."
    _advance(draft, design, member, undone=back)
    return "" if whole else f"Someone has worked there since, so only part of it was {verb}ne."


def _lock(draft: ShipDesign) -> None:
    """Wait for any other editor's save, and catch up with it."""
    locked = ShipDesign.objects.select_for_update().only("revision")
    if get_object_or_404(locked, pk=draft.pk).revision != draft.revision:
        draft.refresh_from_db()


def _advance(draft: ShipDesign, design: Design, member: Member, undone: bool) -> None:
    enforce_limits(design, checked=draft.design)
    draft.snapshots.create(
        revision=draft.revision, design=draft.design, result=design, author=member, undone=undone
    )
    draft.design, draft.revision, draft.editor = design, draft.revision + 1, member.name
    draft.save(update_fields=["design", "name", "revision", "editor", "updated"])
    transaction.on_commit(partial(updates.announce, draft.pk, draft.revision))
