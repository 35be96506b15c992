"""How fast one person may send."""

import time

from django.conf import settings

from combat.rules.errors import require

BURST_SECONDS = 2
LOOKS_A_COMMAND = 3  # previews and rulers follow a pointer, so they come faster


class Throttle:
    def __init__(self) -> None:
        self._busy_until: dict[tuple[int, bool], float] = {}

    def count(self, member_id: int, stored: bool) -> None:
        rate = settings.COMMANDS_A_SECOND * (1 if stored else LOOKS_A_COMMAND)
        now = time.monotonic()
        until = max(now, self._busy_until.get((member_id, stored), now)) + 1 / rate
        require(until <= now + BURST_SECONDS, f"Slow down: the limit is {rate} a second.")
        self._busy_until[member_id, stored] = until
