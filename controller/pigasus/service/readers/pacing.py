"""How often each reader is to ask for tags."""

from pigasus.service.game.match import Match
from pigasus.service.ring import Ring
from pigasus.service.set_up.step import Step
from pigasus.table.sightings import CENTRE
from pigasus.table.source import Pace, ScanSettings
from pigasus.table.tag_on_reader import Change, ChangeKind

# Long enough for a node to get round to its resets, and over before the next card can be answered.
_LULL_US = 400_000


class Lull:
    """The moment after the last of several chips has left the cards, in which nobody races.

    Where each round is ended by the next one beginning, there is no other time to reset a reader.
    """

    def __init__(self) -> None:
        self.until_us = 0
        self._lying: set[str] = set()
        self._lifts = 0

    def see(self, change: Change, position: int, now_us: int) -> None:
        """Takes every change but those of mats."""
        if change.kind is ChangeKind.TOUCHED:
            self.until_us = self._lifts = 0
        elif position != CENTRE and change.kind is ChangeKind.RESTED:
            self._lying.add(change.uid)
        elif change.uid in self._lying and change.kind is ChangeKind.LIFTED:
            self._lying.remove(change.uid)
            self._lifts += 1
            if self._lifts > 1 and not self._lying:
                self.until_us = now_us + _LULL_US


def scan_settings(
    match: Match | None,
    ring: Ring,
    mats: frozenset[str],
    step: Step | None,
    *,
    idle: bool,
    lull: bool,
) -> ScanSettings:
    """An open round never dozes, however long the children think. In a `Lull` its readers may be reset."""
    at_table = match if match and not match.seating.on_screen else None
    in_round = at_table is not None and at_table.in_round
    if idle and not in_round:
        return ScanSettings((Pace.DOZING,) * len(ring.readers), mats, in_round)
    # The set-up learns from how tags come down, which only a racing reader sees from the start.
    paces = [Pace.RACING if step and step.borrows(n) else Pace.WATCHING for n in range(len(ring.readers))]
    if at_table:
        racing = at_table.game.racing(at_table.state)
        for reader, pad in ring.pads_by_reader(at_table.game).items():
            if pad in racing:
                paces[reader] = Pace.RACING
    return ScanSettings(tuple(paces), mats, in_round and not lull)
