"""The autopilot at a live table: drafting turns for the GM, and playing them."""
