"""The doctor's access to a table of real readers."""

import contextlib
import ctypes
import functools
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pigasus.diagnosis.findings import Finding, fault, ok, warning
from pigasus.doctor.access import RunningNodes
from pigasus.doctor.host import check_header
from pigasus.link.finder import FIRST_LISTEN_S, pico_paths
from pigasus.link.ports import open_source
from pigasus.pi.board import PiBoard
from pigasus.pi.header import open_header
from pigasus.pico.console import refuse
from pigasus.pico.identify import nodes_on_ports
from pigasus.pico.remote_board import borrow
from pigasus.rig import BoardKind, NodeConfig, Rig
from pigasus.rig.file import as_toml
from pigasus.words import Refused
from pigasus_node.board import Board

_PR_SET_PDEATHSIG = 1


class RealAccess:
    """Uses the Pi's header directly, and each Pico over USB."""

    simulated = False
    default_watch_s = 30.0

    def __init__(self, rig: Rig, record: Path | None = None) -> None:
        self.rig = rig
        self.reached: list[NodeConfig] = []
        self._record = record

    def check_host(self) -> Iterator[Finding]:
        for node in self.rig.nodes:
            if node.board is BoardKind.PI:
                found = list(check_header(node))
                self.reached += [] if any(finding.level == "fault" for finding in found) else [node]
                yield from found
        if picos := [node for node in self.rig.nodes if node.board is BoardKind.PICO]:
            yield from self._check_picos(picos)

    def _check_picos(self, picos: list[NodeConfig]) -> Iterator[Finding]:
        heard: dict[str, str | None] = {}
        for path in pico_paths(self.rig):
            try:
                heard |= nodes_on_ports([path])
            except Refused as refusal:
                cause, _, remedy = refusal.text.en.partition(". ")
                yield fault(refusal.code, f"{cause}.", remedy)
        for node in picos:
            pads = [reader.pad for reader in node.readers]
            match [path for path, name in heard.items() if name == node.id]:
                case [path]:
                    self.reached.append(node)
                    yield ok("node", f"{node.id} is at {path}.")
                case []:
                    remedy = (
                        f"Plug it in with a cable that carries data. If it is new: pigasus flash {node.id}"
                    )
                    yield fault("node-missing", f"{node.id} was not heard.", remedy, pads)
                case paths:
                    remedy = f"Give one another id: pigasus flash NODE --port {paths[-1]}"
                    yield fault("node-twice", f"{' and '.join(paths)} are both {node.id}.", remedy, pads)
        for path, name in heard.items():
            if all(name != node.id for node in picos):
                what = f"the node {name}, which the rig lacks" if name else "no node"
                remedy = f"If it belongs to the table: pigasus flash NODE --port {path}"
                yield warning("stranger", f"{path} is {what}.", remedy)

    @contextlib.contextmanager
    def board(self, node: NodeConfig) -> Iterator[Board]:
        if node.board is BoardKind.PI:
            with open_header(node) as header:
                yield PiBoard(node, header)
        else:
            with borrow(self._find(node), node) as board:
                yield board

    def stacks_on(self, pads: Sequence[int]) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def _find(self, node: NodeConfig) -> str:
        """The Pico's port. It may be restarting after the last check, and come back under another name."""
        until_s = time.monotonic() + FIRST_LISTEN_S
        while time.monotonic() < until_s:
            for path in pico_paths(self.rig):
                with contextlib.suppress(Refused):
                    if nodes_on_ports([path])[path] == node.id:
                        return path
            time.sleep(0.1)
        raise refuse("node-missing", f"{node.id} did not come back after a restart. Plug it in again.")

    @contextlib.contextmanager
    def scanning(self) -> Iterator[RunningNodes]:
        with contextlib.ExitStack() as started:
            folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="pigasus-")))
            # A socket of its own, so that no running service takes the node.
            private = str(folder / "node.sock")
            nodes = (replace(n, port=private) if n.board is BoardKind.PI else n for n in self.rig.nodes)
            rig = replace(self.rig, nodes=tuple(nodes))
            if any(node.board is BoardKind.PI for node in self.reached):
                (folder / "rig.toml").write_text(as_toml(rig))
                started.enter_context(_node_process(folder / "rig.toml"))
            yield started.enter_context(contextlib.closing(open_source(rig, self._record)))


@contextlib.contextmanager
def _node_process(rig_file: Path) -> Iterator[None]:
    """Runs the Pi's node in its own process as on an installed table, so that its speed is the true one."""
    command = [sys.executable, "-m", "pigasus", "node", "--rig", str(rig_file)]
    # A group of its own keeps Ctrl-C, which only ends the watch, away from it. But it must not outlive a
    # doctor that is killed, or it would keep the pins from the table's own node.
    die_with_parent = functools.partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGTERM.value)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, process_group=0, preexec_fn=die_with_parent
    ) as process:
        try:
            assert process.stdout
            process.stdout.readline()
            yield
        finally:
            process.terminate()
