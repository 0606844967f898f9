"""Works out whose light lies at each position, from where the ring walk found the readers.

The walk hears readers and cannot see lights. A light is glued in at its pad, and its string is plugged into
the hub beside it. So it moves when the table is turned or two hubs change names, but it does not follow a
ribbon into a wrong socket. A *layout* has, for each position, the rig's pad whose light lies there.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pigasus.rig import Rig
from pigasus.table.sightings import CENTRE


def layout_after_walk(rig: Rig, readers: Sequence[int]) -> list[int]:
    """`readers` is by position. Gives the layout that fits them best, and in a tie the rig file's own."""
    count, hub_of = len(readers), [reader.node for reader in rig.readers]

    def fit(layout: Sequence[int]) -> int:
        """A ribbon is more often in the wrong socket than in the wrong hub, so the hub counts double."""
        return sum(
            2 * (hub_of[pad] == hub_of[r]) + (pad == r) for pad, r in zip(layout, readers, strict=True)
        )

    layouts = [list(range(count))]
    for turn in range(count - 1):
        layout = _turned(count, turn)
        for swap in _hub_swaps(rig):
            layout = max(layout, [swap.get(pad, pad) for pad in layout], key=fit)
        layouts.append(layout)
    # A ring that was walked anticlockwise.
    layouts += (_turned(count, turn, direction=-1) for turn in range(count - 1))
    best = max(layouts, key=fit)
    # On a single hub, almost any muddle of ribbons fits some turn in part.
    return best if len(rig.nodes) > 1 or best == list(readers) else layouts[0]


def layout_during_walk(count: int, found: Sequence[int | None]) -> list[int]:
    """The light leads from pad 1. If the walker begins elsewhere, it joins them after two places.

    Two ribbons that are swapped cannot look like that, so they never make the light lead astray.
    """
    layouts = (_turned(count, turn) for turn in range(count - 1))
    return next((layout for layout in layouts if layout[1:3] == list(found[1:3])), list(range(count)))


def _turned(count: int, turn: int, direction: int = 1) -> list[int]:
    return [0, *(1 + (turn + direction * step) % (count - 1) for step in range(count - 1))]


def _hub_swaps(rig: Rig) -> Iterator[dict[int, int]]:
    """For each two like hubs of the ring, which pad becomes which if they change names."""
    hubs = ([reader.pad for reader in node.readers] for node in rig.nodes)
    for first, second in combinations((pads for pads in hubs if CENTRE not in pads), 2):
        if len(first) == len(second):
            yield dict(zip(first + second, second + first, strict=True))
