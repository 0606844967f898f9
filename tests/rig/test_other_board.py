"""A rig file with a node that is somebody else's."""

import pytest

from pigasus.link import finder
from pigasus.pico import flash
from pigasus.rig import load_rig
from pigasus.rig.file import as_toml, parse_rig
from pigasus.sim.rigs import make_rig
from pigasus.words import Refused

OTHER = """
[[node]]
id = "mine"
board = "other"
port = "tty-mine"
readers = [{ pad = 6, x_mm = 900, y_mm = 0 }]
"""


@pytest.fixture
def path(tmp_path):
    """A Pico's hub, and another board with one more reader."""
    (tmp_path / "rig.toml").write_text(as_toml(load_rig("six")).replace("pads = 6", "pads = 7") + OTHER)
    return tmp_path / "rig.toml"


def test_it_needs_no_pins_has_no_firmware_and_is_written_back_as_it_was(path):
    rig = load_rig(path)
    assert (rig.node("mine").firmware, rig.readers[6].node) == (None, "mine")
    assert parse_rig(path, as_toml(rig)) == rig


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("pad = 6,", "pad = 6, select = 5,", "its own pins and settings. Remove select."),
        ('id = "mine"', 'id = "mine"\nbroadcast = true', "Remove broadcast."),
        ('port = "tty-mine"', "", "port is missing"),
        ("x_mm = 900", "x_m = 900", "Did you mean x_mm?"),
        ("pad = 6,", "pad = 5,", "pad 5 already has a reader"),
    ],
)
def test_a_mistake_is_named(path, old, new, cause):
    with pytest.raises(Refused, match=cause):
        parse_rig(path, path.read_text().replace(old, new))


def test_it_is_not_simulated(path):
    with pytest.raises(Refused, match="cannot be simulated"):
        make_rig(path)


def test_flash_leaves_it_alone_even_if_it_is_a_pico_that_says_nothing(path, monkeypatch):
    ports = {str(path.with_name(name)): None for name in ("tty-mine", "tty-new")}
    (mine, new), rig = ports, load_rig(path)
    for name in ("tty-mine", "tty-new"):
        path.with_name(name).touch()
    monkeypatch.setattr(finder, "_usb_paths", lambda: list(ports))
    monkeypatch.setattr(flash, "nodes_on_ports", lambda paths: {path: ports[path] for path in paths})

    assert flash.choose(rig, "pico-1", None) == [(rig.node("pico-1"), new)]
    with pytest.raises(Refused, match="flashing would erase"):
        flash.choose(rig, "pico-1", mine)
    ports[new] = "mine"
    with pytest.raises(Refused, match="No Pico is plugged in"):
        flash.choose(rig, "pico-1", None)
