"""Where things are: decks, paths, cover, and hulls in open space."""
