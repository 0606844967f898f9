"""The whole check of one node on another board: the interview at its port, and listening in on the watch."""

import contextlib
import re
import termios
import time
from pathlib import Path

from pigasus.diagnosis.findings import Finding, fault, ok
from pigasus.doctor.wire.interview import Interview
from pigasus.doctor.wire.rules import Breaches
from pigasus.doctor.wire.stream import StreamCheck
from pigasus.link.finder import FIRST_LISTEN_S, explain, open_serial, open_socket, paths_of
from pigasus.link.lines import HostPort
from pigasus.rig import NodeConfig

_SOCKET_LISTEN_S = 3.0


class WireCheck:
    """Call `interview` while no link has the port, and then give `overhear` what the links read."""

    def __init__(self, node: NodeConfig) -> None:
        self.node = node
        self.playable = False
        self._breaches = Breaches(node)
        self._head = re.compile(rb"pigasus/\S+ " + re.escape(node.id.encode()) + b" ")
        self._port: HostPort | None = None
        self._stream = StreamCheck(node, self._breaches)
        self._broken: set[str] = set()

    def interview(self) -> list[Finding]:
        node, paths = self.node, sorted(paths_of(self.node))
        pads = [reader.pad for reader in node.readers]
        if not paths:
            remedy = "Plug it in or start it, or change its port in the rig file."
            return [fault("node-missing", f"{node.id} is not at {node.port}.", remedy, pads)]
        if len(paths) > 1:
            text = f"The port of {node.id} matches {' and '.join(paths)}."
            return [fault("node-twice", text, "Give it one that matches nothing else.", pads)]
        path, is_socket = paths[0], Path(paths[0]).is_socket()
        try:
            port = open_socket(path) if is_socket else open_serial(path, 2 * FIRST_LISTEN_S)
        except (OSError, termios.error) as error:
            return [
                fault("port-busy", f"The port of {node.id} cannot be opened.", explain(path, error), pads)
            ]
        with contextlib.closing(port):
            interview = Interview(node, port, self._breaches, time.monotonic, time.sleep)
            self.playable = interview.run(_SOCKET_LISTEN_S if is_socket else FIRST_LISTEN_S)
        return self.new_findings() or [ok("wire", f"{node.id} at {path} answers as docs/wire.md says.")]

    def overhear(self, port: HostPort, data: bytes) -> None:
        if port is not self._port and (found := self._head.search(data)):
            self._port, self._stream, data = (
                port,
                StreamCheck(self.node, self._breaches),
                data[found.start() :],
            )
        if port is self._port:
            self._stream.take(data)

    def new_findings(self) -> list[Finding]:
        """Leaves out the rules that the interview has named already, unless other verbs break them."""
        found = [each for each in self._breaches.take_findings() if not _causes(each) <= self._broken]
        self._broken.update(*map(_causes, found))
        return found


def _causes(finding: Finding) -> set[str]:
    """Its quotes without their numbers."""
    return {
        finding.code + re.sub(r"[^a-z]", "", quote)
        for quote in finding.quoted
        if not quote.startswith("and ")
    }
