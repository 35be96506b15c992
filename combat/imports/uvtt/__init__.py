"""Universal VTT maps."""
