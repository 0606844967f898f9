"""A Pico with real MicroPython on an emulated RP2040, wired to the simulator's readers.

The processor is a Node.js child. It runs until it touches a reader or the USB port, or until a reader has
something to do, so the two sides share one virtual clock and a busy machine changes no result.
"""

import json
import subprocess
import tempfile
from itertools import groupby
from math import inf
from pathlib import Path
from random import Random

from littlefs import LittleFS, UserContext

from pigasus.sim.air import Violation
from pigasus.sim.cable import USB, SimCable
from tests import needs
from tests.emulator import waveform

MAIN_JS = Path(__file__).parent / "rp2040/main.js"
# As MicroPython's rp2 port formats the flash.
FILE_SYSTEM = {"block_size": 4096, "block_count": 352, "prog_size": 256, "read_size": 32}


class EmulatedPico:
    """It can take the place of a `pigasus.sim.computer.Machine` in a simulated rig."""

    def __init__(self, hardware, seed=0, host_now_us=None):
        self.hardware, self.clock, self.node = hardware, hardware.clock, hardware.node
        self.boots = 0
        self.plugged = False
        self.on_boot = lambda: None
        self._chance = Random(f"{seed} emulated {self.node.id}")
        self._host_now_us = host_now_us or (lambda: self.clock.now_us)
        self._child = subprocess.Popen(
            ["node", MAIN_JS, needs.emulator()], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def close(self):
        self._child.communicate()

    @property
    def next_us(self):
        return self.clock.now_us if self.plugged else inf

    def boot(self):
        self.boots += 1
        self.plugged = True
        self.cable = SimCable(USB, self._chance, self.clock, self._host_now_us)
        self._unsent, self._replies = b"", [0, 0]
        self.hardware.hold_reset(0)
        self._call("boot", self.node.settings(), self.clock.now_us, self._chance.getrandbits(30))
        self.on_boot()

    def run_before(self, limit_us):
        """Runs until that time, or until the host has something to read."""
        clock, hardware = self.clock, self.hardware
        while clock.now_us < min(limit_us, self.cable.due_us):
            self._send(b"")
            arrived = self.cable.receive(USB.capacity)
            until_us = min(limit_us, clock.due_us, self.cable.due_us, self.cable.node_due_us)
            pins = hardware.low_lines, hardware.button_down, self._replies
            now_us, events = self._call("run", until_us, *pins, arrived.hex(), not self._unsent)
            clock.run_until(now_us)
            self._act_on(events)

    def write_files(self, files):
        """Formats the flash and puts these files in it."""
        flash = LittleFS(**FILE_SYSTEM)
        for name, content in files.items():
            flash.makedirs("/" + name.rpartition("/")[0], exist_ok=True)
            with flash.open(name, "wb") as file:
                file.write(content)
        with tempfile.NamedTemporaryFile() as image:
            Path(image.name).write_bytes(flash.context.buffer)
            self._call("loadFiles", image.name)

    def read_files(self):
        with tempfile.NamedTemporaryFile() as image:
            self._call("saveFiles", image.name)
            flash = LittleFS(UserContext(buffer=bytearray(image.read())), mount=False, **FILE_SYSTEM)
        flash.mount()
        files = {}
        for folder, _, names in flash.walk("/"):
            for name in names:
                with flash.open(f"{folder}/{name}", "rb") as file:
                    files[f"{folder}/{name}".lstrip("/")] = file.read()
        return files

    def cut_power_after(self, flash_writes):
        """The power goes for a moment, in place of the next erase or write after that many."""
        self._call("cutAfter", flash_writes)

    def start_meter(self, profiling=False):
        self._call("startMeter", profiling)

    def read_meter(self):
        """What `rp2040/meter.js` has counted since `start_meter`, or since the boot."""
        return self._call("readMeter")

    def _act_on(self, events):
        hardware, readers = self.hardware, self.node.readers
        # Selects that rise together, after the same bytes on one bus, are one broadcast.
        for _, same in groupby(events, lambda e: (readers[e[1]].spi, e[2]) if e[0] == "write" else id(e)):
            match list(same):
                case [["write", _, data], *_] as writes:
                    hardware.write(sum(1 << select for _, select, _ in writes), bytes.fromhex(data))
                case [["read", select, address]]:
                    self._replies[readers[select].spi] = hardware.read(select, [address, 0])[1]
                case [["resets", lines]]:
                    hardware.hold_reset(lines)
                case [["lights", lengths_ns]]:
                    hardware.pixels.latch(waveform.decode(lengths_ns), self.clock.now_us)
                case [["usb", data]]:
                    self._send(bytes.fromhex(data))
                case [["violation", reason]]:
                    raise Violation(reason)
                case [["reset"]]:
                    self.boot()

    def _send(self, data):
        if unsent := self._unsent + data:
            self._unsent = unsent[self.cable.send(unsent) :]

    def _call(self, *words):
        self._child.stdin.write(json.dumps(words).encode() + b"\n")
        self._child.stdin.flush()
        answer = self._child.stdout.readline()
        if not answer:
            raise RuntimeError("The emulator has ended. Its reason is on standard error.")
        return json.loads(answer)
