"""The lights on the emulated RP2040. `waveform.py` holds every pulse on their pin to the data sheets."""

from itertools import pairwise

import pytest

from pigasus.link.lights import PadColour
from pigasus.sim.air import Violation
from tests.emulator import scenarios, waveform
from tests.emulator.one_pico import PADS

RED, BLUE = (150, 10, 5), (0, 20, 120)


def test_the_pin_carries_each_pads_colour_in_its_rhythm_and_under_the_cap(table):
    table.shine({1: PadColour(RED), 5: PadColour(BLUE, (100, 200))})
    table.wait(700)
    lit = [frame for frame in table.frames if frame.by_pad]
    assert [frame.by_pad for frame in lit] == [{1: RED, 5: BLUE}, {1: RED}] * 2 + [{1: RED, 5: BLUE}]
    assert [(b.at_us - a.at_us) / 1000 for a, b in pairwise(lit)] == pytest.approx([100, 200] * 2, abs=8)

    table.shine(dict.fromkeys(PADS, PadColour((255, 255, 255))))
    table.wait(50)
    assert len(table.frames[-1].by_pad) == len(PADS)
    assert 95 < max(frame.milliamps for frame in table.frames) <= 100


def test_busy_lights_delay_no_request_and_leave_no_garbage(table):
    dark_us = scenarios.empty_round(table, seconds=1)
    table.wait(1000)
    objects = table.unfreed_objects()
    lit_us, took_us = scenarios.busy_lights(table, seconds=2)
    assert len(took_us) > 10
    assert table.unfreed_objects() == objects
    # The flash cache holds other code meanwhile, which may cost a request a few microseconds.
    assert max(lit_us) <= max(dark_us) + 10
    assert scenarios.lead_us(lit_us) <= scenarios.lead_us(dark_us) + 5


def test_a_node_that_is_stopped_puts_its_lights_out(table):
    table.shine({0: PadColour(RED)})
    table.wait(50)
    assert table.rig.shining() == {0: RED}
    table.pico.cable.write(b"\x03")
    table.wait(100)
    assert table.rig.shining() == {}


@pytest.mark.parametrize(("place", "length_ns", "name"), [(0, 400, "T0H"), (1, 690, "T0L"), (3, 450, "T1L")])
def test_a_pulse_outside_either_data_sheet_fails_the_run(place, length_ns, name):
    lengths_ns = ([336, 924, 672, 588] * 12)[:-1]
    assert waveform.decode(lengths_ns) == b"\x55" * 3
    lengths_ns[place] = length_ns
    with pytest.raises(Violation, match=name):
        waveform.decode(lengths_ns)
