"""What the running table adds to a report. It is all comments, so the report is still a script."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from pigasus.games.registry import GAMES
from pigasus.link.traffic import DAMAGED, WireLine
from pigasus.report.event_lines import ms
from pigasus.report.writing import comments
from pigasus.rig import Rig
from pigasus.rig.file import as_toml

# docs/wire.md: what comes before the UIDs in a line, and the UIDs.
_UIDS = re.compile(
    r"( (?:arrived|missed|faint|levels|down) \d+)( [0-9A-F]+)|( surveyed \d+ \d+| mats \d+)((?: [0-9A-F]+)+)"
)
_MAYBE_A_UID = re.compile("[0-9A-Fa-f]{6,}")


@dataclass(frozen=True, slots=True)
class TableNow:
    """The table at the moment of a report."""

    findings: str
    rig: Rig | None
    """None where there are no readers, real or modelled."""
    pads: Mapping[int, str]
    """The reported game's, by reader."""
    pieces: Mapping[str, str]
    """By UID."""
    traffic: Iterable[WireLine]
    zero_us: int
    """The moment from which the traffic's times are to count, on the table's clock."""
    on_games_clock: bool


def appendix(table: TableNow) -> str:
    return "".join(f"{line}\n" for line in ("", *comments(_sections(table))))


def _sections(table: TableNow) -> Iterator[str]:
    yield "== The doctor's findings, at the time of this report"
    yield table.findings
    if table.rig is None:
        return
    yield from ("", "== The rig file, without its paths")
    # A node on another board cannot do without a port.
    nodes = tuple(replace(node, port=node.port and "...") for node in table.rig.nodes)
    yield as_toml(replace(table.rig, nodes=nodes))
    yield from ("", "== The pad on each reader, as the table is laid out now")
    yield from (f"{reader} {pad}" for reader, pad in sorted(table.pads.items()))
    yield from ("", "== The latest wire traffic: < from a node, > to a node, ! damaged")
    clock = "on the clock of the script above" if table.on_games_clock else "before this report"
    yield f"Times are milliseconds {clock}. Tags have names in place of their UIDs."
    names = _TagNames(table.pieces)
    for line in table.traffic:
        yield f"{ms(line.at_us - table.zero_us)} {line.direction} {names.hide_uids(line)}"


class _TagNames:
    """A tag that lay on the table may be a phone or a door key, so no UID leaves the house."""

    def __init__(self, pieces: Mapping[str, str]) -> None:
        bundled = {piece.id for piece in GAMES.pieces}
        self._pieces = {uid: piece for uid, piece in pieces.items() if piece in bundled}
        self._others: dict[str, str] = {}

    def hide_uids(self, line: WireLine) -> str:
        if line.direction == DAMAGED.decode():
            return _MAYBE_A_UID.sub("...", line.text)
        return _UIDS.sub(self._named, line.text)

    def _named(self, found: re.Match[str]) -> str:
        head, uids = found.group(1, 2) if found[1] else found.group(3, 4)
        return " ".join([head, *map(self._name, uids.split())])

    def _name(self, uid: str) -> str:
        return self._pieces.get(uid) or self._others.setdefault(uid, f"tag-{len(self._others) + 1}")
