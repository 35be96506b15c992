"""Battles, their steps, and the live room."""
