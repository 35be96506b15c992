"""The parts of the room's screen. Each module here is imported at the start, and adds its own."""
