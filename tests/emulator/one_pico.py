"""One Pico with six readers under the real host's links, and a record of all that it asks and says."""

from dataclasses import dataclass, replace
from functools import cached_property

from pigasus.pico.image import files_for
from pigasus.rig import load_rig
from pigasus.sim import registers
from pigasus.sim.costs import PI_4
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.rigs import SimRig
from pigasus.sim.set_up import calibrate_like_set_up
from pigasus.sim.tags import SimTag
from pigasus.table.sightings import TagArrived, TagMissing
from pigasus.table.source import Pace, ScanSettings
from pigasus.table.touch.timer import TouchTimer
from pigasus_node.host import wire
from tests.emulator.pico import EmulatedPico

PADS = range(6)
TURN_US = 5000
# A request, the tag's delay and its ATQA.
EXCHANGE_US = 375


def first_pico():
    """The Pico build without its second and third node."""
    rig = load_rig("pico")
    return replace(rig, nodes=rig.nodes[:1])


@dataclass
class Request:
    at_us: float
    sensitivity: tuple[int, int]
    """RxGain and MinLevel."""
    awaited: bool = True
    """The reader was left to listen until a reply would have ended."""


@dataclass(frozen=True)
class Line:
    at_us: float
    """When its last byte left the node."""
    text: str

    @cached_property
    def words(self):
        """The verb and what follows it. Nothing, for a line of a traceback."""
        return self.text.rpartition("*")[0].split()[4:] if self.text.startswith(wire.MAGIC) else []


@dataclass(frozen=True)
class Frame:
    at_us: float
    by_pad: dict
    milliamps: float


class OnePico:
    """The Pico is emulated, or with `emulated=False` it is the simulator's, so the two can be compared."""

    def __init__(self, seed=0, *, emulated=True, files=None, make=None, tag=None, on_line=lambda line: None):
        self.rig = rig = SimRig(first_pico(), seed, PI_4, make or Rc522Make(), tag or SimTag(bytes(7)), None)
        self.hardware = rig.machines[0].hardware
        self.requests = {pad: [] for pad in PADS}
        self.lines = []
        self.touches = TouchTimer(rig.source)
        self.sightings = []
        """As the node reports them, so an arrival is a tag's entry into the field."""
        self.lying = {}
        """By UID, the pad on which the host believes a tag to be."""
        self.frames = []
        """Each that the lights have latched."""
        self.hardware.pixels.on_frame = self._record_frame
        self.pico = None
        self._on_line, self._partial = on_line, b""
        self._record_requests()
        if emulated:
            self.pico = rig.machines[0] = EmulatedPico(self.hardware, seed, lambda: rig.now_us)
            self.pico.write_files(files or files_for(self.hardware.node))
            self.pico.on_boot = self._plug_in
            self.pico.boot()
        else:
            self._record_lines(rig.machines[0].cable)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.pico:
            self.pico.close()

    @property
    def now_us(self):
        return self.rig.now_us

    @property
    def tracebacks(self):
        return "\n".join(line.text for line in self.lines if not line.words)

    def wait(self, ms):
        until_us = self.now_us + round(1000 * ms)
        while self.now_us < until_us:
            self.rig.run_until(min(until_us, self.now_us + TURN_US))
            self.touches.poll()
            for sighting in self.touches.entries:
                self.sightings.append(sighting)
                if isinstance(sighting, TagArrived):
                    self.lying[sighting.uid] = sighting.reader
                elif isinstance(sighting, TagMissing):
                    self.lying.pop(sighting.uid, None)

    def until(self, done, what, limit_ms=5000):
        limit_us = self.now_us + 1000 * limit_ms
        while not done():
            if self.now_us > limit_us:
                raise TimeoutError(f"Waited {limit_ms} ms until {what}.\n{self.tracebacks}")
            self.wait(TURN_US / 1000)

    def open_round(self):
        """Waits until every reader works, and has them all race and measure their newcomers."""
        self.until(lambda: len({line.words[1] for line in self.said("surveyed")}) == len(PADS), "it is ready")
        self.touches.configure(ScanSettings((Pace.RACING,) * len(PADS), frozenset(), in_round=True))
        self.wait(100)

    def set_up(self, uids):
        """Teaches the host these chips and the readers, as a family's set-up does."""
        calibrate_like_set_up(self.rig, self.touches.calibration, uids, centre=0, seed=0)

    def said(self, verb, since_us=0):
        return [line for line in self.lines if line.at_us >= since_us and line.words[:1] == [verb]]

    def say(self, text):
        """Sends a line of the wire behind the host's back."""
        head = " ".join(self.said("beat")[-1].text.split()[:3]).encode() + b" "
        self.rig.machines[0].cable.write(wire.seal(f"0 {text}".encode(), wire.checksum(head)))

    def unfreed_objects(self):
        """A call's frame may be allocated, but is freed when it returns. So this looks several times."""
        counts = []
        for _ in range(10):
            self.wait(1)
            meter = self.pico.read_meter()
            counts.append(meter["allocations"] - meter["frees"])
        return min(counts)

    def shine(self, by_pad):
        self.rig.source.links.shine(by_pad)

    def _record_frame(self, at_us):
        pixels = self.hardware.pixels
        self.frames.append(Frame(at_us, pixels.by_pad, pixels.milliamps))

    def _plug_in(self):
        if self.pico.boots > 1:
            self._cable.pull()
        self._cable, self._partial = self.pico.cable, b""
        self._record_lines(self._cable)

    def _record_lines(self, cable):
        send = cable.send

        def recording(data):
            taken = send(data)
            *whole, self._partial = (self._partial + data[:taken]).split(b"\n")
            for text in whole:
                self.lines.append(Line(self.hardware.clock.now_us, text.decode(errors="replace").rstrip()))
                self._on_line(self.lines[-1])
            return taken

        cable.send = recording

    def _record_requests(self):
        hardware, write = self.hardware, self.hardware.write

        def recording(selects, data):
            write(selects, data)
            now_us, register = hardware.clock.now_us, data[0] >> 1
            if register not in (registers.COMMAND, registers.BIT_FRAMING):
                return
            for pad, chip in enumerate(hardware.chips):
                if not selects >> pad & 1:
                    continue
                requests = self.requests[pad]
                if chip.last_request_us == now_us:
                    gain, least = chip.regs[registers.RF_CFG] >> 4 & 7, chip.regs[registers.RX_THRESHOLD] >> 4
                    requests.append(Request(now_us, (gain, least)))
                elif register == registers.COMMAND and requests and now_us < requests[-1].at_us + EXCHANGE_US:
                    requests[-1].awaited = False

        hardware.write = recording
