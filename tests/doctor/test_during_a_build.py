"""What a builder meets, each as the command is typed."""

import json

import pytest
from typer.testing import CliRunner

from hw.generate.circuit import Circuit
from pigasus.cli.main import app
from pigasus.diagnosis.places import Places
from pigasus.diagnosis.silent import clock_buffers, gate_chips, silent_readers
from pigasus.rig import load_rig
from pigasus.sim.rigs import make_rig


@pytest.fixture
def doctor(tmp_path):
    def run(rig, *faults, more=()):
        words = [word for fault in faults for word in ("--fault", fault)]
        report = tmp_path / "report.json"
        done = CliRunner().invoke(app, ["doctor", "--rig", rig, *words, *more, "--report", str(report)])
        findings = json.loads(report.read_text())["findings"] if report.exists() else []
        done.faults = [(each["code"], each["pads"]) for each in findings if each["level"] == "fault"]
        done.words = " ".join(done.output.split())
        return done

    return run


def test_with_three_of_18_readers_fitted_the_three_are_sound(doctor):
    done = doctor("pi", *(f"dead {pad}" for pad in range(3, 18)))
    assert (done.exit_code, done.faults) == (1, [("dead", list(range(3, 18)))])
    assert "add: --fitted 0-2" in done.words


def test_a_builder_says_which_are_fitted_and_empty_sockets_that_float_blame_nobody(doctor):
    done = doctor(
        "pi", *(f"dead {pad} -1" for pad in range(3, 18)), more=["--fitted", "0-2", "--seconds", "1"]
    )
    assert (done.exit_code, done.faults) == (0, [])
    assert "Left out as not fitted: pads 3–17." in done.words
    assert "stickers on top of each other are both read on pads 0–2" in done.words


def test_a_reader_in_the_wrong_socket_is_dead_where_it_should_be_and_noted_where_it_is(doctor):
    done = doctor("bench", "dead 0", more=["--fitted", "0"])
    assert done.faults == [("dead", [0])]
    assert "Something answers on pad 1, where no reader is said to be." in done.words


@pytest.mark.parametrize("pads", ["", "2", "1-0", "a", "0-", "-1", "0.5"])
def test_fitted_pads_that_the_rig_lacks_are_refused(doctor, pads):
    assert doctor("bench", "dead 0", more=["--fitted", pads]).exit_code == 2


def test_a_noisy_link_names_its_cable(doctor):
    done = doctor("pico", "link-noise 2 0.3")
    assert (done.exit_code, done.faults) == (1, [("cable", list(range(6, 12)))])
    assert "The USB cable of hub pico-2 damages messages" in done.words


def test_stickers_that_silence_each_other_are_found_by_a_stack(doctor):
    done = doctor("bench", "mask 1")
    assert (done.exit_code, done.faults) == (1, [("stack", [1])])


def test_three_readers_on_one_clock_buffer_are_one_fault(doctor):
    done = doctor("pi", "dead 3", "dead 4", "dead 5")
    assert done.faults == [("shared-part", [3, 4, 5])]
    assert "They share a clock buffer. On the hub, follow SCK-B" in done.words


def test_a_dead_reader_on_a_pico_has_its_hub_and_socket(doctor):
    done = doctor("pico", "dead 7")
    assert done.faults == [("dead", [7])]
    assert ("(hub pico-2, socket 2)" in done.words, "GPIO" in done.words) == (True, False)


@pytest.mark.parametrize(
    ("rig", "silent", "blamed"),
    [
        ("pi", [7], ["pad 7 (hub pi, socket J7)"]),
        ("pi", [4, 5, 6, 7], ["MISO gates"]),
        ("pi", range(3, 9), ["pads 3–5", "pads 6–8"]),
        ("pi", range(12, 18), ["clock buffers are one chip"]),
        ("pi", [1, 3, 4, 5], ["share a clock buffer", "reader of pad 1"]),
        ("pi", range(18), ["their supply and their clock"]),
        ("six", [3, 4, 5], ["sockets 4–6). They share their supply and their clock"]),
        ("six", range(6), ["They share their supply."]),
    ],
)
def test_silent_readers_are_explained_by_the_fewest_parts(rig, silent, blamed):
    [node] = load_rig(rig).nodes
    found = silent_readers(node, set(silent), set(range(18)), Places([node]))
    assert [words in each.text.en for words, each in zip(blamed, found, strict=True)] == [True] * len(blamed)


def test_the_shared_parts_are_those_of_the_schematic():
    [node] = load_rig("pi").nodes
    channels = Circuit(node).channels
    for part in clock_buffers(node):
        if "SCK-" in part.remedy.en:
            fed = [
                each.reader
                for each in channels
                if any(
                    f" {net} " in part.remedy.en for net in each.socket.nets.values() if net.startswith("SCK")
                )
            ]
            assert fed == list(part.readers)
    for part in gate_chips(node):
        chip = channels[part.readers[0].pad].gate.chip
        assert [each.reader for each in channels if each.gate.chip is chip] == list(part.readers)


def test_the_node_itself_does_not_blame_its_bus_for_empty_sockets():
    model, troubles = make_rig("pi"), set()
    for pad in range(3, 18):
        model.fault("dead", pad, -1)
    for tenth in range(1, 50):
        model.run_until(tenth * 100_000)
        troubles |= {model.source.health()[pad].trouble for pad in range(3)}
    assert troubles == {None}
