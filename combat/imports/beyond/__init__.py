"""Characters from D&D Beyond."""
