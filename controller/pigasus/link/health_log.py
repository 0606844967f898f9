"""The log's lines about nodes and readers: one for each change of state, with the remedy."""

import logging

from pigasus.link.node_link import NodeLink
from pigasus.table.source import ReaderTrouble
from pigasus.table.state_log import StateLog
from pigasus_node.host import wire

log = logging.getLogger(__name__)
# Silent unless the program sets up logging: a replay or the doctor has its own account of faults.
log.addHandler(logging.NullHandler())

_READER_TEXTS = {
    ReaderTrouble.DEAD: "does not answer. Check its cable.",
    ReaderTrouble.DEAF: "answers its node but hears no tag. It will be reset.",
    ReaderTrouble.NOISY: "loses many replies. Keep metal and phones away from it.",
    ReaderTrouble.FULL: "has more tags on it than it can follow. Take some off.",
    ReaderTrouble.IRQ_CUT: "has no working interrupt wire, so it is timed less finely. Check its cable.",
    ReaderTrouble.BUS: "is on an SPI bus that garbles data. Run: pigasus doctor",
    ReaderTrouble.SETTING_IGNORED: "ignores its gain setting. Leave its gain_db at 33.",
    ReaderTrouble.NODE_VERSION: "is unknown to its node, which has another rig file. Run: pigasus flash",
}
_CHECK_OTHER_BOARD = "Run: pigasus doctor"
_TEXTS_ON_OTHER_BOARDS = _READER_TEXTS | {
    ReaderTrouble.NODE_VERSION: f"is left out of its node's state. {_CHECK_OTHER_BOARD}"
}


class HealthLog:
    """A node's trouble is one line, and is not repeated for each of its readers."""

    def __init__(self) -> None:
        self._states = StateLog(log)
        self._ever_live: set[str] = set()

    def node(self, node: str, link: NodeLink, stale_firmware: bool, other_board: bool) -> None:
        """Notes the present state of a node and of its readers."""
        if trouble := self._node_trouble(node, link, stale_firmware, other_board):
            self._states.trouble(f"Node {node}", trouble)
        elif link.live:
            self._states.working(f"Node {node}", "is connected.")
        if link.live:
            self._ever_live.add(node)
            for reader, health in link.decoder.health.items():
                if health.trouble:
                    texts = _TEXTS_ON_OTHER_BOARDS if other_board else _READER_TEXTS
                    self._states.trouble(f"Reader {reader} of {node}", texts[health.trouble])
                else:
                    self._states.recovered(f"Reader {reader} of {node}", "works again.")

    def unknown_node(self, node: str) -> None:
        self._states.trouble(f"Node {node}", "is not in the rig file, and is ignored.")

    def flush(self, now_us: int) -> None:
        self._states.flush(now_us)

    def _node_trouble(self, node: str, link: NodeLink, stale_firmware: bool, other_board: bool) -> str | None:
        match link.trouble:
            case ReaderTrouble.NODE_MISSING:
                readers = ", ".join(map(str, link.decoder.health))
                return f"is missing, so readers {readers} are out. Check its cable and its power."
            case ReaderTrouble.NODE_VERSION:
                versions = f"version {link.version} of the wire protocol, not {wire.VERSION}"
                remedy = _CHECK_OTHER_BOARD if other_board else f"Run: pigasus flash {node}"
                return f"speaks {versions}. {remedy}"
            case ReaderTrouble.NODE_OVERFLOW:
                return "has lost reports, and is asked for its full state."
        if not link.live and node in self._ever_live:
            return "has restarted, and is asked for its full state."
        return f"has out-of-date firmware. Run: pigasus flash {node}" if stale_firmware else None
