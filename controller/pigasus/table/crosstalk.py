"""Decides which reader has a tag that several readers hear: the one that hears it most steadily."""

from collections.abc import Mapping
from dataclasses import replace

from pigasus.table.tag_on_reader import TagOnReader, TagsOnReaders, TagState, Trigger

# A tag that really moves is last read on the old pad before it is first read on the new, give or take
# the length of an exchange and the difference between two nodes' clocks.
_OVERLAP_US = 10_000
# How long two readers that hear one tag equally well are given to show which of them is wrong.
_CONTEST_US = 500_000
# How long a fitful reader must hear a tag without fail to take it from a reader that cannot be asked.
_STEADY_US = 1_000_000


class Crosstalk:
    """The rules for a tag that more than one reader hears. A read from the wrong reader is called a stray."""

    def __init__(self, tags: TagsOnReaders, blind_since_us: Mapping[int, int]) -> None:
        self._tags = tags
        self._blind_since_us = blind_since_us

    def rivals(self, tag: TagOnReader) -> list[TagOnReader]:
        """The same tag on the other working readers that hear it."""
        others = self._tags.elsewhere(tag)
        return [other for other in others if other.heard and other.reader not in self._blind_since_us]

    def hand_over(self, old: TagOnReader) -> None:
        """Call when a reader has lost a tag, or has failed. Another reader that hears the tag may then report
        it.
        """
        for other in self.rivals(old):
            if other.state is TagState.STRAY and all(
                each.state is TagState.STRAY for each in self.rivals(other)
            ):
                self._tags.apply(other, Trigger.UNCONTESTED)

    def doubt_overlaps(self, old: TagOnReader, missed_us: int, longest_move_us: int) -> None:
        """Call when a reader has lost a tag that another reader heard at the same time.

        One of the two reads was a stray. So the tag must lie on the other reader for the whole resting time
        again, and its arrival there is widened to cover both cases.
        """
        for new in self._tags.elsewhere(old):
            if not new.heard or new.span.by_us >= old.last_seen_us - _OVERLAP_US:
                continue
            new.since_us = missed_us
            if new.state is TagState.STRAY and old.rested:
                plainly_stray = new.falters_us or new.span.by_us < old.last_seen_us - longest_move_us
                after_us = old.last_seen_us if plainly_stray else new.span.after_us
                new.span = replace(new.span, after_us=after_us, asked_us=missed_us, by_us=missed_us)

    def rests_at_us(self, tag: TagOnReader, alone_us: int, rest_us: int) -> int | None:
        """When the tag counts as resting here, or None while another reader has the better claim.

        `alone_us` is when it would rest if no other reader heard it.
        """
        others = [other for other in self._tags.elsewhere(tag) if other.heard]
        if tag.reader in self._blind_since_us and (others or tag.state is TagState.STRAY):
            # What a failed reader last heard may be long out of date, so it wins no contest.
            return None
        due_us = alone_us
        for old in others:
            if old.rested and old.reader in self._blind_since_us:
                due_us = max(due_us, self._blind_since_us[old.reader] + rest_us)
                if tag.falters_us:
                    due_us = max(due_us, max(tag.falters_us[-1], tag.since_us) + _STEADY_US)
        for rival in self.rivals(tag):
            lead = _steadier_by(tag, rival)
            if lead == 0 and not rival.rested:
                due_us += _CONTEST_US
            elif lead < (2 if rival.rested else 1):
                return None
        return due_us


def _steadier_by(tag: TagOnReader, rival: TagOnReader) -> int:
    """How many more times the rival has faltered since both readers heard the tag."""
    both_us = max(tag.span.by_us, rival.span.by_us)
    theirs, ours = (sum(at_us >= both_us for at_us in each.falters_us) for each in (rival, tag))
    return theirs - ours
