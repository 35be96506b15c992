"""The GM's own tools in the room. Most open as a drawer over the console, beside the board."""
