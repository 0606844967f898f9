"""A table of real readers, worked by a person who follows prompts."""

import contextlib

import pytest

from pigasus.doctor.real import RealAccess
from pigasus.pi.header import open_pins
from tests.hil.coils import Switches, racing_pair
from tests.hil.table import Table


class RealTable(Table):
    def __init__(self, rig, folder):
        super().__init__(rig, folder)
        self._briefed = False
        self._hardware = RealAccess(self.rig)
        if faults := [found for found in self._hardware.check_host() if found.level == "fault"]:
            pytest.exit("\n".join(f"{found.text} {found.remedy}" for found in faults), returncode=2)

    def ask(self, request):
        try:
            # Not standard input and output, which pytest captures.
            with open("/dev/tty", "w") as screen, open("/dev/tty") as keyboard:
                print(f"\n>>> {request} Then press Enter (or s and Enter to skip). ", end="", file=screen)
                screen.flush()
                answer = keyboard.readline()
        except OSError:
            pytest.skip("It needs a person at a terminal.")
        if answer.strip().lower() == "s":
            pytest.skip(f"The person at the table skipped: {request}")

    def move(self, layout):
        requests = [f"Take tag {tag} off the table." for tag in self.layout if tag not in layout]
        for place, (tag, pad) in enumerate(layout.items()):
            if self.layout.get(tag) != pad:
                below = [other for other in list(layout)[:place] if layout[other] == pad]
                requests.append(f"Put tag {tag} on pad {pad}{f', on top of {below[-1]}' if below else ''}.")
        if not self._briefed:
            requests.insert(
                0, "Mark three NTAG stickers A, B and C, and clear the table. Pad 0 is the centre."
            )
        self.ask(" ".join(requests))
        self._briefed = True

    def lower(self, tag, pad):
        self.lay()
        self.ask(f"Lower tag {tag} onto pad {pad} from 5 cm up, at a steady 20 cm a second or so.")
        self.layout = {tag: pad}

    def board_with_raised_tag(self, node, tag, pad):
        self.lay()
        self.ask(
            f"Lay tag {tag} over the middle of pad {pad} on a spacer of 12 to 15 mm, such as a matchbox."
        )
        self.layout = {tag: f"{pad}, raised"}
        return self.board(node)

    def command(self, node):
        return ["pigasus", "node"] if node.board == "pi" else None

    def unplug(self, node):
        if node.board == "pi":
            self.stop_node(node)
        else:
            self.ask(f"Pull the USB plug of {node.id}.")

    def plug_in(self, node):
        if node.board == "pi":
            self.start_nodes()
        else:
            self.ask(f"Plug {node.id} in again, in another socket if you can.")

    def cut_off(self, pad):
        self.ask(f"Pull the SDA wire of pad {pad} off at the module's end, and tie that pin to 3.3 V.")

    def mend(self, pad):
        self.ask(f"Put the SDA wire of pad {pad} back.")

    def press_button(self, ears):
        self.ask("Press the table's button once.")

    @contextlib.contextmanager
    def switches(self):
        pair = racing_pair(self.rig)
        with open_pins([coil.pin for coil in pair]) as pins, contextlib.closing(Switches(pair, pins)) as made:
            yield made

    def board(self, node):
        self.stop_nodes()
        return self._hardware.board(node)
