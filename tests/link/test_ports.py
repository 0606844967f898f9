"""The service's end of real sockets and ptys."""

import contextlib
import logging
import os
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from serial.tools import list_ports

from pigasus.link import finder as ports_finder
from pigasus.link.finder import PortFinder, open_serial, open_socket, pico_paths
from pigasus.link.node_socket import NodeSocket
from pigasus.link.ports import open_source
from pigasus.rig import load_rig
from pigasus.table.source import Pace, ReaderTrouble, ScanSettings
from pigasus.words import Refused
from pigasus_node.host import wire
from pigasus_node.radio.iso14443 import CRC_PRESET
from tests.hil.ears import until
from tests.live_node import Pty


def line_of(node, version=wire.VERSION):
    return wire.seal(f"pigasus/{version} {node} 7 0 beat 100 200".encode(), CRC_PRESET)


def received(end):
    buffer = bytearray(4096)
    return bytes(buffer[: end.receive(buffer)])


@pytest.fixture
def rig(tmp_path):
    rig = load_rig("pico")
    return replace(rig, nodes=tuple(replace(node, port=str(tmp_path / "tty*")) for node in rig.nodes))


@pytest.fixture
def plug(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda name: stack.enter_context(contextlib.closing(Pty(tmp_path / name)))


@pytest.fixture
def finder(rig):
    with contextlib.closing(PortFinder(rig)) as finder:
        yield finder


def test_only_a_port_on_which_a_node_of_the_rig_speaks_is_written_to(rig, plug):
    says = {
        plug("tty0"): b"$GPGGA,123519,4807.038,N*47\r\n",
        plug("tty1"): line_of("next-door"),
        plug("tty2"): line_of("pico-3", version=99),
        plug("tty3"): line_of("pico-2"),
    }
    heard = dict.fromkeys(says, b"")
    with contextlib.closing(open_source(rig)) as source:
        source.configure(ScanSettings((Pace.RACING,) * 18, frozenset(), in_round=False))

        def turn():
            for device, words in says.items():
                os.write(device.fd, words)
                heard[device] += received(device)
            source.wait(0.01)
            source.poll()
            return (
                source.health()[17].trouble is ReaderTrouble.NODE_VERSION
                and b"".join(heard.values()).count(b"\n") > 5
            )

        until(turn, "the node is spoken to and the newer one is named")
    assert [bool(words) for words in heard.values()] == [False, False, False, True]


def test_of_usb_devices_only_raspberry_pis_are_opened(monkeypatch, plug, tmp_path):
    plug("pico"), plug("arduino")
    devices = [(tmp_path / "pico", 0x2E8A), (tmp_path / "arduino", 0x2341), (tmp_path / "uart", None)]
    monkeypatch.setattr(
        list_ports, "comports", lambda: [SimpleNamespace(device=d, vid=v) for d, v in devices]
    )
    assert pico_paths(load_rig("pico")) == [os.path.realpath(tmp_path / "pico")]
    assert pico_paths(load_rig("pi")) == []


def test_a_port_that_another_program_has_is_named_once_and_taken_when_it_is_free(
    finder, plug, tmp_path, caplog
):
    plug("tty0")
    with contextlib.closing(open_serial(str(tmp_path / "tty0"), 1)), caplog.at_level(logging.WARNING):
        finder.look()
        finder.look()
    assert finder.ports == ()
    assert ["Another program has" in message for message in caplog.messages] == [True]

    with caplog.at_level(logging.INFO):
        finder.look()
    assert (len(finder.ports), finder.troubles) == (1, {})
    assert caplog.messages[1].endswith(" is open.")
    with pytest.raises(OSError, match="exclusively"):
        open_serial(str(tmp_path / "tty0"), 1)


def test_an_unplugged_port_is_closed_and_found_again_under_another_name(finder, plug, tmp_path):
    first = Pty(tmp_path / "tty0")
    finder.look()
    (port,) = finder.ports
    assert port.read() == b""
    first.close()
    with pytest.raises(OSError, match="gone"):
        port.read()

    second = plug("tty1")
    finder.look()
    (port,) = finder.ports
    os.write(second.fd, b"hello")
    assert until(port.read, "it is heard") == b"hello"


def test_a_device_that_is_no_node_is_let_go_but_heard_again_later(finder, plug, monkeypatch):
    monkeypatch.setattr(ports_finder, "FIRST_LISTEN_S", 0)
    plug("tty0")
    finder.look()
    with pytest.raises(OSError, match="gone"):
        finder.ports[0].read()
    finder.look()
    assert finder.ports == ()

    later_s = time.monotonic() + ports_finder.RETRY_SILENT_AFTER_S + 1
    monkeypatch.setattr(ports_finder, "time", SimpleNamespace(monotonic=lambda: later_s))
    finder.look()
    assert len(finder.ports) == 1


def test_writing_to_a_device_that_does_not_read_never_waits(finder, plug):
    plug("tty0")
    finder.look()
    assert 0 in [finder.ports[0].write(bytes(4096)) for _ in range(100)]


def test_a_node_serves_one_host_at_a_time_and_never_waits_for_it(tmp_path):
    with contextlib.closing(NodeSocket(tmp_path / "s")) as node:
        assert node.send(b"to nobody", 0, 9) == 9
        first = open_socket(str(tmp_path / "s"))
        first.write(b"one")
        assert received(node) == b"one"
        with contextlib.closing(open_socket(str(tmp_path / "s"))) as second:
            second.write(b"two")
            assert received(node) == b""
            assert 0 in [node.send(bytes(4096), 0, 4096) for _ in range(1000)]

            first.close()
            assert until(lambda: received(node), "the second host is served") == b"two"


def test_a_second_node_is_refused_but_a_dead_ones_socket_is_taken_over(tmp_path):
    first = NodeSocket(tmp_path / "s")
    with pytest.raises(Refused, match="already runs"):
        NodeSocket(tmp_path / "s")
    first._opened.close()
    assert (tmp_path / "s").is_socket()
    NodeSocket(tmp_path / "s").close()


def test_a_file_in_the_sockets_place_is_left_alone(tmp_path):
    (tmp_path / "s").write_text("mine")
    with pytest.raises(Refused, match="Cannot listen"):
        NodeSocket(tmp_path / "s")
    assert (tmp_path / "s").read_text() == "mine"
