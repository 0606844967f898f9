"""`pigasus doctor --lights`, watched on the simulated string."""

from dataclasses import replace

import pytest

from pigasus.doctor import lights
from pigasus.doctor.simulated import SimulatedAccess
from pigasus.sim.rigs import make_rig
from pigasus.words import Malformed


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    for name in ("_PAD_S", "_COLOUR_S"):
        monkeypatch.setattr(lights, name, 0.06)
    monkeypatch.setattr(lights, "FIRST_LISTEN_S", 0.6)


def watched(model):
    """Whether it went well, and each line with what shone when the next came."""
    lines, seen = [], []
    well = lights.try_lights(
        SimulatedAccess(model), lambda t: (lines.append(t), seen.append(model.shining()))
    )
    return well, dict(zip(lines, [*seen[1:], model.shining()], strict=True))


def test_each_pad_lights_as_it_is_named_and_the_colours_spell_the_strings_order():
    model = make_rig("six")
    model.machines[0].hardware.pixels.order = "bgr"
    well, seen = watched(model)
    assert well
    assert [list(pads) for line, pads in seen.items() if line.startswith("Pad")] == [[n] for n in range(6)]
    assert list(seen["Pad 5 should be white now, and no other: hub pico-1, pixel 9."]) == [5]
    first, second, _ = (pads for line, pads in seen.items() if line.startswith("All pads"))
    assert (len(first), first[0], second[0]) == (6, (0, 0, 193), (0, 193, 0))
    assert model.shining() == {}


def test_a_hub_that_is_missing_or_was_flashed_without_lights_is_named():
    model = make_rig("pico")
    model.fault("unplug", 2)
    stale = model.machines[2]
    stale.hardware.node = replace(stale.hardware.node, lights=None)
    stale.start_node(5)
    well, seen = watched(model)
    assert not well
    assert "Hub pico-2 was not heard. To find out why, run: pigasus doctor" in seen
    assert "Hub pico-3 knows of no lights. Run: pigasus flash pico-3" in seen
    assert sum(line.startswith("Pad") for line in seen) == 6


def test_a_rig_without_lights_is_refused():
    with pytest.raises(Malformed, match="Only a Pico"):
        watched(make_rig("bench"))
