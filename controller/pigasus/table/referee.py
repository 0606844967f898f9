"""Decides which of two chips was first, from their spans alone."""

from dataclasses import dataclass, replace
from math import hypot

# In standard deviations of the lead. The first balances wrong winners against dead heats; see docs/touch.md.
_DECISIVE = 1.35
_MARGIN = 2.3


@dataclass(frozen=True, slots=True)
class Span:
    """When a tag came: after `after_us` and by `by_us`. It is an entry into the field, or an estimated touch.

    For an entry, the instant of a request is only known to lie between the clock readings round it.
    `after_us` is the reading before the last request that the tag did not answer. `asked_us` and `by_us`
    are the readings before and after the first that it did. So a tag that missed the very request that
    another answered has that one's `asked_us` as its `after_us`, and is known to be later although the
    two intervals overlap.

    `slack_us` is how far the node's clock may be from the table's. It matters only across readers.

    A touch has a `spread_us`. `asked_us` is then the best estimate, and the bounds are very likely, not sure.
    """

    after_us: int
    asked_us: int
    by_us: int
    slack_us: int = 0
    spread_us: int = 0
    """The standard deviation of the estimate, apart from `shared_us`."""
    shared_us: int = 0
    """The part that comes from not knowing the reader's range. It moves all chips there the same way."""
    stacked_us: int = 0
    """How much earlier it touched if it came down on another chip, which only a later chip can."""

    @classmethod
    def exactly(cls, at_us: int) -> "Span":
        return cls(at_us, at_us, at_us)

    @property
    def likeliest_us(self) -> int:
        return self.asked_us if self.spread_us else (self.after_us + self.by_us) // 2

    def shifted(self, us: int) -> "Span":
        return replace(self, after_us=self.after_us + us, asked_us=self.asked_us + us, by_us=self.by_us + us)


def margin_us(first: Span, second: Span) -> tuple[int, int]:
    """The least and the most by which `first` can have led `second` on one reader."""
    if first.spread_us or second.spread_us:
        least, most = _lead_us(first, second, _MARGIN)
        # Coming down on the other chip shortens a lead, but cannot reverse it.
        least = max(least - second.stacked_us, min(least, 0))
        most = min(most + first.stacked_us, max(most, 0))
    else:
        least, most = second.after_us - first.by_us, second.by_us - first.after_us
    return (max(least, 0) if _precedes(first, second) else least), most


def beats(first: Span, second: Span, dead_heat_us: int = 0) -> bool:
    """For one reader: whether `first` led beyond reasonable doubt, perhaps by over `dead_heat_us`."""
    return _precedes(first, second) and margin_us(first, second)[1] > dead_heat_us


def certainly_before(first: Span, second: Span) -> bool:
    """Whether `first` was earlier even if the two spans come from different nodes' clocks."""
    return first.by_us + first.slack_us < second.after_us - second.slack_us


def same_request(one: Span, other: Span) -> bool:
    """For one reader: whether both tags turned up at the same request, as tags do that lay there unheard."""
    return one.after_us == other.after_us or one.asked_us == other.asked_us


def _precedes(first: Span, second: Span) -> bool:
    if first.spread_us or second.spread_us:
        return _lead_us(first, second, _DECISIVE)[0] > 0
    return first.asked_us <= second.after_us and first.asked_us < second.asked_us


def _lead_us(first: Span, second: Span, deviations: float) -> tuple[int, int]:
    doubt_us = round(
        deviations * hypot(first.spread_us, second.spread_us, first.shared_us - second.shared_us)
    )
    (first_from, first_to), (second_from, second_to) = _core_us(first), _core_us(second)
    return second_from - first_to - doubt_us, second_to - first_from + doubt_us


def _core_us(span: Span) -> tuple[int, int]:
    return (span.asked_us, span.asked_us) if span.spread_us else (span.after_us, span.by_us)
