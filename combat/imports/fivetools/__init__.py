"""The vehicles and monsters of 5etools."""
