import dataclasses
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigasus.bundled import bundled
from pigasus.rig import load_rig
from pigasus.rig.file import as_toml
from pigasus.words import Malformed
from tests.needs import ROOT


def text_of(name):
    return bundled(f"hw/rigs/{name}.toml").read_text()


def saved(tmp_path, data, name="bench"):
    path = tmp_path / f"{name}.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def refusal(path):
    with pytest.raises(Malformed) as caught:
        load_rig(path)
    return caught.value.text.en


@pytest.mark.parametrize("name", ["pi", "pi-plain", "pico"])
def test_a_table_is_a_centre_and_a_clockwise_ring_of_pads_100_mm_apart(name):
    rig = load_rig(name)
    centre, *ring = rig.readers
    assert (centre.x_mm, centre.y_mm) == (0, 0)
    bearings = [math.atan2(pad.x_mm, pad.y_mm) % math.tau for pad in ring]
    assert bearings == pytest.approx([math.tau * n / 17 for n in range(17)], abs=0.001)
    assert min(rig.distance_mm(a, b) for a in range(18) for b in range(a)) >= 100


def test_the_two_pi_rigs_differ_only_in_broadcast():
    (broadcast,), (plain,) = load_rig("pi").nodes, load_rig("pi-plain").nodes
    assert broadcast.broadcast
    assert dataclasses.replace(broadcast, broadcast=False) == plain


@pytest.mark.parametrize("name", ["pi", "pico", "bench"])
def test_a_rig_that_is_written_out_reads_back_the_same(tmp_path, name):
    assert load_rig(saved(tmp_path, as_toml(load_rig(name)), name)) == load_rig(name)


def test_the_manuals_example_is_a_valid_rig(tmp_path):
    example = (ROOT / "docs/rig-file.md").read_text().split("```toml\n")[1].split("```")[0]
    rig = load_rig(saved(tmp_path, example))
    assert [reader.gain_db for reader in rig.readers] == [33, 38]
    assert len(rig.coils) == 2


