"""A battle's journal: its steps and snapshots, and reading and writing them."""
