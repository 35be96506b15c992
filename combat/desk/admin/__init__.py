"""Importing a module registers its pages, and `campaigns` imports the rest for its inlines."""

from combat.desk.admin import accounts, campaigns, designs  # noqa: F401
