"""The rules of the wire's page that the doctor can check, and the lines that have broken each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum

from pigasus.diagnosis.findings import Finding, fault, warning
from pigasus.rig import NodeConfig

_MOST_QUOTED, _MOST_ALIKE = 40, 5
_LONGEST_QUOTE = 160


class Rule(Enum):
    """What the page asks, and under which heading. The name gives the finding's code."""

    SILENT = "The port", "A node speaks first, and beats from the start, at 115,200 baud on a serial port."
    CHARACTERS = "Lines", "A line is printable ASCII, with single spaces between words."
    LENGTH = "Lines", "A line ends in LF or CR LF, and has at most 1,024 bytes."
    FORM = "Lines", "A line is pigasus/VERSION NODE BOOT SEQUENCE VERB WORDS*CHECK, and nothing else is sent."
    CHECK = "Lines", "CHECK is the CRC_A of all that comes before the *, as four upper-case hex digits."
    VERSION = "Lines", "VERSION is 1."
    NODE = "Lines", "NODE is the node's id in the rig file."
    BOOT = "Lines", "BOOT stays the same until the node starts again."
    WORDS = "Reports", "Each verb has the words that its row gives."
    UNKNOWN = "Lines", "The host passes over a verb that the page does not have."
    TICKS = "Lines", "Times are the node's microseconds modulo 2^30, and none is over four minutes old."
    HOST_CHECK = "Lines", "A host's line that fails its check is dropped."
    BEAT = "What a node says all the time", "A node beats about every 16 ms, and every 50 ms at the least."
    HORIZON = "What a node says all the time", "All before HORIZON is reported. It lags by 500 ms at most."
    SEQUENCE = "Reports", "Each report takes the next SEQUENCE. Other lines carry that of the latest."
    ORDER = "Reports", "AFTER, ASKED and BY follow each other, as do SEEN and AT."
    PRESENCE = "Reports", "A tag has had its arrived before it is surveyed or missed."
    REPEAT = "Reports", "A report is sent again every 50 ms until an ACK reaches its number, and no longer."
    PONG = "What the host says", "A ping gets a pong at once. Its check counts the node's own head in."
    STATE = (
        "What the host says",
        "A new SESSION gets state, and health and surveyed or blind for each reader.",
    )
    OBEYED = "What a node says all the time", "A pong has the last state, pace, mats and recheck obeyed."
    RECHECK = "What the host says", "A reader that is rechecked is reported blind, and surveyed again."


class Breaches:
    """Counts every breach by one node, and keeps the first few of each rule."""

    def __init__(self, node: NodeConfig) -> None:
        self._node = node
        self._counts: Counter[Rule] = Counter()
        self._quotes: dict[Rule, list[str]] = defaultdict(list)
        self._causes: dict[Rule, Counter[str]] = defaultdict(Counter)

    def add(self, rule: Rule, cause: str, line: str = "") -> None:
        """`line` is the node's line with its number. A missing answer has none."""
        self._counts[rule] += 1
        # A mistake in every beat must leave room for a rarer one under the same rule.
        kind = "".join(letter for letter in line + cause if letter.islower())
        if len(self._quotes[rule]) < _MOST_QUOTED and self._causes[rule][kind] < _MOST_ALIKE:
            self._causes[rule][kind] += 1
            quote = line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
            self._quotes[rule].append(f"{quote}  ← {cause}" if line else cause)

    def take_findings(self) -> Iterator[Finding]:
        """One for each rule that was broken since the last call."""
        pads = [reader.pad for reader in self._node.readers]
        counts, self._counts = self._counts, Counter()
        for rule, count in counts.items():
            (heading, wanted), quotes = rule.value, self._quotes.pop(rule)
            del self._causes[rule]
            more = [f"and {count - len(quotes)} more"] * (count > len(quotes))
            code, remedy = f"wire-{rule.name.lower().replace('_', '-')}", f"See “{heading}” in docs/wire.md."
            if rule is Rule.UNKNOWN:
                found = warning(code, f"{self._node.id} may have misspelt a verb. {wanted}", remedy, pads)
            else:
                found = fault(code, f"{self._node.id} breaks a rule of the wire. {wanted}", remedy, pads)
            yield replace(found, quoted=(*quotes, *more))
