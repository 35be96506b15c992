"""Getting about: on deck, between ships and through open space."""
