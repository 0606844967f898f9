"""A table of real readers, worked by a person or by the rig file's command."""

import contextlib

import pytest

from pigasus.doctor.real import RealAccess
from pigasus.pi.header import open_pins
from tests.hil.coils import Switches, racing_pair
from tests.hil.hands import Move
from tests.hil.table import Table

_CLEAR = Move(
    ("clear",), "Clear the table. The tags are NTAG stickers marked A, B, C and so on. Pad 0 is the centre."
)


class RealTable(Table):
    def __init__(self, rig, folder, hands):
        super().__init__(rig, folder)
        self._hands = hands
        self._layout_is_known = False
        self._hardware = RealAccess(self.rig)
        if faults := [found for found in self._hardware.check_host() if found.level == "fault"]:
            pytest.exit("\n".join(f"{found.text} {found.remedy}" for found in faults), returncode=2)

    def move(self, layout):
        moves = [
            Move(("lift", tag), f"Take tag {tag} off the table.") for tag in self.layout if tag not in layout
        ]
        for place, (tag, pad) in enumerate(layout.items()):
            if self.layout.get(tag) != pad:
                below = [other for other in list(layout)[:place] if layout[other] == pad]
                on_top = f", on top of {below[-1]}" if below else ""
                moves.append(Move(("put", tag, pad), f"Put tag {tag} on pad {pad}{on_top}."))
        self._move_tags(*moves)

    def lower(self, tag, pad, speed_m_per_s=0.2):
        speed = f"{100 * speed_m_per_s:g} cm a second"
        sentence = f"Lower tag {tag} onto pad {pad} from 5 cm up, at a steady {speed} or so."
        self._move_tags(Move(("lower", tag, pad, speed_m_per_s), sentence))
        self.layout = self.layout | {tag: pad}

    def board_with_raised_tag(self, node, tag, pad):
        self._check_registers_can_be_reached(node)
        self.lay()
        sentence = (
            f"Lay tag {tag} over the middle of pad {pad} on a spacer of 12 to 15 mm, such as a matchbox."
        )
        self._move_tags(Move(("raise", tag, pad), sentence))
        self.layout = {tag: f"{pad}, raised"}
        return self.board(node)

    def command(self, node):
        return ["pigasus", "node"] if node.board == "pi" else None

    def unplug(self, node):
        if node.board == "pi":
            self.stop_node(node)
        else:
            self._hands.make([Move(("unplug", node.id), f"Pull the USB plug of {node.id}.")])

    def plug_in(self, node):
        if node.board == "pi":
            self.start_nodes()
        else:
            sentence = f"Plug {node.id} in again, in another socket if you can."
            self._hands.make([Move(("plug-in", node.id), sentence)])

    def cut_off(self, pad):
        sentence = f"Pull the SDA wire of pad {pad} off at the module's end, and tie that pin to 3.3 V."
        self._hands.make([Move(("cut-off", pad), sentence)])

    def mend(self, pad):
        self._hands.make([Move(("mend", pad), f"Put the SDA wire of pad {pad} back.")])

    def press_button(self, ears):
        self._hands.make([Move(("press-button",), "Press the table's button once.")])

    @contextlib.contextmanager
    def switches(self):
        pair = racing_pair(self.rig)
        with open_pins([coil.pin for coil in pair]) as pins, contextlib.closing(Switches(pair, pins)) as made:
            yield made

    def board(self, node):
        self._check_registers_can_be_reached(node)
        self.stop_nodes()
        return self._hardware.board(node)

    def _check_registers_can_be_reached(self, node):
        if node.board == "other":
            pytest.skip(f"The node {node.id} is on another board, whose readers' registers are its own.")

    def _move_tags(self, *moves):
        try:
            self._hands.make([*([] if self._layout_is_known else [_CLEAR]), *moves])
        except BaseException:
            # Some of the moves may have been made.
            self._layout_is_known, self.layout = False, {}
            raise
        self._layout_is_known = True
