"""Records all that passes between the host and its nodes, and plays it back through the same links.

`docs/hardware-tests.md` gives the format.
"""

import contextlib
import errno
import json
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from pigasus.link.lines import HostPort
from pigasus.link.links import NodeLinks
from pigasus.rig import Rig
from pigasus.rig.file import as_toml, parse_rig
from pigasus.table import sightings as seen
from pigasus.table.sightings import Sighting
from pigasus.table.source import Pace, ScanSettings
from pigasus.words import Malformed, Refused, verbatim

log = logging.getLogger(__name__)

FORMAT, VERSION = "pigasus-recording", 1
LIMIT_BYTES = 200_000_000
_LONGEST_LINE = 65_536

KIND_NAMES: Mapping[type[Sighting], str] = {
    seen.SignalLevels: "levels",
    seen.TagNear: "neared",
    seen.TagArrived: "arrived",
    seen.TagMissing: "missed",
    seen.TagFaint: "faint",
    seen.ReaderBlind: "blind",
    seen.TagsListed: "surveyed",
    seen.ButtonChanged: "button",
}
"""What `pigasus doctor --play --json` calls each sighting. Programs read these, so they never change."""


class Recorder:
    """Wraps the ports and the clock of `NodeLinks`, and writes all that they give to a file.

    Its clock moves only when an entry is written, so that playback is exact.
    """

    def __init__(
        self, path: Path, rig: Rig, ports: Callable[[], Iterable[HostPort]], now_us: Callable[[], int]
    ) -> None:
        try:
            self._file = path.open("x", encoding="ascii")
        except OSError as error:
            raise Refused(
                "unwritable",
                verbatim(
                    f"Cannot record to {path}: {error.strerror}. Name a new file in a folder of your own."
                ),
            ) from None
        self._ports, self._clock = ports, now_us
        self._recorded: dict[HostPort, _RecordedPort] = {}
        self._opened = self._bytes = 0
        self._now_us = self._flushed_us = now_us()
        self._write({"format": FORMAT, "version": VERSION, "at_us": self._now_us, "rig": as_toml(rig)})

    def now_us(self) -> int:
        return self._now_us

    def polling(self) -> None:
        self.note("poll", advance=True)

    def configuring(self, settings: ScanSettings) -> None:
        serial, readers = settings.recheck
        later = settings.measure, serial, sorted(readers)
        self.note(
            "orders", list(settings.paces), sorted(settings.mats), settings.in_round, *later, advance=True
        )

    def ports(self) -> Iterable[HostPort]:
        present = list(self._ports())
        for port in [port for port in self._recorded if port not in present]:
            self.note("gone", self._recorded.pop(port).number)
        for port in present:
            if port not in self._recorded:
                self._opened += 1
                self._recorded[port] = _RecordedPort(self, port, self._opened)
                self.note("open", self._opened)
        return self._recorded.values()

    def note(self, kind: str, *details: object, advance: bool = False) -> None:
        if advance:
            self._now_us = self._clock()
        self._write([self._now_us, kind, *details])

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()

    def _write(self, entry: object) -> None:
        if self._file.closed:
            return
        try:
            if self._bytes > LIMIT_BYTES:
                raise OSError(errno.EFBIG, f"it has reached {LIMIT_BYTES // 10**6} MB")
            self._bytes += self._file.write(json.dumps(entry, separators=(",", ":")) + "\n")
            if self._now_us - self._flushed_us > 500_000:
                self._flushed_us = self._now_us
                self._file.flush()
        except OSError as error:
            log.warning("The recording %s ends here: %s. Play goes on.", self._file.name, error.strerror)
            self.close()


class _RecordedPort:
    def __init__(self, recorder: Recorder, port: HostPort, number: int) -> None:
        self._recorder, self._port, self.number = recorder, port, number

    def read(self) -> bytes:
        try:
            data = self._port.read()
        except OSError:
            self._recorder.note("gone", self.number)
            raise
        if data:
            self._recorder.note("node", self.number, data.decode("latin-1"), advance=True)
        return data

    def write(self, data: bytes) -> int:
        if taken := self._port.write(data):
            self._recorder.note("host", self.number, data[:taken].decode("latin-1"))
        return taken


