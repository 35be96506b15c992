"""Stat blocks, whichever bestiary they come from."""
