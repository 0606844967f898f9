"""Modelled readers behind real node processes, in real time, on a real socket or real ptys."""

import contextlib
import os
from dataclasses import replace

from gpiozero.pins.mock import MockFactory

from pigasus.doctor.simulated import SimulatedAccess
from pigasus.rig import CoilConfig, load_rig
from pigasus.sim.rigs import make_rig
from pigasus.table.sightings import ButtonChanged
from tests.hil import live_hands
from tests.hil.coils import Switches, racing_pair
from tests.hil.ears import until
from tests.hil.live_hands import uid_of
from tests.hil.table import Table

COIL_UIDS = ("04C01100000001", "04C0AA00000002")


class SimulatedTable(Table):
    steady = False

    def __init__(self, name, folder):
        rig = load_rig(name)
        nodes = [replace(node, broadcast=True, port=str(folder / f"{node.id}.tty")) for node in rig.nodes]
        super().__init__(
            replace(rig, nodes=tuple(nodes), coils=(CoilConfig(1, 20), CoilConfig(1, 21))), folder
        )

    def change(self, changes):
        live_hands.change(self.folder, changes)

    def move(self, layout):
        self.change({uid_of(tag): layout.get(tag) for tag in self.layout | layout})

    def lower(self, tag, pad, speed_m_per_s=0.2):
        self.change({uid_of(tag): {"pad": pad, "speed": speed_m_per_s}})
        self.layout = self.layout | {tag: pad}

    def board_with_raised_tag(self, node, tag, pad):
        """A reader whose range is 12 mm shorter stands for the spacer."""
        model = make_rig(self.rig_file)
        model.set_range(pad, 12)
        model.put(uid_of(tag), pad)
        return SimulatedAccess(model).board(node)

    def command(self, node):
        return ["tests.live_node", "--node", node.id]

    def environment(self):
        return os.environ | {"PIGASUS_RUN": str(self.folder)}

    def unplug(self, node):
        self.stop_node(node)

    def plug_in(self, node):
        self.start_nodes()

    def cut_off(self, pad):
        self.change({"faults": [["dead", pad]]})

    def mend(self, pad):
        self.change({"faults": None})

    def press_button(self, ears):
        count = len(ears.heard)
        self.change({"button": True})
        until(lambda: ears.since(count, ButtonChanged), "the button is down")
        self.change({"button": None})

    def switches(self):
        return contextlib.closing(_WiredSwitches(racing_pair(self.rig), self))

    def board(self, node):
        model = make_rig(self.rig_file)
        for tag, pad in self.layout.items():
            model.put(uid_of(tag), pad)
        return SimulatedAccess(model).board(node)


class _WiredSwitches(Switches):
    """On gpiozero's mock pins. The tags then follow their pins, as far apart in time as those were."""

    def __init__(self, coils, table):
        super().__init__(coils, MockFactory())
        self._table = table

    def race(self, first, lead_us):
        for output in self.outputs:
            output.pin.clear_states()
        lead = super().race(first, lead_us)
        self._follow()
        return lead

    def alone(self, coil):
        super().alone(coil)
        self._follow()

    def off(self):
        super().off()
        self._follow()

    def _follow(self):
        on_s = [output.pin._last_change if output.value else None for output in self.outputs]
        first_s = min((at_s for at_s in on_s if at_s), default=0)
        places = [at_s and [self.pad, round((at_s - first_s) * 1e6)] for at_s in on_s]
        self._table.change(dict(zip(COIL_UIDS, places, strict=True)))
