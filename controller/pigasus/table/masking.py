"""Tells stacked tags, which silence each other, from tags that were lifted."""

from collections.abc import Mapping
from dataclasses import dataclass

from pigasus.table.tag_on_reader import ChangeKind, TagOnReader, TagsOnReaders

# The slowest hand takes 135 ms from the edge of the field to where it silences the chip below.
_DESCENT_US = 200_000
# Tags that fall silent at one moment are last heard up to a presence check apart.
_TOGETHER_US = 80_000
# A chip that is silenced on its way down may never have been identified. It is taken for a rival.
_UNNAMED = ""


@dataclass(slots=True)
class _ChipNear:
    """When a chip last came near a reader, and when it was last heard if it has gone missing since."""

    came_us: int
    last_seen_us: int | None = None


@dataclass(frozen=True, slots=True)
class _Mask:
    """A stack of tags that has silenced a reader."""

    below: TagOnReader
    """The mat that fell silent, or else the chip that was there."""
    rival: str | None = None
    """The chip that came down on it, where no mat gave the stack away."""


class Masking:
    """Knows which readers are masked: silenced by a stack. Nothing on a masked reader counts as lifted."""

    def __init__(self, tags: TagsOnReaders) -> None:
        self.mats: frozenset[str] = frozenset()
        self.racers: Mapping[str, str] = {}
        """Whose chip each tag is, while a race may be on."""
        self._tags = tags
        self._masks: dict[int, _Mask] = {}
        self._near: dict[tuple[str, int], _ChipNear] = {}

    def covers(self, reader: int) -> bool:
        return reader in self._masks

    def neared(self, uid: str, reader: int, at_us: int) -> None:
        if uid in self.racers or uid == _UNNAMED:
            self._near[uid, reader] = _ChipNear(at_us)

    def arrived(self, uid: str, reader: int, at_us: int) -> None:
        """Ends the mask on this reader, which hears again, and any mask that this chip caused elsewhere."""
        self.neared(uid, reader, at_us)
        for masked, mask in list(self._masks.items()):
            if masked == reader or mask.rival == uid:
                self._end(masked, at_us)

    def missed(self, tag: TagOnReader) -> None:
        """Masks the reader if its mat fell silent along with the chips on it. Nobody lifts a mat with its
        chips.
        """
        if near := self._near.get((tag.uid, tag.reader)):
            near.last_seen_us = tag.last_seen_us
        tags = self._tags.on(tag.reader)
        mat = next((each for each in tags if each.rested and each.uid in self.mats), None)
        if mat and len(tags) > 1 and not any(each.heard for each in tags):
            self._begin(_Mask(mat))

    def explain_silence(self, tag: TagOnReader) -> bool:
        """Masks the pad if this chip fell silent as another player's came down, and both are still silent."""
        heard = [each for each in self._tags if each.heard and each.uid not in self.mats]
        if tag.uid not in self.racers or any(each.reader == tag.reader for each in heard):
            return False
        for uid in (*self.racers, _UNNAMED):
            near = self._near.get((uid, tag.reader))
            if (
                self.racers.get(uid) != self.racers[tag.uid]
                and near is not None
                and _fell_silent_together(tag, near)
                and not any(each.uid in (uid, tag.uid) for each in heard)
            ):
                self._begin(_Mask(tag, uid))
                return True
        return False

    def tag_left(self, tag: TagOnReader, at_us: int) -> None:
        mask = self._masks.get(tag.reader)
        if mask and (mask.below is tag or self._tags.on(tag.reader) == [mask.below]):
            self._end(tag.reader, at_us)

    def forget_stacks(self, at_us: int) -> None:
        """Ends the masks on readers with no mat. Nothing there would show that a whole stack was taken away,
        so such a mask lasts for one round only.
        """
        for reader, mask in list(self._masks.items()):
            if mask.rival is not None:
                self._end(reader, at_us)

    def _begin(self, mask: _Mask) -> None:
        self._masks[mask.below.reader] = mask
        self._tags.report(mask.below, ChangeKind.MASKED, mask.below.last_seen_us)

    def _end(self, reader: int, at_us: int) -> None:
        """Whatever stays silent on the pad is absent from now on."""
        self._tags.report(self._masks.pop(reader).below, ChangeKind.UNMASKED, at_us)
        for tag in self._tags.on(reader):
            tag.fall_silent(at_us, at_us)


def _fell_silent_together(silent: TagOnReader, rival: _ChipNear) -> bool:
    together = rival.last_seen_us is None or abs(rival.last_seen_us - silent.last_seen_us) <= _TOGETHER_US
    return together and silent.last_seen_us - _DESCENT_US <= rival.came_us <= silent.missed_us
