"""Readers that turn other tools’ files into rules types. `files.read_file` is the way in."""
