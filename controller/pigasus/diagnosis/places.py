"""Names pads in a finding, with the hub and the socket where their cables end."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pigasus.rig import BoardKind, NodeConfig
from pigasus.words import Text, joined, tr_plural

MOST_READERS_WITHOUT_HUB = 2
"""So few work on a breadboard, from the board's own 3.3 V."""


def in_ranges(numbers: Iterable[int], prefix: str = "") -> str:
    """As in "0, 1, 5–9"."""
    words: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [f"{prefix}{number}" for _, number in pairs]
        words += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(words)


def has_hub(node: NodeConfig) -> bool:
    return node.board is not BoardKind.OTHER and len(node.readers) > MOST_READERS_WITHOUT_HUB


class Places:
    """Takes the rig's numbers of pads. Where the ring walk has found another order, it says the ring's."""

    def __init__(self, nodes: Sequence[NodeConfig], by_position: Sequence[int] = ()) -> None:
        self._nodes = nodes
        self._numbers = {pad: position for position, pad in enumerate(by_position)}

    def pads(self, pads: Iterable[int]) -> Text:
        """As in "pads 3–5"."""
        numbers = [self._numbers.get(pad, pad) for pad in pads]
        return tr_plural("pad {numbers}", "pads {numbers}", len(numbers), numbers=in_ranges(numbers))

    def on_other_boards(self, pads: Iterable[int]) -> bool:
        """Whether they all belong to nodes that are somebody else's."""
        others = (node for node in self._nodes if node.board is BoardKind.OTHER)
        return {reader.pad for node in others for reader in node.readers}.issuperset(pads)

    def with_sockets(self, pads: Iterable[int]) -> Text:
        """As in "pad 7 (hub pico-2, socket 2)"."""
        wanted = set(pads)
        ends = [end for node in self._nodes if (end := sockets(node, wanted))]
        return joined([self.pads(wanted), " (", joined(ends, "; "), ")"], "") if ends else self.pads(wanted)


def sockets(node: NodeConfig, pads: set[int]) -> Text | None:
    """Those of this node's readers, as its hub is labelled. None without a hub, or without such a reader."""
    own = {place: reader.pad for place, reader in enumerate(node.readers, 1) if reader.pad in pads}
    if not own or not has_hub(node):
        return None
    labels = in_ranges(own) if node.board is BoardKind.PICO else in_ranges(own.values(), "J")
    return tr_plural(
        "hub {hub}, socket {labels}", "hub {hub}, sockets {labels}", len(own), hub=node.id, labels=labels
    )
