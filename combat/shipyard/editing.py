"""Saving, undoing and redoing. Each works on the design as stored, whoever changed it last."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from combat.campaigns.models import Member
from combat.rules.building.limits import enforce_limits
from combat.rules.building.undoing import Undone, undo
from combat.rules.ships.design import Design
from combat.shipyard import updates
from combat.shipyard.models import ShipDesign, Snapshot

MAX_UNDOS = 200  # for each editor
T = TypeVar("T")


def history(draft: ShipDesign, member: Member) -> QuerySet[Snapshot]:
    """The steps that this member can undo or redo, last first."""
    return draft.snapshots.filter(Q(author=member) | Q(author=None)).order_by("-revision")


def edit(draft: ShipDesign, member: Member, change: Callable[[Design], Design]) -> None:
    with _locked_with(draft, lambda: change(draft.design)) as design:
        if design != draft.design:
            own = history(draft, member)
            own.filter(undone=True).delete()
            own.filter(pk__in=own.values("pk")[MAX_UNDOS - 1 :]).delete()
            _advance(draft, design, member, undone=False)


def step(draft: ShipDesign, member: Member, back: bool) -> str:
    """Undo or, going forward, redo. Says what fell short, if anything did."""
    verb = "undo" if back else "redo"

    def take_back() -> tuple[Snapshot, Undone] | None:
        last = history(draft, member).filter(undone=not back).first()
        return (last, undo(last.design, last.result, draft.design)) if last else None

    with _locked_with(draft, take_back) as taken:
        if not taken:
            return f"You have nothing to {verb}."
        last, (design, whole) = taken
        last.delete()
        if design == draft.design:
            return f"Someone has worked there since, so that edit wasn’t {verb}ne."
        _advance(draft, design, member, undone=back)
    return "" if whole else f"Someone has worked there since, so only part of it was {verb}ne."


@contextmanager
def _locked_with(draft: ShipDesign, work: Callable[[], T]) -> Iterator[T]:
    """Locks the design, and gives what `work` makes of it as it now stands.

    SQLite's lock stops every room, so the work is done first, and again only if another editor
    has saved meanwhile.
    """
    result = work()
    with transaction.atomic():
        locked = ShipDesign.objects.select_for_update().only("revision")
        if get_object_or_404(locked, pk=draft.pk).revision != draft.revision:
            draft.refresh_from_db()
            result = work()
        yield result


def _advance(draft: ShipDesign, design: Design, member: Member, undone: bool) -> None:
    enforce_limits(design, checked=draft.design)
    draft.snapshots.create(
        revision=draft.revision, design=draft.design, result=design, author=member, undone=undone
    )
    draft.design, draft.revision, draft.editor = design, draft.revision + 1, member.name
    draft.save(update_fields=["design", "name", "revision", "editor", "updated"])
    transaction.on_commit(partial(updates.announce, draft.pk, draft.revision))
