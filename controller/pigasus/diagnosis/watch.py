"""Follows what the real scanner reports, and keeps what is needed to judge readers by it."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from pigasus.diagnosis.findings import ReaderResults
from pigasus.table.sightings import (
    ButtonChanged,
    ReaderBlind,
    Sighting,
    TagArrived,
    TagFaint,
    TagMissing,
    TagNear,
    TagsListed,
)
from pigasus.table.source import ReaderHealth, ReaderTrouble

# Of some twenty presence checks a second.
WEAK_FROM_LAPSES_PER_S = 0.5
FEWEST_LAPSES = 3
_HANDLING_US = 300_000
# Far longer than a reset takes.
_LONG_BLIND_US = 600_000
# A chip that comes down silences the one below within this time of being first heard.
_DESCENT_US = 200_000
# Tags that fall silent at one moment are last heard up to a presence check apart.
_TOGETHER_US = 80_000
_MOST_STAYS, _MOST_LAPSES, _MOST_SEEN = 500, 2000, 32


@dataclass
class _TimeOnPad:
    """One unbroken time for which a tag was heard on one pad. `uid` is empty if it was never identified."""

    uid: str
    pad: int
    first_us: int
    last_us: int | None = None
    faint_us: deque[int] = field(default_factory=lambda: deque(maxlen=_MOST_LAPSES))


class PadWatch:
    """Remembers which tags were lately on which pads, in bounded memory."""

    def __init__(self, by_pad: Mapping[int, ReaderResults]) -> None:
        self.by_pad = by_pad
        self.working: set[int] = set()
        self.lying: dict[int, dict[str, _TimeOnPad]] = {pad: {} for pad in by_pad}
        self.troubles: dict[int, ReaderTrouble] = {}
        self.presses = 0
        self._blind_since_us: dict[int, int] = {}
        self._stays: deque[_TimeOnPad] = deque(maxlen=_MOST_STAYS)
        self.silenced_by_stack: set[int] = set()
        """The pads on which a tag that lay still fell silent together with one that was just coming down."""
        self._last_gone: dict[int, _TimeOnPad] = {}

    def see(self, sighting: Sighting) -> None:
        match sighting:
            case TagArrived(pad, uid, span) if uid not in self.lying[pad]:
                stay = self.lying[pad][uid] = _TimeOnPad(uid, pad, span.by_us + span.slack_us)
                self._stays.append(stay)
                seen = self.by_pad[pad].seen
                if uid not in seen and len(seen) < _MOST_SEEN:
                    seen.append(uid)
            case TagNear(pad, "", at_us):
                self._note_gone(_TimeOnPad("", pad, at_us), at_us)
            case TagMissing(pad, uid, last_seen_us) if uid in self.lying[pad]:
                self._note_gone(self.lying[pad].pop(uid), last_seen_us)
            case TagFaint(pad, uid, at_us) if uid in self.lying[pad]:
                self.lying[pad][uid].faint_us.append(at_us)
            case ReaderBlind(pad, at_us):
                self.working.discard(pad)
                self._blind_since_us.setdefault(pad, at_us)
            case TagsListed(pad, uids):
                self.working.add(pad)
                self._blind_since_us.pop(pad, None)
                for uid in self.lying[pad].keys() - uids:
                    stay = self.lying[pad].pop(uid)
                    stay.last_us = stay.first_us
            case ButtonChanged(down=True):
                self.presses += 1

    def take(self, health: Mapping[int, ReaderHealth]) -> None:
        self.troubles = {pad: state.trouble for pad, state in health.items() if state.trouble}
        for pad in self.working:
            results, version = self.by_pad[pad], health[pad].version
            results.error_rate = max(results.error_rate or 0.0, health[pad].error_rate)
            results.version = results.version or (f"{version:02X}" if version else None)

    def start_again(self, now_us: int) -> None:
        """Forgets all but what lies on the pads now."""
        self.presses, self.silenced_by_stack, self._last_gone = 0, set(), {}
        self._stays.clear()
        for pad, results in self.by_pad.items():
            self.lying[pad] = {uid: _TimeOnPad(uid, pad, now_us) for uid in self.lying[pad]}
            self._stays += self.lying[pad].values()
            results.seen, results.error_rate, results.version = list(self.lying[pad]), None, None

    def long_blind(self, now_us: int) -> set[int]:
        return {pad for pad, at_us in self._blind_since_us.items() if now_us - at_us > _LONG_BLIND_US}

    def is_fitful(self, pad: int, now_us: int) -> bool:
        """Whether its tags often failed to answer. Lapses while a hand brings or takes one do not count."""
        lapses = lain_us = 0
        left_us: dict[str, int] = {}
        for stay in (stay for stay in self._stays if stay.pad == pad):
            lapses += stay.uid in left_us and stay.first_us - left_us[stay.uid] < _HANDLING_US
            until_us = left_us[stay.uid] = now_us if stay.last_us is None else stay.last_us
            lain_us += until_us - stay.first_us
            lapses += sum(stay.first_us + _HANDLING_US < us < until_us - _HANDLING_US for us in stay.faint_us)
        return lapses >= max(FEWEST_LAPSES, WEAK_FROM_LAPSES_PER_S * lain_us / 1e6)

    def stray_pairs(self, now_us: int) -> set[tuple[int, int]]:
        """The pads that heard one tag at the same time."""
        sure_until_us, pairs = now_us - _HANDLING_US, set()
        there: dict[str, list[_TimeOnPad]] = defaultdict(list)
        for stay in sorted(self._stays, key=lambda stay: stay.first_us):
            others = [
                s
                for s in there[stay.uid]
                if stay.first_us < (sure_until_us if s.last_us is None else s.last_us)
            ]
            pairs |= {(min(s.pad, stay.pad), max(s.pad, stay.pad)) for s in others if s.pad != stay.pad}
            there[stay.uid] = [*others, stay]
        return pairs

    def _note_gone(self, stay: _TimeOnPad, last_us: int) -> None:
        stay.last_us = last_us
        other, self._last_gone[stay.pad] = self._last_gone.get(stay.pad), stay
        if other is None or other.last_us is None or other.uid == stay.uid or self.lying[stay.pad]:
            return
        below, above = sorted((stay, other), key=lambda each: each.first_us)
        if (
            abs(other.last_us - last_us) <= _TOGETHER_US
            and above.first_us - below.first_us > _HANDLING_US
            and last_us - above.first_us <= _DESCENT_US
        ):
            self.silenced_by_stack.add(stay.pad)
