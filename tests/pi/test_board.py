"""The Pi's board and the real node, through gpiozero's mock pins, wired to modelled readers."""

import contextlib
import time

import pytest
from gpiozero.pins.mock import MockFactory

from pigasus.diagnosis.findings import ReaderResults
from pigasus.doctor import registers as r
from pigasus.doctor.wiring import WiringCheck
from pigasus.link.finder import open_socket
from pigasus.link.links import NodeLinks
from pigasus.link.node_socket import NodeSocket
from pigasus.link.ports import monotonic_us
from pigasus.pi.board import PiBoard
from pigasus.pi.header import OpenHeader
from pigasus.rig import load_rig
from pigasus.sim.clock import WallClock
from pigasus.sim.tags import WAKE_US, SimTag
from pigasus.sim.wired_readers import WiredReaders
from pigasus.table.sightings import ButtonChanged, TagArrived, TagsListed
from pigasus.table.source import Pace, ScanSettings
from pigasus_node.node import Node
from pigasus_node.radio import rc522
from pigasus_node.ticks import diff
from tests.hil.ears import PATIENCE_S

CHIP = "04A1B2C3D4E5F6"


class Hub:
    """The wires from mock pins to the readers. It stands in for spidev too, as mock SPI is bit-banged."""

    def __init__(self, node):
        self.node, self.pins, self.clock = node, MockFactory(), WallClock()
        self.hardware = WiredReaders(node, self.clock)
        self.hardware.on_line = self.interrupt
        self.selects = [self.pins.pin(reader.select) for reader in node.readers]
        self.most_asked = 0
        """How many readers one transfer has made send a request."""
        self.checked_up = False
        self.broadcast_reaches = -1
        for pin in self.selects:
            pin.output_with_state(True)

    def drive_selects(self, levels):
        for index, pin in enumerate(self.selects):
            pin.state = levels >> index & 1

    def interrupt(self, line, low):
        pin = self.pins.pin(self.node.irq_pins[line])
        pin.drive_low() if low else pin.drive_high()

    def settle(self):
        self.clock.catch_up()
        self.hardware.hold_reset(int(not self.pins.pin(self.node.reset_pins[0]).state))

    def writebytes2(self, data):
        self.xfer2(list(data))

    def xfer2(self, data):
        self.settle()
        selected = [index for index, pin in enumerate(self.selects) if not pin.state]
        if bytes(data) == rc522.START_REQUEST:
            self.most_asked = max(self.most_asked, len(selected))
        self.checked_up |= bytes(data) == rc522.RAISE_TEST_IRQ
        if data[0] & 0x80:
            (only,) = selected
            return list(self.hardware.read(only, data))
        reach = self.broadcast_reaches if len(selected) > 1 else -1
        self.hardware.write(sum(1 << index for index in selected) & reach, bytes(data))
        return [0] * len(data)


class WiredBoard(PiBoard):
    """Modelled time moves only when it is told to, so every look at a pin first lets the readers catch up."""

    def __init__(self, hub, wire=None):
        super().__init__(hub.node, OpenHeader(hub.pins, hub, hub.drive_selects), wire)
        self.hub = hub

    def low_lines(self, lines):
        self.hub.settle()
        return super().low_lines(lines)

    def hold_reset(self, lines):
        super().hold_reset(lines)
        self.hub.settle()


class Pi:
    def __init__(self, rig, wire, port):
        self.hub = Hub(rig.nodes[0])
        self.board = WiredBoard(self.hub, wire)
        self.node = Node(self.board, rig.nodes[0].settings(), 7)
        self.links = NodeLinks(rig, lambda: [port], monotonic_us)
        self.links.configure(
            ScanSettings((Pace.RACING,) * len(self.links.health()), frozenset(), in_round=True)
        )

    def start(self):
        """Check-ups begin once broadcast has been tried, which on a busy machine is after the surveys."""
        self.run_until(TagsListed, 18, also=lambda: self.hub.checked_up)

    def run_until(self, kind, count=1, also=lambda: True):
        heard, deadline_s = [], time.monotonic() + PATIENCE_S
        while len(heard) < count or not also():
            assert time.monotonic() < deadline_s
            if sleep_us := self.node.step():
                self.board.sleep_us(sleep_us)
                heard += [sighting for sighting in self.links.poll().sightings if isinstance(sighting, kind)]
        return heard


@pytest.fixture
def pi(request, tmp_path):
    with (
        contextlib.closing(NodeSocket(tmp_path / "s")) as wire,
        contextlib.closing(open_socket(str(tmp_path / "s"))) as port,
    ):
        yield Pi(load_rig(request.param), wire, port)


@pytest.mark.parametrize(("pi", "at_once"), [("pi", 18), ("pi-plain", 1)], indirect=["pi"])
def test_a_chip_is_read_within_its_interval_and_the_button_is_heard(pi, at_once):
    pi.start()
    visit = pi.hub.hardware.by_pad[13].field.put(SimTag(bytes.fromhex(CHIP)), monotonic_us() + 5000)

    (arrived,) = pi.run_until(TagArrived)
    span = arrived.span
    assert (arrived.reader, arrived.uid) == (13, CHIP)
    assert span.after_us - span.slack_us <= visit.enter_us + WAKE_US <= span.by_us + span.slack_us
    assert pi.hub.most_asked == at_once

    pi.hub.pins.pin(27).drive_low()
    assert pi.run_until(ButtonChanged)[0].down


@pytest.mark.parametrize("pi", ["pi"], indirect=True)
def test_where_a_broadcast_does_not_reach_every_reader_they_are_asked_one_at_a_time(pi):
    pi.hub.broadcast_reaches = 0xFF
    pi.start()
    pi.hub.hardware.by_pad[13].field.put(SimTag(bytes.fromhex(CHIP)), monotonic_us())
    assert pi.run_until(TagArrived)[0].reader == 13
    assert pi.hub.most_asked == 1


def test_an_edge_has_the_time_at_which_it_fell_and_not_that_at_which_it_is_looked_at():
    board = WiredBoard(Hub(load_rig("bench").nodes[0]))
    chip = r.Rc522Registers(board, 1)
    assert board.edge_us(1) == -1
    chip[r.COM_IEN] = r.IRQ_INV | r.TIMER_IRQ

    before = board.ticks_us()
    chip[r.COM_IRQ] = r.SET1 | r.TIMER_IRQ
    after = board.ticks_us()
    board.sleep_us(3000)

    assert (board.low_lines(0b11), board.low_lines(0b01), board.edge_us(0)) == (0b10, 0, -1)
    assert 0 <= diff(board.edge_us(1), before) <= diff(after, before)


def test_the_doctor_finds_the_bench_wired_right():
    node = load_rig("bench").nodes[0]
    charts = {pad: ReaderResults(pad, "pi") for pad in (0, 1)}
    assert [found.code for found in WiringCheck(node, WiredBoard(Hub(node)), charts).check()] == ["wiring"]
