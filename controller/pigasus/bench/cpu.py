"""The scanner's own CPU time on a Pi's node, which the virtual clock does not charge.

One second of an open round is recorded at the node's board, and played back with a bus that costs nothing.
"""

import time
import timeit
from dataclasses import dataclass

from pigasus.bench.node_contender import open_round
from pigasus.bench.tape import TapeBoard, record, recorded
from pigasus.sim.rigs import make_rig
from pigasus_node.node import Node

RIGS = ("pi", "pi-plain")
_REPEATS = 7
_CALLS = 20_000


@dataclass(frozen=True)
class CycleCost:
    """The CPU time of one probe cycle on this machine."""

    cpu_us: float
    """For one request to every free card, with its share of all the node's other work."""
    empty_call_us: float
    """An empty method call, by which to scale to another processor."""


def cycle(rig_name: str) -> CycleCost:
    rig = make_rig(rig_name)
    (machine,) = rig.machines
    tape, steps, reader = record(machine.board), list[int](), machine.hardware.chips[-1]
    machine.start_node(boot=1)
    vars(machine.node)["step"] = recorded(machine.node.step, steps)
    open_round(rig, tagged=False, seed=0)
    warm_steps, requests = len(steps), reader.requests
    rig.run_until(rig.now_us + 1_000_000)

    times_s = []
    for _ in range(_REPEATS):
        board = TapeBoard(tape)
        step = Node(board, machine.hardware.node.settings(), 1).step
        for _ in range(warm_steps):
            step()
        began_s = time.process_time()
        for _ in range(len(steps) - warm_steps):
            step()
        times_s.append(time.process_time() - began_s)
        if not board.played_out:
            raise RuntimeError("The node did not follow its tape.")
    calls_s = timeit.repeat("board.collect()", number=_CALLS, repeat=_REPEATS, globals={"board": board})
    return CycleCost(1e6 * min(times_s) / (reader.requests - requests), 1e6 * min(calls_s) / _CALLS)
