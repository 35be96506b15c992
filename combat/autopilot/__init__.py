"""Plays a side through the engine's own commands, and forecasts a fight by playing it often."""
