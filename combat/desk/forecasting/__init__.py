"""Forecasts on the site: asking for one, working it out beside the rooms, and showing it."""
