"""Checks each line of a node by itself: its characters, its head, its check and its words."""

import re
from dataclasses import dataclass

from pigasus.doctor.wire import grammar
from pigasus.doctor.wire.rules import Breaches, Rule
from pigasus.rig import NodeConfig
from pigasus_node.host import wire

_FORM = re.compile(r"(pigasus/(\S+) (\S+) (\S+) (\S+) ([a-zA-Z]\S*)([^*]*))\*(\S*)")
_MOST_GREETINGS = 5


@dataclass(frozen=True)
class Said:
    """A line that is right in itself."""

    quote: str
    """With its number, for a finding."""
    boot: int
    sequence: int
    verb: str
    words: tuple[str, ...]

    @property
    def is_report(self) -> bool:
        return self.verb not in grammar.UNNUMBERED


class LineCheck:
    """Numbers the lines of one connection. It ignores all that comes before the protocol's first line."""

    def __init__(self, node: NodeConfig, breaches: Breaches) -> None:
        self.count = self.dropped = 0
        self.greeting: list[str] = []
        """The start of what came before that."""
        self._node, self._breaches = node, breaches
        self._unread = b""

    def take(self, data: bytes) -> list[Said]:
        *whole, self._unread = (self._unread + data).split(b"\n")
        if len(self._unread) > wire.LONGEST_LINE:
            whole, self._unread = [*whole, self._unread], b""
        return [said for raw in whole if (said := self._check(raw))]

    def _check(self, raw: bytes) -> Said | None:
        text = raw.removesuffix(b"\r").decode("latin-1")
        # A terminal must not act on what a node has sent.
        shown = text.encode("unicode_escape").decode()
        if not self.count and "pigasus/" not in text.lower():
            self.greeting = [*self.greeting, shown][:_MOST_GREETINGS]
            return None
        self.count += 1
        quote, found = f"line {self.count}: {shown}", _FORM.fullmatch(text)
        if breach := self._breach(text, len(raw) + 1, found):
            self._breaches.add(*breach, quote)
            self.dropped += 1
            return None
        assert found
        if found[6] not in grammar.FORMS:
            self._breaches.add(Rule.UNKNOWN, f"there is no verb {found[6][:20]}", quote)
        return Said(quote, int(found[4]), int(found[5]), found[6], tuple(found[7].split()))

    def _breach(self, text: str, length: int, found: re.Match[str] | None) -> tuple[Rule, str] | None:
        if length > wire.LONGEST_LINE:
            return Rule.LENGTH, "no LF came in time"
        if not (text.isascii() and text.isprintable()):
            return Rule.CHARACTERS, "it has a byte that is not printable"
        if "  " in text or " *" in text or text != text.strip():
            return Rule.CHARACTERS, "it has a space too many"
        if not found:
            return Rule.FORM, "it has not that form"
        body, version, node, boot, sequence, verb, words, check = found.groups()
        if check != (right := f"{wire.checksum(body.encode()):04X}"):
            return Rule.CHECK, f"it should be {right}"
        if version != str(wire.VERSION):
            return Rule.VERSION, "it has another"
        if node != self._node.id:
            return Rule.NODE, f"it should be {self._node.id}"
        if not grammar.is_number(boot) or not grammar.is_number(sequence):
            return Rule.FORM, "BOOT and SEQUENCE must be decimal, from 0 to 2^30 - 1"
        pads = [reader.pad for reader in self._node.readers]
        cause = grammar.mistake(verb, words.split(), pads) if verb in grammar.FORMS else None
        return (Rule.WORDS, cause) if cause else None
