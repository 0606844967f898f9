"""The lights from the host's links to the simulated string, through the real node."""

from dataclasses import replace
from itertools import pairwise

import pytest

from pigasus.link.lights import PadColour
from pigasus.rig import load_rig
from pigasus.rig.file import as_toml
from pigasus.sim.rigs import make_rig
from pigasus_node.host import wire
from tests.link.paper_node import Host, PaperNode

RED, BLUE, WHITE = (150, 10, 5), (0, 20, 120), (255, 255, 255)


class LitTable:
    def __init__(self, rig="six"):
        self.rig = make_rig(rig)
        self.machine = self.rig.machines[0]
        self.pixels = self.machine.hardware.pixels
        self.frames = []
        self.pixels.on_frame = lambda at_us: self.frames.append((at_us / 1000, self.pixels.by_pad))
        self.wait(400)

    def shine(self, by_pad):
        self.rig.source.links.shine(by_pad)

    def wait(self, ms):
        self.rig.run_until(self.rig.now_us + 1000 * ms)
        return self.rig.shining()

    def say(self, text):
        """Behind the host's back."""
        head = wire.head("pico-1", self.machine.node._boot)
        self.machine.cable.write(wire.seal(f"0 {text}".encode(), wire.checksum(head)))

    def hear_host(self):
        lines, write = [], self.machine.cable.write
        self.machine.cable.write = lambda data: lines.extend(data.decode().splitlines()) or write(data)
        return lines


@pytest.fixture
def table():
    return LitTable()


def test_each_pad_shows_its_colour_and_loose_pixels_stay_dark(table):
    table.shine({1: PadColour(RED), 5: PadColour(BLUE)})
    assert table.wait(40) == {1: RED, 5: BLUE}
    assert [n for n in range(1, 10) if any(table.pixels.pixel(n))] == [3, 9]
    table.shine({5: PadColour(RED)})
    assert table.wait(40) == {5: RED}


def test_a_rhythm_keeps_time_with_no_further_line_and_another_pad_does_not_restart_it(table):
    lines, wrong = table.hear_host(), PadColour(RED, (150, 150, 150, 750))
    table.shine({2: wrong})
    table.wait(200)
    table.shine({2: wrong, 3: PadColour(BLUE)})
    table.wait(2300)
    edges_ms = [at_ms for (_, was), (at_ms, now) in pairwise(table.frames) if (2 in was) != (2 in now)]
    assert [b - a for a, b in pairwise(edges_ms)] == pytest.approx([150, 150, 150, 750] * 2, abs=12)
    assert [line.split("*")[0].split()[2:] for line in lines if "lights" in line] == [
        ["2:960A05:150:150:150:750"],
        ["3:001478"],
    ]


def test_the_node_caps_the_current_and_keeps_each_hue(table):
    table.shine(dict.fromkeys(range(6), PadColour(WHITE)))
    assert len(table.wait(50)) == 6
    assert 95 < table.pixels.milliamps <= 100
    table.shine({0: PadColour((255, 128, 0))})
    red, green, blue = table.wait(50)[0]
    assert (red / green, blue) == (pytest.approx(2, abs=0.05), 0)


@pytest.mark.parametrize("mishap", ["lost line", "replug", "noise"])
def test_the_picture_comes_back_by_itself(table, mishap):
    table.shine({0: PadColour(BLUE), 4: PadColour(BLUE)})
    table.wait(40)
    if mishap == "replug":
        table.rig.fault("unplug", 1)
        assert table.wait(10) == {}
    else:
        table.machine.set_link_noise(1 if mishap == "lost line" else 0.3)
    table.shine({0: PadColour(BLUE), 1: PadColour(RED)})
    if mishap == "replug":
        table.rig.mend("unplug", 1)
    elif mishap == "lost line":
        assert table.wait(30) == {0: BLUE, 4: BLUE}
        table.machine.set_link_noise(0)
    assert table.wait(700 if mishap == "lost line" else 2000) == {0: BLUE, 1: RED}


def test_the_lights_go_out_when_the_host_falls_silent_and_return_with_it(table):
    table.shine({1: PadColour(RED)})
    table.wait(40)
    table.machine.set_link_noise(1)
    assert table.wait(3100) == {}
    table.machine.set_link_noise(0)
    assert table.wait(700) == {1: RED}


def test_a_new_host_puts_out_what_the_last_one_lit(table):
    table.shine({1: PadColour(RED)})
    table.wait(40)
    table.rig.restart_host()
    assert table.wait(150) == {}


def test_a_malformed_word_changes_nothing_and_the_others_count(table):
    table.machine.cable.stall(table.rig.now_us + 1_000_000)
    table.say("lights 1:960A05")
    too_long = "1:001478" + ":100" * 10
    table.say(f"lights 1: 1:0014 1:00147G 1:001478:100 1:001478:1:1 {too_long} 1:001478: 9:001478 : 2:001478")
    assert table.wait(100) == {1: RED, 2: BLUE}


def test_a_string_that_takes_its_colours_in_another_order(tmp_path):
    rig = load_rig("six")
    path = tmp_path / "rig.toml"
    path.write_text(as_toml(replace(rig, nodes=(replace(rig.nodes[0], pixel_order="brg"),))))
    table = LitTable(path)
    table.shine({0: PadColour(RED)})
    assert table.wait(40) == {0: RED}
    table.pixels.order = "rgb"
    assert table.rig.shining() == {0: (5, 150, 10)}


def test_a_node_that_knows_no_lights_is_sent_none():
    node = PaperNode("pico-1", readers=range(6))
    node.rechecked = "0"
    host = Host(node, rig=load_rig("six"))
    host.links.shine({1: PadColour(RED)})
    host.wait(1000)
    assert host.trouble() is None
    assert not [line for line in node.heard if "lights" in line]