class Playback:
    """Gives the sightings that the recorded table gave, as fast as they can be worked out."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._line = 0
        self._entries = self._read()
        head = next(self._entries, None)
        if not isinstance(head, dict) or head.get("format") != FORMAT:
            self._refuse("this is no recording. Make one with --record")
        if head.get("version") != VERSION:
            self._refuse(f"this Pigasus plays recordings of version {VERSION}. Upgrade Pigasus")
        if not isinstance(head.get("rig"), str) or not isinstance(head.get("at_us"), int):
            self._refuse("its first line is damaged")
        self.rig = parse_rig(path, head["rig"])
        self.start_us = self.now_us = int(head["at_us"])
        self._ports: dict[int, _PlayedPort] = {}
        self.links = NodeLinks(self.rig, self._ports.values, lambda: self.now_us)

    def __iter__(self) -> Iterator[Sighting]:
        # What a poll read stands after it, so each poll is made once the next has come.
        due_us: int | None = None
        for entry in self._entries:
            match entry:
                case [int(at_us), "poll"]:
                    yield from self._poll(due_us)
                    due_us = at_us
                case [int(at_us), "orders", list(paces), list(mats), bool(in_round), *later]:
                    yield from self._poll(due_us)
                    due_us, self.now_us = None, max(self.now_us, at_us)
                    settings = ScanSettings(self._paces(paces), frozenset(map(str, mats)), in_round)
                    self.links.configure(self._completed(settings, later))
                case [int(), "open", int(number)]:
                    self._ports[number] = _PlayedPort(self)
                case [int(at_us), "node", int(number), str(text)] if number in self._ports:
                    self._ports[number].arrivals.append((at_us, text.encode("latin-1", "replace")))
                case [int(), "gone", int(number)]:
                    if number in self._ports:
                        self._ports[number].gone = True
                case [int(), "host", int(), str()]:
                    pass
                case _:
                    self._refuse("this entry makes no sense. The file was changed or damaged")
        yield from self._poll(due_us)

    def _poll(self, at_us: int | None) -> Iterable[Sighting]:
        if at_us is None:
            return ()
        self.now_us = max(self.now_us, at_us)
        sightings = self.links.poll().sightings
        for number in [number for number, port in self._ports.items() if port.gone]:
            del self._ports[number]
        return sightings

    def _completed(self, settings: ScanSettings, later: list[Any]) -> ScanSettings:
        """Adds the fields that older recordings lack. They affect the pings, and so the
        matching of clocks.
        """
        match later:
            case []:
                return settings
            case [bool(measure), int(serial), list(readers)] if all(isinstance(r, int) for r in readers):
                return replace(settings, measure=measure, recheck=(serial, frozenset(readers)))
        self._refuse("these are no orders. The file was changed or damaged")

    def _paces(self, words: list[Any]) -> tuple[Pace, ...]:
        if len(words) < len(self.rig.readers) or any(word not in tuple(Pace) for word in words):
            self._refuse("these are no paces. The file was changed or damaged")
        return tuple(map(Pace, words))

    def _read(self) -> Iterator[Any]:
        try:
            with self._path.open(encoding="utf-8-sig", errors="replace") as file:
                while line := file.readline(_LONGEST_LINE):
                    self._line += 1
                    try:
                        if line.strip():
                            yield json.loads(line.encode("ascii"), parse_int=_whole)
                    except (ValueError, RecursionError):
                        # A recording that was cut off with its program ends in mid-line.
                        if line.endswith("\n") or len(line) == _LONGEST_LINE:
                            yield None
        except OSError as error:
            self._refuse(f"cannot read it: {error.strerror}")

    def _refuse(self, cause: str) -> NoReturn:
        where = f"{self._path}, line {self._line}" if self._line else self._path
        raise Malformed("bad-recording", verbatim(f"{where}: {cause}."))


def _whole(digits: str) -> int:
    if not 0 <= int(digits) < 2**53:
        raise ValueError(digits)
    return int(digits)


class _PlayedPort:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.arrivals: deque[tuple[int, bytes]] = deque()
        self.gone = False

    def read(self) -> bytes:
        if self.arrivals:
            at_us, data = self.arrivals.popleft()
            self._playback.now_us = max(self._playback.now_us, at_us)
            return data
        if self.gone:
            raise OSError(errno.ENODEV, "gone")
        return b""

    def write(self, data: bytes) -> int:
        return len(data)
