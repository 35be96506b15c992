"""Attacks, saves and damage: what is common to ships and creatures."""
