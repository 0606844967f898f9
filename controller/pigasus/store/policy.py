"""The backup policy in numbers: when a backup is due, and which one goes first. docs/storage.md states it.

Nothing here looks at a date. A Pi has no clock, and a tablet can tell it any day at all.
"""

from collections.abc import Sequence

START_DELAY_S = 5.0
"""The backup at the start waits this long, so that the first page does not wait for it."""

BYTES_PER_CHANGE = 2_000_000
"""A store of N times this size is backed up after every Nth game or edit, which bounds the card's wear."""

LONGEST_PAUSE_S = 20 * 3600
"""However large the store, a change is backed up if the last backup is this old."""

MOST_KEPT = 15
MOST_KEPT_BYTES = 1_000_000_000
LATEST_KEPT = 3
"""These are not thinned out, and stay even where they take more than `MOST_KEPT_BYTES`."""

REACH = 200
"""The oldest backup goes once the next one is this many backups old."""

RESERVE_BYTES = 16_000_000
"""Room that is set aside for play on a full card. The write-ahead log takes 4 MB, and a game adds 10 kB."""


def is_due(store_bytes: int, changes: int, since_last_s: float | None) -> bool:
    """`changes` counts games and edits since the last backup. `since_last_s` is None until a run's first."""
    return (
        since_last_s is None or since_last_s >= LONGEST_PAUSE_S or changes * BYTES_PER_CHANGE >= store_bytes
    )


def is_too_many(sizes_bytes: Sequence[int]) -> bool:
    """Whether one of the automatic backups, which have these sizes, should go."""
    count = len(sizes_bytes)
    return count > MOST_KEPT or (count > LATEST_KEPT and sum(sizes_bytes) > MOST_KEPT_BYTES)


def next_to_go(numbers: Sequence[int]) -> int:
    """Of two or more automatic backups, newest first, the one that is missed least. Never the newest.

    That is the one whose neighbours are closest together for its age, so the gaps widen into the past.
    """
    between = range(LATEST_KEPT, len(numbers) - 1)
    if not between or numbers[0] - numbers[-2] >= REACH:
        return numbers[-1]
    return numbers[min(between, key=lambda i: (numbers[i - 1] - numbers[i + 1]) / (numbers[0] - numbers[i]))]
