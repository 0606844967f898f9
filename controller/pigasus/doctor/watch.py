"""Follows what the real scanner reports, and judges readers by it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pigasus.doctor.findings import Finding, ReaderResults, fault, pads_in_words, warning
from pigasus.table.sightings import (
    ButtonChanged,
    ReaderBlind,
    Sighting,
    TagArrived,
    TagFaint,
    TagMissing,
    TagsListed,
)
from pigasus.table.source import ReaderHealth, ReaderTrouble

# Of some twenty presence checks a second.
WEAK_FROM_LAPSES_PER_S = 0.5
FEWEST_LAPSES = 3
_HANDLING_US = 300_000


@dataclass
class _TimeOnPad:
    """One unbroken time for which a tag was heard on one pad."""

    pad: int
    first_us: int
    last_us: int | None = None
    faint_us: list[int] = field(default_factory=list)


class PadWatch:
    """Remembers which tags were on which pads, to find weak readers and tags that two pads hear."""

    def __init__(self, by_pad: Mapping[int, ReaderResults]) -> None:
        self.by_pad = by_pad
        self.working: set[int] = set()
        self.lying: dict[int, dict[str, _TimeOnPad]] = {pad: {} for pad in by_pad}
        self.troubles: dict[int, ReaderTrouble] = {}
        self.presses = 0
        self._spells: dict[str, list[_TimeOnPad]] = defaultdict(list)

    def see(self, sighting: Sighting) -> None:
        match sighting:
            case TagArrived(pad, uid, span) if uid not in self.lying[pad]:
                spell = self.lying[pad][uid] = _TimeOnPad(pad, span.by_us + span.slack_us)
                self._spells[uid].append(spell)
                if uid not in self.by_pad[pad].seen:
                    self.by_pad[pad].seen.append(uid)
            case TagMissing(pad, uid, last_seen_us) if uid in self.lying[pad]:
                self.lying[pad].pop(uid).last_us = last_seen_us
            case TagFaint(pad, uid, at_us) if uid in self.lying[pad]:
                self.lying[pad][uid].faint_us.append(at_us)
            case ReaderBlind(pad):
                self.working.discard(pad)
            case TagsListed(pad, uids):
                self.working.add(pad)
                for uid in self.lying[pad].keys() - uids:
                    spell = self.lying[pad].pop(uid)
                    spell.last_us = spell.first_us
            case ButtonChanged(down=True):
                self.presses += 1

    def take(self, health: Mapping[int, ReaderHealth]) -> None:
        self.troubles = {pad: state.trouble for pad, state in health.items() if state.trouble}
        for pad in self.working:
            self.by_pad[pad].error_rate = max(self.by_pad[pad].error_rate or 0.0, health[pad].error_rate)

    def conclude(self, now_us: int) -> Iterator[Finding]:
        watched = {pad for pad, results in self.by_pad.items() if results.answers and not self._is_away(pad)}
        for pad in watched:
            self.by_pad[pad].lying = sorted(self.lying[pad])
        strays = self._stray_pairs(now_us - _HANDLING_US)
        for pair in sorted(strays):
            yield fault(
                "stray",
                f"Pads {pair[0]} and {pair[1]} read the same tag at the same time.",
                "Take away metal and cables near both coils, lower their gain_db, or move them apart.",
                pair,
            )
        # A tag that is only overheard answers fitfully, which is not the reader's weakness.
        sound = watched - {pad for pair in strays for pad in pair}
        for pad in sorted(sound):
            yield from self._judge(self.by_pad[pad], now_us)
        if untried := [pad for pad in sound & self.working if not self.by_pad[pad].seen]:
            yield warning(
                "untried",
                f"No tag was seen on {pads_in_words(untried)}, so the radio there is untried.",
                "Run again, with a sticker on each pad for a second. If one lay there, change the module.",
                untried,
            )

    def _is_away(self, pad: int) -> bool:
        return self.troubles.get(pad) in (ReaderTrouble.NODE_MISSING, ReaderTrouble.NODE_VERSION)

    def _judge(self, results: ReaderResults, now_us: int) -> Iterator[Finding]:
        pad, trouble, rate = results.pad, self.troubles.get(results.pad), results.error_rate or 0.0
        if trouble in (ReaderTrouble.DEAD, ReaderTrouble.DEAF, ReaderTrouble.BUS):
            yield fault(
                "fails-at-work",
                f"Pad {pad} passed the wiring checks, but fails with all fields on ({trouble}).",
                "The supply sags. Give the readers a regulator of their own, with 120 mA for each.",
                [pad],
            )
        elif trouble is ReaderTrouble.NOISY or self._is_fitful(pad, now_us):
            yield fault(
                "weak",
                f"Pad {pad} reads its tags only fitfully: up to {rate:.0%} of exchanges failed.",
                "Centre the tag and keep metal away. If a Classic fob reads well there and stickers do "
                "not, the module's inductors are too small: change it. Otherwise try another gain_db.",
                [pad],
            )
        elif pad not in self.working:
            yield fault(
                "unsettled",
                f"The scanner could not make out what lies on pad {pad}.",
                "Take everything off it, phones and metal too, and run again.",
                [pad],
            )

    def _is_fitful(self, pad: int, now_us: int) -> bool:
        """Whether tags on this pad often failed to answer. Lapses while a hand brings or takes one do not
        count.
        """
        lapses = lain_us = 0
        for spells in self._spells.values():
            left_us = None
            for spell in (spell for spell in spells if spell.pad == pad):
                lapses += left_us is not None and spell.first_us - left_us < _HANDLING_US
                left_us = now_us if spell.last_us is None else spell.last_us
                lain_us += left_us - spell.first_us
                lapses += sum(
                    spell.first_us + _HANDLING_US < us < left_us - _HANDLING_US for us in spell.faint_us
                )
        return lapses >= max(FEWEST_LAPSES, WEAK_FROM_LAPSES_PER_S * lain_us / 1e6)

    def _stray_pairs(self, sure_until_us: int) -> set[tuple[int, int]]:
        pairs = set()
        for spells in self._spells.values():
            there: list[_TimeOnPad] = []
            for spell in sorted(spells, key=lambda spell: spell.first_us):
                there = [
                    s for s in there if spell.first_us < (sure_until_us if s.last_us is None else s.last_us)
                ]
                pairs |= {(min(s.pad, spell.pad), max(s.pad, spell.pad)) for s in there if s.pad != spell.pad}
                there.append(spell)
        return pairs
