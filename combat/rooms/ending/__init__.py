"""Ending a battle: its summary, and what it leaves in the campaign."""
