"""A whole campaign as one file, which another server can take in."""
