"""The process of the Pi's node. It scans alone, because any busy thread beside it would
slow every transfer.
"""

import contextlib
import gc
import random
import signal
import sys

from pigasus.link.node_socket import NodeSocket, socket_path
from pigasus.notify import Notifier
from pigasus.pi.board import PiBoard
from pigasus.pi.header import ask_for_real_time, open_header
from pigasus.rig import BoardKind, Rig, load_rig
from pigasus.words import Refused, tr
from pigasus_node.node import Node
from pigasus_node.ticks import MASK


def run_node(rig: Rig) -> None:
    """Scans until SIGTERM or SIGINT."""
    node = next((node for node in rig.nodes if node.board is BoardKind.PI), None)
    if node is None:
        raise Refused(
            "no-pi-node",
            tr(
                "The rig {name} has only Picos, which run their own nodes. Install them with: pigasus flash",
                name=rig.name,
            ),
        )
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda caught, _: stops.append(caught))
    priority = "real-time priority" if ask_for_real_time() else "ordinary priority (real time is not allowed)"
    path, notifier = socket_path(node), Notifier()

    def between_steps() -> None:
        # Here and not in the signal's handler, which may run while a reader is selected.
        if stops:
            sys.exit(0)
        notifier.progress()

    with contextlib.closing(NodeSocket(path)) as wire, open_header(node) as header:
        board = PiBoard(node, header, wire)
        scanner = Node(board, node.settings(), random.randint(1, MASK))
        # What start-up left on the heap need never be walked again in mid-race.
        gc.freeze()
        print(f"Node {node.id} scans {len(node.readers)} readers at {priority}, on {path}", flush=True)
        notifier.ready()
        try:
            scanner.run(between_steps)
        finally:
            # Fields off.
            board.hold_reset((1 << len(node.reset_pins)) - 1)


if __name__ == "__main__":
    try:
        run_node(load_rig(sys.argv[1]))
    except Refused as refusal:
        print(refusal.text.en, file=sys.stderr)
        sys.exit(2)
