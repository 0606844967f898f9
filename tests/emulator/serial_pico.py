"""An emulated Pico behind a pty, for real `pigasus` commands in processes of their own.

The emulator is slower than the wall, so the commands run on its clock. That clock stands still while a
command has work to do, so a busy machine makes a test slower and nothing late.
"""

import contextlib
import mmap
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pigasus.rig.file import as_toml
from pigasus.sim.clock import Clock
from pigasus.sim.wired_readers import WiredReaders
from tests import needs
from tests.emulator.one_pico import first_pico
from tests.emulator.pico import EmulatedPico
from tests.live_node import Pty

STEP_US = 1000


class SerialPico(EmulatedPico):
    def __init__(self, folder):
        rig = first_pico()
        node = replace(rig.nodes[0], port=str(folder / "ttyACM"))
        super().__init__(WiredReaders(node, Clock()))
        self.folder = folder
        self.rig_file = folder / "rig.toml"
        self.rig_file.write_text(as_toml(replace(rig, nodes=(node,))))
        self.on_boot = self._new_port
        self._pty = self._command = None
        self._to_host = self._to_pico = b""
        with (folder / "clock").open("w+b") as file:
            file.truncate(8)
            self._shared_ns = memoryview(mmap.mmap(file.fileno(), 8)).cast("Q")

    def close(self):
        if self._pty:
            self._pty.close()
        super().close()

    def until(self, done, what, limit_s=60):
        """The limit is in the Pico's time."""
        limit_us = self.clock.now_us + limit_s * 1e6
        while not (result := done()):
            assert self.clock.now_us < limit_us, f"Waited in vain until {what}."
            self._step()
        return result

    def wait(self, ms):
        until_us = self.clock.now_us + 1000 * ms
        self.until(lambda: self.clock.now_us >= until_us, "the time has passed")

    def during(self, action):
        """Runs on while another thread does something that waits for the Pico. Returns its result."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(action)
        pool.shutdown(wait=False)
        self.until(future.done, "the host answers")
        return future.result()

    @contextlib.contextmanager
    def running(self, *words):
        """Starts `pigasus WORDS… --rig` with this Pico's rig file. Gives a file that has its output."""
        output = self.folder / "output"
        command = [sys.executable, "-m", "tests.emulator.on_pico_time", self.folder / "clock"]
        with output.open("w") as file:
            self._command = subprocess.Popen(
                [*command, *words, "--rig", self.rig_file], stdout=file, stderr=file, cwd=needs.ROOT
            )
        try:
            yield output
        finally:
            self._command.kill()
            self._command.wait()
            self._command = None

    def run(self, *words):
        """Returns the command's exit status and output."""
        with self.running(*words) as output:
            self.until(lambda: self._command.poll() is not None, f"pigasus {words[0]} ends", limit_s=180)
            return self._command.returncode, output.read_text()

    def _new_port(self):
        if self._pty:
            self._pty.close()
        self._pty, self._to_host, self._to_pico = Pty(Path(self.node.port)), b"", b""

    def _step(self):
        while self._command and _has_work(self._command.pid):
            time.sleep(0.0002)
        began_s, began_us = time.monotonic(), self.clock.now_us
        into = bytearray(4096)
        self._to_pico += into[: self._pty.receive(into)]
        self._to_pico = self._to_pico[self.cable.write(self._to_pico) :]
        self.run_before(began_us + STEP_US)
        self._shared_ns[0] = round(1000 * self.clock.now_us)
        self._to_host += self.cable.read()
        self._to_host = self._to_host[self._pty.send(self._to_host, 0, len(self._to_host)) :]
        if self._command:
            # The command's sleeps are the wall's, and an idle Pico must not race through its time-outs.
            time.sleep(max(0, began_s + (self.clock.now_us - began_us) / 1e6 - time.monotonic()))


def _has_work(pid):
    """Whether a thread of that process runs, waits for a core, or waits for the disk."""
    with contextlib.suppress(OSError):
        threads = Path(f"/proc/{pid}/task").iterdir()
        return any((thread / "stat").read_text().rpartition(") ")[2][0] in "RD" for thread in threads)
    return False
