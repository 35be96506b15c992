"""Spelljammer ship combat: the rules, and the Django apps that host them."""
