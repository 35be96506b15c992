"""The board's layers and messages, which `combat.rooms.board` adds."""

from combat.rooms.board import (
    aim,
    hulls,
    labels,
    picking,
    plots,
    reins,
    roll_call,
    shading,
    signals,
    tokens,
)

__all__ = [
    "aim",
    "hulls",
    "labels",
    "picking",
    "plots",
    "reins",
    "roll_call",
    "shading",
    "signals",
    "tokens",
]
