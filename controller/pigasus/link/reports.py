"""Turns one node's reports into sightings, and remembers what the table has been told."""

import re

from pigasus.link.clock import NodeClock
from pigasus.table.referee import Span
from pigasus.table.sightings import (
    ButtonChanged,
    LevelReading,
    ReaderBlind,
    Sighting,
    SignalLevels,
    TagArrived,
    TagFaint,
    TagMissing,
    TagNear,
    TagsListed,
    threshold_db,
)
from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus_node.ticks import MASK

_UID = re.compile(r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}")
_READINGS = re.compile(r"-|([0-9A-F]{6})+")
_MOST_TAGS = 32
# How long a reader may have been failing before its node says so.
_UNNOTICED_US = 2_000_000
_LONG_AGO_US = 3_600_000_000
_TROUBLES = {trouble.value: trouble for trouble in ReaderTrouble if not trouble.value.startswith("node-")}


def number(word: str) -> int:
    if not (word.isdecimal() and len(word) <= 10 and int(word) <= MASK):
        raise ValueError(word)
    return int(word)


class ReportDecoder:
    """Appends a sighting for each report. It lasts through the node's restarts, so no tag arrives twice."""

    def __init__(self, node: str, readers: list[int], sightings: list[Sighting], now_us: int) -> None:
        self.health = {reader: ReaderHealth(reader, node) for reader in readers}
        self.firmware: str | None = None
        """The id that the node named in its latest state."""
        self._node = node
        self._sightings = sightings
        self._present: dict[int, dict[str, None]] = {reader: {} for reader in readers}
        self._blind = set(readers)
        self._unreachable: set[int] = set()
        self._worked_us = dict.fromkeys(readers, now_us - _LONG_AGO_US)
        self._down = False
        self._not_in_state: set[int] = set()
        sightings.extend(ReaderBlind(reader, now_us) for reader in readers)

    def lose(self, at_us: int) -> None:
        """Marks all readers blind. The node has fallen silent, having reported everything up to `at_us`."""
        for reader in sorted(self._present.keys() - self._blind - self._unreachable):
            self._sightings.append(ReaderBlind(reader, at_us))
            self._worked_us[reader] = at_us
        self._unreachable = set(self._present)
        if self._down:
            self._press(False, at_us)

    def regain(self, at_us: int) -> None:
        """Lists the tags on each working reader again, now that the host is up to date with the node."""
        for reader in self._not_in_state:
            # The node was flashed from another rig file, and the remedy is the same as for old firmware.
            self.health[reader] = ReaderHealth(reader, self._node, ReaderTrouble.NODE_VERSION)
        for reader in sorted(self._unreachable - self._blind):
            self._sightings.append(TagsListed(reader, frozenset(self._present[reader]), at_us))
        self._unreachable.clear()

    def expect_state(self) -> None:
        """The node is about to report its full state, and until then no reader counts as working."""
        self.firmware = None
        self._blind, self._not_in_state = set(self._present), set(self._present)
        self._unreachable.clear()

    def take(self, words: list[str], clock: NodeClock) -> None:
        """Applies one report. It raises `ValueError` if the report makes no sense."""

        def time(word: str) -> int:
            return clock.table_us(number(word))

        match words:
            case ["arrived", reader, uid, after, asked, by]:
                where, asked_us, by_us = self._reader(reader), time(asked), time(by)
                after_us = min(self._worked_us[where], asked_us) if after == "-" else time(after)
                if not after_us <= asked_us <= by_us:
                    raise ValueError(words)
                self._arrive(where, _uid(uid), Span(after_us, asked_us, by_us, clock.slack_us))
            case ["levels", reader, uid, "0" | "1" as more, at, readings]:
                taken = _readings(readings, time(at))
                self._sightings.append(SignalLevels(self._reader(reader), _uid(uid), taken, more == "1"))
            case ["neared", reader, at]:
                self._sightings.append(TagNear(self._reader(reader), "", time(at)))
            case ["missed", reader, uid, seen, at, *silent] if len(silent) < 2:
                missed = TagMissing(self._reader(reader), uid, time(seen), time(at), *map(time, silent))
                if uid in self._present[missed.reader]:
                    del self._present[missed.reader][uid]
                    self._sightings.append(missed)
            case ["faint", reader, uid, at]:
                self._sightings.append(TagFaint(self._reader(reader), _uid(uid), time(at)))
            case ["blind", reader, at]:
                self._go_blind(self._reader(reader), time(at))
            case ["surveyed", reader, at, *uids]:
                self._list_tags(self._reader(reader), uids, time(at))
            case ["button", "down" | "up" as way, at] if (way == "down") != self._down:
                self._press(way == "down", time(at))
            case ["firmware", firmware]:
                self.firmware = firmware
            case ["health", reader, health, percent, version]:
                where, rate = self._reader(reader), min(number(percent), 100) / 100
                trouble = _TROUBLES.get(health)
                self._not_in_state.discard(where)
                self.health[where] = ReaderHealth(where, self._node, trouble, rate, number(version) or None)

    def _reader(self, word: str) -> int:
        if number(word) not in self._present:
            raise ValueError(word)
        return int(word)

    def _arrive(self, reader: int, uid: str, span: Span) -> None:
        present = self._present[reader]
        if uid not in present:
            if len(present) == _MOST_TAGS:
                del present[next(iter(present))]
            present[uid] = None
            self._sightings.append(TagArrived(reader, uid, span))

    def _go_blind(self, reader: int, at_us: int) -> None:
        if reader not in self._blind:
            self._blind.add(reader)
            self._worked_us[reader] = at_us - _UNNOTICED_US
            self._sightings.append(ReaderBlind(reader, at_us))

    def _list_tags(self, reader: int, uids: list[str], at_us: int) -> None:
        self._present[reader] = {uid: None for uid in uids if uid in self._present[reader]}
        self._blind.discard(reader)
        self._sightings.append(TagsListed(reader, frozenset(self._present[reader]), at_us))

    def _press(self, down: bool, at_us: int) -> None:
        self._down = down
        self._sightings.append(ButtonChanged(down, at_us))


def _uid(word: str) -> str:
    if not _UID.fullmatch(word):
        raise ValueError(word)
    return word


def _readings(word: str, from_us: int) -> tuple[LevelReading, ...]:
    if not _READINGS.fullmatch(word):
        raise ValueError(word)
    values = (int(word[start : start + 6], 16) for start in range(0, len(word) - 1, 6))
    return tuple(
        LevelReading(
            from_us + 10 * (value >> 8), threshold_db(value >> 4 & 7, value & 15), bool(value & 0x80)
        )
        for value in values
    )
