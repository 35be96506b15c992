"""The pages by which people get in, take seats and keep their sheets."""
