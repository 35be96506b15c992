"""Rooms that are open in this process, and the sockets in them."""
