"""The board's layers and messages, which `combat.rooms.board` adds."""

from combat.rooms.board import hulls, labels, picking, plots, reins, tokens

__all__ = ["hulls", "labels", "picking", "plots", "reins", "tokens"]
