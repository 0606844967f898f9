"""Today's date, on a Pi that may have neither a clock of its own nor the internet."""

import time
from pathlib import Path

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


class Calendar:
    """The date, from the network's clock or else a tablet's. It only labels games and backups."""

    def __init__(self) -> None:
        self._tablet_lead_s: float | None = None

    def now_s(self) -> float:
        if self._tablet_lead_s is None or _SYNCHRONISED.exists():
            return time.time()
        return time.monotonic() + self._tablet_lead_s

    def learn(self, tablet_s: float) -> None:
        self._tablet_lead_s = tablet_s - time.monotonic()
