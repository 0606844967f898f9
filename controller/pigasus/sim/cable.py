"""The link between a node and the host: bytes arrive late, in order, and sometimes not as they were sent."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random

from pigasus.sim.clock import Clock


@dataclass(frozen=True)
class Medium:
    """The assumed delays and buffer of a socket or a USB link. A delay includes waking
    the reading process.
    """

    least_us: int
    most_us: int
    stall_share: float
    longest_stall_us: int
    capacity: int


SOCKET = Medium(least_us=50, most_us=250, stall_share=0.005, longest_stall_us=5000, capacity=16384)
USB = Medium(least_us=150, most_us=1150, stall_share=0.01, longest_stall_us=20_000, capacity=4096)
STALLED_CAPACITY = 256
"""What a node can still write once the host has stopped reading: the buffer of its USB stack."""


class _OneWay:
    """The bytes that are under way in one direction."""

    def __init__(self, medium: Medium, chance: Random) -> None:
        self.due_us = inf
        self.noise = 0.0
        self.capacity = medium.capacity
        self.flying: deque[tuple[float, bytes]] = deque()
        self._medium, self._chance = medium, chance
        self._held = 0
        self._line = b""

    def put(self, data: bytes, now_us: float) -> int:
        data = data[: max(0, self.capacity - self._held)]
        taken = len(data)
        if self.noise or self._line:
            *lines, self._line = (self._line + data).split(b"\n")
            data = b"".join(self._disturb(line + b"\n") for line in lines)
        if data:
            medium, chance = self._medium, self._chance
            at_us = now_us + chance.uniform(medium.least_us, medium.most_us)
            if chance.random() < medium.stall_share:
                at_us += chance.uniform(0, medium.longest_stall_us)
            self.flying.append((at_us, data))
            self._held += len(data)
            self.due_us = self.flying[0][0]
        return taken

    def take(self, most: int, now_us: float) -> bytes:
        data, flying = b"", self.flying
        while flying and flying[0][0] <= now_us and len(data) < most:
            data += flying.popleft()[1]
        if len(data) > most:
            flying.appendleft((now_us, data[most:]))
            data = data[:most]
        self._held -= len(data)
        self.due_us = flying[0][0] if flying else inf
        return data

    def _disturb(self, line: bytes) -> bytes:
        chance = self._chance
        if chance.random() >= self.noise:
            return line
        place = chance.randrange(len(line))
        garbled = line[:place] + bytes([line[place] ^ chance.randrange(1, 256)]) + line[place + 1 :]
        return chance.choice((b"", line[:place], line[:place] + b"\n", garbled))


class SimCable:
    """A link with two ends. `send` and `receive` are the node's `NodePort`, `read` and
    `write` a `HostPort`.
    """

    def __init__(
        self, medium: Medium, chance: Random, node_clock: Clock, host_now_us: Callable[[], float]
    ) -> None:
        self.gone = False
        self._medium, self._node_clock, self._host_now_us = medium, node_clock, host_now_us
        self._up, self._down = _OneWay(medium, chance), _OneWay(medium, chance)
        self._stalled_until_us = -inf
        self._final_bytes: bytes | None = None
        self.due_us = inf
        """When the host next has something to read."""

    @property
    def node_due_us(self) -> float:
        """When the node next has something to read."""
        return self._down.due_us

    def send(self, data: bytes) -> int:
        taken = self._up.put(data, self._node_clock.now_us)
        self._look_ahead()
        return taken

    def receive(self, most: int) -> bytes:
        now_us = self._node_clock.now_us
        return self._down.take(most, now_us) if self._down.due_us <= now_us else b""

    def read(self) -> bytes:
        if self._final_bytes is not None:
            words, self._final_bytes, self.due_us = self._final_bytes, b"", inf
            if words:
                return words
            raise self._vanish()
        now_us = self._host_now_us()
        if now_us < self.due_us:
            return b""
        self._up.capacity = self._medium.capacity
        data = self._up.take(self._medium.capacity, now_us)
        self._look_ahead()
        return data

    def write(self, data: bytes) -> int:
        if self._final_bytes is not None:
            raise self._vanish()
        return self._down.put(data, self._host_now_us())

    def set_noise(self, share: float) -> None:
        self._up.noise = self._down.noise = share

    def stall(self, until_us: float) -> None:
        self._stalled_until_us = max(self._stalled_until_us, until_us)
        self._up.capacity = STALLED_CAPACITY
        self._look_ahead()

    def pull(self) -> None:
        """Unplugs the cable. The host still gets the first half of a line, as it would from a real port."""
        under_way = b"".join(data for _, data in self._up.flying) or b"pigasus/"
        self._final_bytes = under_way[: max(1, len(under_way.split(b"\n")[0]) // 2)]
        self.due_us = self._host_now_us()

    def _vanish(self) -> OSError:
        self.gone, self.due_us = True, inf
        return OSError("The port has gone.")

    def _look_ahead(self) -> None:
        self.due_us = max(self._up.due_us, self._stalled_until_us)
