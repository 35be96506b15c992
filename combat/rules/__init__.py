"""The game in plain Python: no Django, no clock, no global random."""
