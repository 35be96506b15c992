"""The page on which a design is drawn."""
