"""Ship designs, the builder, and a campaign's ships and voyages."""
