"""Reads along on a simulated table's cables, to show what a node said about a race."""

from collections.abc import Callable, Collection, Iterator

from pigasus.sim.computer import SimComputer
from pigasus.sim.rigs import SimRig
from pigasus_node import ticks

_HEAD_WORDS = 4
_RECENT_US = 10_000_000


class Wiretap:
    """Keeps a copy of all that the nodes send."""

    def __init__(self, rig: SimRig) -> None:
        self._machines = {pad: machine for machine in rig.machines for pad in machine.hardware.by_pad}
        self._heard = {machine: bytearray() for machine in rig.machines}
        for machine, heard in self._heard.items():
            vars(machine.cable)["read"] = _copying(machine.cable.read, heard)

    def clear(self) -> None:
        for heard in self._heard.values():
            heard.clear()

    def lines_about(self, pad: int, uids: Collection[str], zero_us: int) -> Iterator[str]:
        """With each number that could be a recent tick turned into milliseconds from `zero_us`."""

        def shown(word: str) -> str:
            since_us = _true_us(self._machines[pad], word) - zero_us if word.isdecimal() else _RECENT_US
            return f"{since_us / 1000:.1f}" if len(word) > 3 and abs(since_us) < _RECENT_US else word

        for verb, _, uid, *rest in self._reports(pad, uids):
            yield " ".join([verb, uid, *map(shown, rest)])

    def _reports(self, pad: int, uids: Collection[str]) -> Iterator[list[str]]:
        """A report that was sent again is given once."""
        for line in dict.fromkeys(self._heard[self._machines[pad]].decode().split("\n")[:-1]):
            words = line.partition("*")[0].split()[_HEAD_WORDS:]
            if len(words) > 2 and words[1] == str(pad) and words[2] in uids:
                yield words


def _copying(read: Callable[[], bytes], into: bytearray) -> Callable[[], bytes]:
    def copy() -> bytes:
        data = read()
        into.extend(data)
        return data

    return copy


def _true_us(machine: SimComputer, tick: str) -> int:
    """But for the drift of the node's clock since then, which is the same for times that are close."""
    return round(machine.clock.now_us) + ticks.diff(int(tick) & ticks.MASK, machine.board.ticks_us())