@pytest.mark.parametrize(
    ("name", "right", "wrong", "cause"),
    [
        ("pi", "select = 16", "select = 12", "GPIO 12 is used twice: for the select of pad 4 (line 19)"),
        ("pi", "select = 16", "select = 10", "the SPI bus's mosi"),
        ("pi", "select = 16", "select = 36", "not its place on the header"),
        ("pi", "select = 16", "selcet = 16", "Did you mean select?"),
        ("pi", "select = 16, ", "", "select is missing"),
        ("pi", "select = 16", 'select = "16"', "must be a whole number"),
        ("pi", "select = 16", "select = true", "must be a whole number"),
        ("pi", "select = 16,", "select = 16", "not TOML"),
        ("pi", "select = 16, irq =  3", "select = 16, irq = 25", "GPIO 25 is used twice"),
        ("pi", "pad = 17", "pad = 16", "pad 16 already has a reader (line 31)"),
        ("pi", "pad = 17", "pad = 18", "from 0 to 17"),
        ("pi", "button = 27", "button = 26", "GPIO 26 is used twice"),
        ("pi", "broadcast = true", "brodcast = true", "Did you mean broadcast?"),
        ("pi", "broadcast = true", 'broadcast = "no"', "true or false"),
        ("pi", 'board = "pi"', 'board = "pic"', "Did you mean"),
        ("pi", 'id = "pi"', 'id = "my pi"', "letters, digits or hyphens"),
        ("pi", "version = 1", "version = 2", "Upgrade Pigasus"),
        ("pi", "spi_hz = 1_000_000", "spi_hz = 1", "from 100000 to 10000000"),
        ("pico", 'id = "pico-3"', 'id = "Pico-1"', "two nodes have the id pico-1"),
        ("pico", "sck = 18", "sck = 10", "Use 2, 6, 18, 22"),
        ("pico", "reset = 26", "reset = 25", "a Pico has no GPIO 25"),
        ("pico", "pad =  7, spi = 0,", "pad =  7,", "spi is missing"),
        ("six", "lights = 28", "lights = 26", "GPIO 26 is used twice"),
        ("six", "lights = 28", "pixel_order = 'rgb'", "pixel_order needs the pin"),
        ("six", "lights = 28", "pixel_order = 'rgbw'\nlights = 28", "one of grb, rgb"),
        ("six", "pixel = 9", "pixel = 7", "pads 4 and 5 both have pixel 7"),
        ("six", "pixel = 1", "pixel = 0", "from 1 to 32"),
        ("pi", "button = 27", "lights = 27", "only a Pico can"),
        ("bench", "x_mm =  103.0", "x_mm = 10.3", "pads 0 and 1 are 10 mm apart"),
        ("bench", "x_mm =  103.0", "x_mm = nan", "from -2000 to 2000"),
        ("bench", "gain_db = 33", "gain_db = 30", "one of 18, 23, 33"),
        ("bench", "# coils = [{ pad = 1, pin = 20", "coils = [{ pad = 1, pin = 5", "GPIO 5 is used twice"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_cause(tmp_path, name, right, wrong, cause):
    text = text_of(name)
    line = text[: text.index(right)].count("\n") + 1
    message = refusal(saved(tmp_path, text.replace(right, wrong, 1), name))
    assert f"{name}.toml, line {line}: " in message
    assert cause in message


def test_lights_need_a_pin_and_pixels_and_a_rig_may_have_neither(tmp_path):
    no_pin = text_of("six").replace("lights = 28\n", "")
    assert "pixel needs the pin" in refusal(saved(tmp_path, no_pin))
    assert "no pad has a light" in refusal(saved(tmp_path, re.sub(r", pixel = \d", "", text_of("six"))))
    (node,) = load_rig(saved(tmp_path, re.sub(r", pixel = \d", "", no_pin))).nodes
    assert (node.pixels, node.settings()["lights"]) == ({}, None)


@pytest.mark.parametrize("pad", [5, 17])
def test_a_missing_pad_is_named(tmp_path, pad):
    lines = [line for line in text_of("pi").splitlines() if f"pad = {pad:2}," not in line]
    assert f"no reader for pad {pad}." in refusal(saved(tmp_path, "\n".join(lines)))


def test_readers_may_be_written_as_tables_and_are_then_located_too(tmp_path):
    text = 'version = 1\npads = 1\n[[node]]\nid = "pi"\nboard = "pi"\n[[node.readers]]\npad = 0\n'
    text += "select = 5\nirq = 2\nreset = 25\nx_mm = 0\ny_mm = 0\n"
    assert load_rig(saved(tmp_path, text)).readers[0].gain_db == 33
    assert "line 9: GPIO 5 is used twice" in refusal(saved(tmp_path, text.replace("irq = 2", "irq = 5")))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: ("# Küchentisch\n" + text).encode("cp1252"),
        lambda text: text.replace('"pi"', "“Pi”").replace(" = ", "\xa0=\t"),
        lambda text: text.replace("three_writes", "Three-Writes").replace("[[node]]", "[[NODE]]"),
    ],
)
def test_a_file_as_editors_save_it_reads_like_a_clean_one(tmp_path, save):
    assert load_rig(saved(tmp_path, save(text_of("bench")))) == load_rig("bench")


def test_what_is_no_rig_file_is_refused(tmp_path):
    assert "Did you mean pico?" in refusal("piko")
    assert "no such rig file" in refusal(tmp_path / "gone.toml")
    assert "cannot read it" in refusal(tmp_path)
    assert "version is missing" in refusal(saved(tmp_path, ""))
    assert "32 KB at most" in refusal(saved(tmp_path, "#" * 40_000))
    assert "not TOML" in refusal(saved(tmp_path, "a = " + "[" * 5000))


@settings(max_examples=60)
@given(st.integers(200, 1500), st.integers(0, 30), st.text('[]{}",=.-019 \nabe', max_size=6))
def test_any_damage_gives_a_rig_or_a_refusal(tmp_path_factory, at, lost, typed):
    text = text_of("pico")
    path = saved(tmp_path_factory.getbasetemp(), text[:at] + typed + text[at + lost :], "damaged")
    try:
        pads = [reader.pad for reader in load_rig(path).readers]
    except Malformed as error:
        message = error.text.en
    else:
        assert pads == list(range(18))
        return
    assert message.startswith(str(path))
