"""The node's end of the wire, against a host that is absent, deaf or talking nonsense."""

import tracemalloc
from random import Random

import pytest

from pigasus.rig import load_rig
from pigasus.sim.board import SimBoard
from pigasus.sim.clock import Clock
from pigasus.sim.costs import PI_4
from pigasus.sim.receiver import Rc522Make
from pigasus.sim.tags import SimTag
from pigasus.sim.wired_readers import WiredReaders
from pigasus_node.host import wire
from pigasus_node.node import Node
from pigasus_node.radio import iso14443

HEAD = wire.head("bench", 7)


class Terminal:
    """Someone at the other end of a two-reader node's port."""

    def __init__(self):
        self.hardware = WiredReaders(load_rig("bench").nodes[0], Clock(), 0, Rc522Make())
        self.board = SimBoard(self.hardware, PI_4, self)
        self.node = Node(self.board, {**self.hardware.node.settings(), "id": "bench"}, 7)
        self.typed, self.shown, self.room = bytearray(), b"", 1000
        self.wait(50)

    def send(self, data):
        self.shown += data[: self.room]
        return len(data[: self.room])

    def receive(self, most):
        data, self.typed[:most] = bytes(self.typed[:most]), b""
        return data

    def say(self, text):
        self.typed += wire.seal(text.encode("latin-1"), wire.checksum(HEAD))

    def wait(self, ms):
        """Returns the lines that came, as words after the head."""
        until_us = self.hardware.clock.now_us + ms * 1000
        while self.hardware.clock.now_us < until_us:
            if sleep_us := self.node.step():
                self.board.sleep_us(sleep_us)
        *lines, self.shown = self.shown.split(b"\n")
        assert all(wire.unsealed(line, len(line), iso14443.CRC_PRESET) for line in lines)
        return [line[len(HEAD) : -5].decode().split() for line in lines]

    def reports(self, ms):
        return [words for words in self.wait(ms) if words[1] not in ("beat", "pong", "load")]


@pytest.fixture
def terminal():
    return Terminal()


def test_a_node_only_beats_until_it_is_asked_for_its_state(terminal):
    terminal.hardware.by_pad[1].field.put(SimTag(bytes.fromhex("04010203040506")), 0)
    assert {words[1] for words in terminal.wait(100)} == {"beat"}
    terminal.say("0 state 41")
    assert [words[:3] for words in terminal.reports(20)] == [
        ["1", "state", "41"],
        ["2", "health", "0"],
        ["3", "health", "1"],
        ["4", "surveyed", "0"],
        ["5", "arrived", "1"],
        ["6", "surveyed", "1"],
    ]


def test_reports_are_sent_again_until_they_are_acknowledged(terminal):
    terminal.say("0 state 41")
    first = terminal.reports(20)
    terminal.say("3 ack")
    assert terminal.reports(60) == first[3:]
    terminal.say("5 ack")
    assert terminal.reports(300) == []


def test_a_port_that_takes_one_byte_at_a_time_gets_whole_lines(terminal):
    terminal.room = 1
    terminal.say("0 state 41")
    assert ["1", "state", "41"] in terminal.reports(1000)


def test_a_line_for_another_boot_is_ignored(terminal):
    other = wire.head("bench", 8)
    terminal.typed += wire.seal(b"0 state 41", wire.checksum(other))
    assert terminal.reports(50) == []


def test_a_node_whose_host_has_gone_stops_racing(terminal):
    terminal.say("0 pace 1 1 rr")
    terminal.wait(20)
    chip = terminal.hardware.by_pad[1]

    def requests_in_100_ms():
        before = chip.requests
        terminal.wait(100)
        return chip.requests - before

    assert requests_in_100_ms() > 100
    terminal.hardware.clock.spend(61_000_000)
    terminal.wait(100)
    assert requests_in_100_ms() < 10


def nonsense(chance):
    words = [
        "state",
        "pace",
        "mats",
        "ping",
        "ack",
        "0",
        "1",
        "-1",
        "9" * 12,
        "rwd",
        "",
        "\xff",
        "04AABBCC",
        "*",
    ]
    return " ".join([str(chance.randrange(30)), *chance.choices(words, k=chance.randrange(6))])


def test_no_input_stops_the_node_or_makes_it_grow(terminal):
    chance, sizes = Random(0), []
    tracemalloc.start()
    for _ in range(3):
        for _ in range(150):
            terminal.say(nonsense(chance))
            terminal.typed += chance.randbytes(chance.choice((0, 0, 0, 20))) + b"\n"
        terminal.say("0 mats 1 " + "04AABBCC " * 100)
        terminal.typed += b"x" * 3000 + b"\n"
        while terminal.typed:
            assert any(words[1] == "beat" for words in terminal.wait(50))
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[0] < 10_000
    terminal.say("0 state 41")
    assert terminal.reports(50)[-1][1] == "surveyed"
