"""The ring walk: one chip is put on every place in turn, which shows how the readers are wired."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pigasus.service.inventory import Inventory
from pigasus.service.notices import OtherChipWalked, PlaceWalked, PlaceWalkedAgain, WalkDone
from pigasus.service.ring import Ring
from pigasus.service.set_up.step import Announce
from pigasus.table.sightings import Sighting, TagArrived, TagFaint, TagMissing, TagNear
from pigasus.table.tag_on_reader import Change, ChangeKind

# A hand may bounce a chip once. A reader that loses it this often is at fault.
_WEAK_FALTERS = 2
# Gaps shorter than this are the reader's; longer ones are a hand's.
_FLICKER_US = 300_000
_OVERLAP_US = 30_000


Grade: TypeAlias = Literal["good", "weak", "dead"]


@dataclass(slots=True)
class WalkProgress:
    """All that is stored of a walk, on a table with `reader_count` readers."""

    reader_count: int
    found: list[int | None] = field(default_factory=list)
    """The readers by position. None where the parent said that nothing happens."""
    uid: str | None = None
    """The chip that walks. Any other might have been dropped by a child."""
    heard: list[int] = field(default_factory=list)
    falters: dict[int, int] = field(default_factory=dict)
    """By reader, counted only as far as makes it weak."""
    pairs: list[tuple[int, int]] = field(default_factory=list)
    """The readers that heard the chip at once."""


@dataclass(frozen=True, slots=True)
class WalkView:
    """How each place walked so far did, and the pairs of positions whose readers heard the chip at once.

    A walk that is `done` has `learned` the wiring only if most places answered. `again` is the position of
    a place that has just been repeated, and `other_chip` says that another chip than the first was put down.
    """

    places: list[Grade]
    done: bool
    learned: bool
    cross_talk: list[list[int]]
    again: int | None
    other_chip: bool


class Walk:
    """Learns one position after another. The table takes the wiring only when all have had their turn."""

    def __init__(
        self,
        progress: WalkProgress,
        ring: Ring,
        learn: Callable[[list[int]], None],
        inventory: Inventory,
        announce: Announce,
    ) -> None:
        self.progress = progress
        self._ring = ring
        self._learn = learn
        self._inventory = inventory
        self._announce = announce
        self._again: int | None = None
        self._other_chip: Change | None = None
        self._since_us: dict[tuple[str, int], int] = {}
        self._left_us: dict[tuple[str, int], int] = {}

    @property
    def done(self) -> bool:
        return len(self.progress.found) == self.progress.reader_count

    def borrows(self, reader: int) -> bool:
        return not self.done

    def see_sighting(self, sighting: Sighting) -> None:
        """Takes the readers' raw reports, which include tags that are heard but never come down."""
        if isinstance(sighting, TagNear) and not sighting.uid:
            # The reader heard a tag, and could not read its UID.
            self._note_heard(sighting.reader)
            self._note_falter(sighting.reader)
        if not isinstance(sighting, TagArrived | TagMissing | TagFaint):
            return
        if sighting.uid in self._inventory.mats or self.progress.uid not in (None, sighting.uid):
            return
        key = sighting.uid, sighting.reader
        if isinstance(sighting, TagFaint):
            self._note_falter(sighting.reader)
        elif isinstance(sighting, TagArrived):
            self._note_heard(sighting.reader)
            self._since_us[key] = sighting.span.by_us
            if key in self._left_us and sighting.span.by_us - self._left_us[key] < _FLICKER_US:
                self._note_falter(sighting.reader)
        elif key in self._since_us:
            self._note_overlaps(sighting, self._since_us.pop(key))
            self._left_us[key] = sighting.last_seen_us

    def see(self, change: Change) -> None:
        if self.done or change.kind is not ChangeKind.RESTED or change.uid in self._inventory.mats:
            return
        self._forget_remarks()
        found = self.progress.found
        if self.progress.uid not in (None, change.uid):
            self._other_chip = change
            self._announce(OtherChipWalked())
            return
        self.progress.uid = change.uid
        if change.reader in found:
            self._again = found.index(change.reader)
            self._announce(PlaceWalkedAgain(self._again))
        else:
            self._advance(change.reader)

    def take_any_chip(self) -> None:
        """The next chip that is put down walks on."""
        self._forget_remarks()
        self.progress.uid = None

    def take_other_chip(self) -> None:
        """The parent goes on with the other chip, which counts where it was put down."""
        if change := self._other_chip:
            self.take_any_chip()
            self.see(change)

    def skip(self) -> None:
        if not self.done:
            self._forget_remarks()
            self._advance(None)

    def undo(self) -> None:
        if self.progress.found:
            self.progress.found.pop()
            self.take_any_chip()

    def view(self) -> WalkView:
        progress, readers = self.progress, self._readers()
        # Stray reads are fitful too, but they are no sign of weakness.
        weak = {r for r, falters in progress.falters.items() if falters >= _WEAK_FALTERS}.difference(
            *progress.pairs
        )

        def grade(found: int | None, reader: int | None) -> Grade:
            if found is None:
                return "weak" if reader in progress.heard else "dead"
            return "weak" if found in weak else "good"

        pairs = [sorted(map(readers.index, pair)) for pair in progress.pairs if set(pair) <= set(readers)]
        return WalkView(
            places=list(map(grade, progress.found, readers)),
            done=self.done,
            learned=self._learned,
            cross_talk=sorted(pairs),
            again=self._again,
            other_chip=self._other_chip is not None,
        )

    @property
    def _learned(self) -> bool:
        return self.done and 2 * self.progress.found.count(None) < self.progress.reader_count

    def _forget_remarks(self) -> None:
        self._again = self._other_chip = None

    def _note_heard(self, reader: int) -> None:
        if reader not in self.progress.heard:
            self.progress.heard.append(reader)

    def _note_falter(self, reader: int) -> None:
        self.progress.falters[reader] = min(_WEAK_FALTERS, self.progress.falters.get(reader, 0) + 1)

    def _note_overlaps(self, gone: TagMissing, came_us: int) -> None:
        """Two readers heard the chip at once if one heard it for all the time that the other did."""
        for (uid, reader), since_us in self._since_us.items():
            first_us, second_us = sorted((since_us, came_us))
            if uid == gone.uid and (first_us == since_us or second_us < gone.last_seen_us - _OVERLAP_US):
                pair = min(reader, gone.reader), max(reader, gone.reader)
                self.progress.pairs = sorted({*self.progress.pairs, pair})

    def _advance(self, reader: int | None) -> None:
        self.progress.found.append(reader)
        if not self.done:
            self._announce(PlaceWalked(len(self.progress.found) - 1, reader is not None))
            return
        if self._learned:
            self._learn([reader for reader in self._readers() if reader is not None])
        self._announce(WalkDone(self._learned))

    def _readers(self) -> list[int | None]:
        """By position. In the end a silent place keeps the reader that it had, unless that one turned up."""
        found, before = self.progress.found, self._ring.readers
        if not self.done:
            return found
        kept = {p: before[p] for p, reader in enumerate(found) if reader is None and before[p] not in found}
        spare = iter(sorted(set(before) - {*found, *kept.values()}))
        return [kept[p] if p in kept else next(spare) if r is None else r for p, r in enumerate(found)]
