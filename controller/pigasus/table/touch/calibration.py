"""What the table has learned about its readers and tags from landings, and the form in which it is stored."""

from dataclasses import dataclass, field
from typing import Any

from pigasus.table.touch.proofs import ThresholdProofs
from pigasus.table.touch.ranges import Ranges


@dataclass
class Calibration:
    """Each reader's range, each tag's reach, and which readers' thresholds are known to work."""

    ranges: Ranges = field(default_factory=Ranges)
    proofs: ThresholdProofs = field(default_factory=ThresholdProofs)
    unmeasured: set[int] = field(default_factory=set)
    """The readers whose last newcomer came without levels. This is not stored."""
    hand_us: int | None = None
    """When a tag was last seen coming down gradually, which means that hands are playing. Not stored."""
    landings: int = 0
    """Rises whenever something may have been learned."""

    @property
    def rough(self) -> set[int]:
        """The readers that are known to show nothing of how chips come down, and so are timed by entry."""
        return self.unmeasured.union(filter(self.proofs.doubted, self.proofs.scores))

    def dump(self) -> dict[str, Any]:
        return {
            **self.ranges.dump(),
            "proofs": {str(key): score for key, score in self.proofs.scores.items()},
        }

    @classmethod
    def load(cls, dumped: Any) -> "Calibration":
        """What is missing or cannot be read is simply learned again."""
        try:
            scores = {int(key): int(score) for key, score in dumped["proofs"].items()}
            return cls(Ranges.load(dumped), ThresholdProofs(scores))
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls()
