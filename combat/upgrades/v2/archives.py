"""Version 2 of a campaign archive. Its snapshots, copies and logs each say their own version."""

from typing import Any

from combat.upgrades.v2 import designs, effects


def archive(manifest: dict[str, Any]) -> dict[str, Any]:
    for row in *manifest["characters"], *manifest["monsters"]:
        row["sheet"] = effects.sheet(row["sheet"])
    for row in *manifest["designs"], *manifest["ships"]:
        row["design"] = designs.design(row["design"])
    # A request to launch held only the name of whoever made it.
    players = {row["name"]: row["id"] for row in manifest["members"] if row["role"] != "gm"}
    for row in manifest["designs"]:
        name = row.pop("asked_by")
        row |= {"asker": players.get(name, row["author"]) if name else None, "declined": False}
    return manifest
