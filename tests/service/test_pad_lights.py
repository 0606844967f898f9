"""From the show's positions and colours to the pixels of a simulated table."""

import colorsys
from itertools import combinations

import pytest

from pigasus.pieces.chips import SEATS
from pigasus.rig import load_rig
from pigasus.service.light_layout import layout_after_walk, layout_during_walk
from pigasus.service.pad_lights import PadLights, pad_colour
from pigasus.show.cues import RHYTHMS_MS, Light
from pigasus.sim.stage import Stage
from tests.service.tables import pigs

PICO, SIX = load_rig("pico"), load_rig("six")
AS_BUILT = list(range(18))
TURNED = [0, *range(5, 18), *range(1, 5)]
HUBS_SWAPPED = [*range(6), *range(12, 18), *range(6, 12)]
ANTICLOCKWISE = [0, 1, *range(17, 1, -1)]


def swapped(readers, *pairs):
    swap = dict(pairs) | {second: first for first, second in pairs}
    return [swap.get(reader, reader) for reader in readers]


@pytest.mark.parametrize("layout", [AS_BUILT, TURNED, HUBS_SWAPPED])
@pytest.mark.parametrize(
    "ribbons",
    [[], [(2, 3)], [(0, 1)], [(5, 6), (17, 1)], [(0, 5), (1, 4), (2, 3), (6, 11), (7, 10), (8, 9)]],
)
def test_lights_turn_with_the_table_and_go_with_their_hub_but_not_with_a_ribbon(layout, ribbons):
    assert layout_after_walk(PICO, swapped(layout, *ribbons)) == layout


def test_a_ring_that_was_walked_anticlockwise():
    assert layout_after_walk(PICO, swapped(ANTICLOCKWISE, (5, 6), (17, 1))) == ANTICLOCKWISE
    assert layout_after_walk(SIX, [0, 1, 5, 4, 3, 2]) == [0, 1, 5, 4, 3, 2]


def test_one_hub_is_taken_as_turned_only_if_all_its_readers_say_so():
    assert layout_after_walk(SIX, [0, 3, 4, 5, 1, 2]) == [0, 3, 4, 5, 1, 2]
    for readers in ([0, 2, 1, 3, 4, 5], [0, 3, 4, 5, 2, 1], [5, 4, 3, 2, 1, 0], [1, 0, 4, 2, 5, 3]):
        assert layout_after_walk(SIX, readers) == list(range(6))


def test_no_swap_of_two_ribbons_makes_the_walks_light_lead_astray():
    for pair in combinations(range(18), 2):
        for walked in range(5):
            assert layout_during_walk(18, swapped(AS_BUILT, pair)[:walked]) == AS_BUILT


def test_the_walks_light_joins_a_walker_who_began_elsewhere():
    assert layout_during_walk(18, TURNED[:2]) == AS_BUILT
    assert layout_during_walk(18, TURNED[:3]) == TURNED


@pytest.fixture
def six():
    stage = Stage("six")
    stage.wait(500)
    return stage


@pytest.fixture
def lights(six):
    """In the test's hands, and not in the show's."""
    six.service.show.lights.clear()
    return PadLights(six.service, six.rig.source.links)


def test_a_picture_moves_when_a_walk_finds_the_table_turned(six, lights):
    lights.shine({1: Light("#ffffff"), 17: Light("#ffffff")})
    six.wait(50)
    assert list(six.rig.shining()) == [1]
    with six.service.change():
        six.service.ring.learn([0, 3, 4, 5, 1, 2])
    six.wait(50)
    assert list(six.rig.shining()) == [3]


def test_six_pads_under_the_cap_keep_the_seats_colours_strong_and_apart(six, lights):
    colours = [*(style.colour for style in SEATS.values()), "#ffffff", "#ffffff"]
    lights.shine(dict(enumerate(map(Light, colours))))
    six.wait(60)
    seats = [colorsys.rgb_to_hsv(*six.rig.shining()[pad]) for pad in range(len(SEATS))]
    assert six.rig.machines[0].hardware.pixels.milliamps <= 100
    assert all(saturation > 0.9 and value > 90 for _, saturation, value in seats)
    assert all(30 < 360 * abs(first[0] - second[0]) < 330 for first, second in combinations(seats, 2))


def test_the_node_takes_every_rhythm_of_the_show(six, lights):
    lights.shine({pad: Light("#ffffff", rhythm) for pad, rhythm in enumerate(RHYTHMS_MS)})
    six.wait(70)
    assert len(six.rig.shining()) == len(RHYTHMS_MS)


def test_a_chip_lights_its_pad_in_its_holders_colour_also_after_a_power_cut():
    stage = pigs("six", set_up=False)
    stage.move("seal", 0)
    stage.wait(500)
    stage.move("red-1", 4)
    stage.wait(600)
    red = pytest.approx(hue(pad_colour(Light(SEATS["red"].colour)).rgb), abs=0.01)
    assert {pad: hue(rgb) for pad, rgb in stage.rig.shining().items()} == {4: red}
    stage.fault("power-cut")
    assert stage.rig.shining() == {}
    stage.wait(1000)
    assert hue(stage.rig.shining()[4]) == red


def test_the_walk_lights_the_next_pad_although_its_ribbon_is_in_another_socket(six):
    six.service.set_up.start_walk()
    for position, reader in enumerate([0, 2, 1]):
        six.move("red-1", reader)
        six.wait(500)
        assert blinking(six) == {position + 1}


def hue(rgb):
    return colorsys.rgb_to_hsv(*rgb)[0]


def blinking(stage):
    lit = set(stage.rig.shining())
    stage.wait(RHYTHMS_MS["blink"][0])
    return lit ^ set(stage.rig.shining())
