"""Making a design: hulls, edits, checks and the figures that follow."""
