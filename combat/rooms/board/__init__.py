"""The board: what is drawn on it, and what a pointer on it means."""
