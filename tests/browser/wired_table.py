"""The program behind `WiredTable`: the service on modelled readers, taking cues from its standard input."""

import argparse
import json
import queue
import sys
import threading
from pathlib import Path

from pigasus.demo.table import DemoTable
from pigasus.rig import load_rig
from pigasus.sim.receiver import Rc522Make, ThresholdSteps
from pigasus.sim.rigs import make_rig
from pigasus.sim.stage import Stage
from pigasus.store import Store
from pigasus.web import server


class Engine(DemoTable):
    def __init__(self, stage):
        super().__init__(stage, blank=False)
        self._lines = queue.SimpleQueue()
        threading.Thread(target=lambda: [self._lines.put(line) for line in sys.stdin], daemon=True).start()

    @property
    def service(self):
        """With no virtual table, as on real readers."""
        return self._stage.service

    def turn(self):
        while not self._lines.empty():
            method, *args = json.loads(self._lines.get())
            getattr(self._stage.rig if method == "hold_button" else self._stage, method)(*args)
        super().turn()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--rig")
    parser.add_argument("--port", type=int)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--steps", type=ThresholdSteps, default=ThresholdSteps.EVEN)
    options = parser.parse_args()
    with server.listen("127.0.0.1", options.port) as listener, Store.open(options.data) as store:
        rig = (
            options.rig
            if options.steps is ThresholdSteps.EVEN
            else make_rig(options.rig, make=Rc522Make(steps=options.steps))
        )
        server.serve(Engine(Stage(rig, store=store)), load_rig("pi"), listener, 1)
