"""The one form for a sheet: in the admin, on a character's page, for a monster, and in the room."""

from combat.campaigns.sheet_form.form import SheetForm

__all__ = ["SheetForm"]
