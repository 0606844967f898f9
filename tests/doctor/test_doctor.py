"""The doctor on simulated tables, each with one thing wrong."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.diagnosis.findings import ReaderResults
from pigasus.doctor import registers as r
from pigasus.doctor import second_opinion
from pigasus.doctor.run import DoctorRun, ProgressListener
from pigasus.doctor.simulated import SimulatedAccess
from pigasus.doctor.wiring import WiringCheck
from pigasus.link import finder as ports_finder
from pigasus.rig import load_rig
from pigasus.rig.file import as_toml
from pigasus.sim.hand import Hand
from pigasus.sim.receiver import CLONES, CollPos, Rc522Make, ThresholdSteps
from pigasus.sim.rigs import make_rig
from pigasus.sim.tags import SimTag
from pigasus.words import Refused
from tests import needs
from tests.hil import experiments

STICKER, OTHER, FOB = "04A1B2C3D4E5F6", "04A1F0112233C4", "DEADBEEF"


@pytest.fixture(autouse=True)
def _peer():
    needs.peer("mfrc522")


def examined(table, watch_s=1):
    examination = DoctorRun(table)
    examination.run(watch_s)
    return examination


def troubles(findings):
    assert all(finding.remedy.en for finding in findings if finding.level != "ok")
    codes = {finding.code for finding in findings if finding.level != "ok"}
    return {code: tuple(pad for f in findings if f.code == code for pad in f.pads) for code in codes}


def wiring_of(model):
    charts, found = {reader.pad: ReaderResults(reader.pad, reader.node) for reader in model.rig.readers}, []
    for machine in model.machines:
        found += WiringCheck(machine.hardware.node, machine.board, charts).check()
    return troubles(found)


@pytest.mark.parametrize(("rig", "transfer_us"), [("pi", 60), ("pico", 31)])
def test_a_sound_table_has_no_finding_and_its_costs_are_measured(rig, transfer_us):
    examination = examined(SimulatedAccess.with_stickers(rig))
    assert troubles(examination.findings) == {}
    assert all(
        chart.lying[0].startswith(chart.second_opinion or "-") for chart in examination.readers.values()
    )
    for node in examination.nodes:
        assert node.transfer_us == pytest.approx(transfer_us, abs=2)
        assert 516 <= node.probe_period_us < 2000


@pytest.mark.parametrize(
    ("rig", "faults", "found"),
    [
        ("pi", [("dead", 3, 0), ("dead", 4, 255), ("dead", 6, -1)], {"dead": (3, 4, 6)}),
        ("bench", [("dead", 0, 255), ("dead", 1, 255)], {"bus-dead": (0, 1)}),
        ("pi", [("drag", 9, 0.05)], {"bus": tuple(range(18))}),
        ("pico", [("drag", 3, 0.003)], {"bus": (3, 4, 5)}),
        ("pico", [("drag", 9, 1)], {"bus": (9, 10, 11)}),
        ("pi", [("irq-cut", 7, 0)], {"irq-cut": (7,)}),
        ("pi", [("irq-cut", 7, 1)], {"irq-stuck": (6, 7, 8, 9, 10, 11)}),
    ],
)
def test_a_wiring_fault_is_blamed_on_the_right_part(rig, faults, found):
    model = make_rig(rig)
    for fault in faults:
        model.fault(*fault)
    assert wiring_of(model) == found


def test_a_loose_reset_wire_joined_selects_and_a_stuck_button_are_found():
    model = make_rig("bench")
    hardware = model.machines[0].hardware
    model.readers[1].set_reset_pin = lambda high: None
    model.hold_button(True)
    assert wiring_of(model) == {"reset-cut": (1,), "button-down": ()}

    write = hardware.write
    hardware.write = lambda selects, data: write(0b11, data)
    assert wiring_of(model)["selects-joined"] == (0, 1)


def test_an_interrupt_wire_on_the_wrong_pin_is_traced():
    model = make_rig("bench")
    machine = model.machines[0]
    low_lines = machine.board.low_lines
    machine.board.low_lines = lambda lines: (0, 2, 1, 3)[low_lines(lines)]
    charts = {pad: ReaderResults(pad, "pi") for pad in (0, 1)}
    first, _ = WiringCheck(machine.hardware.node, machine.board, charts).check()
    assert ("arrives on GPIO 3" in first.text.en, first.remedy.en) == (True, "Wire its IRQ to GPIO 2.")


@pytest.mark.parametrize("clone", CLONES, ids=lambda make: f"{make.version:02X}")
def test_a_working_clone_gets_a_note_and_no_fault(clone):
    model = make_rig("bench", make=clone)
    model.put(STICKER, 0), model.put(FOB, 1)
    examination = examined(SimulatedAccess(model))
    assert examination.healthy
    assert troubles(examination.findings).keys() == {"clone"} | (
        set() if clone.gain_sticks else {"gain-ignored"}
    )
    assert [chart.second_opinion for chart in examination.readers.values()] == ["04A1B2", FOB]


@pytest.mark.parametrize(("share", "watch_s"), [(0.02, 30), (0.3, 1)])
def test_two_pads_that_read_one_tag_are_named_as_a_pair(share, watch_s):
    model = make_rig("bench")
    model.put(STICKER, 1)
    model.fault("stray", 0, share)
    assert troubles(examined(SimulatedAccess(model), watch_s).findings)["stray"] == (0, 1)


def test_a_chip_that_is_moved_to_and_fro_is_neither_stray_nor_weak():
    model = make_rig("bench")
    for move in range(12):
        model.land(STICKER, move % 2, 800_000 + 400_000 * move, Hand(speed_m_per_s=0.4))
    assert troubles(examined(SimulatedAccess(model), 5).findings) == {}


@pytest.mark.parametrize(("tag", "weak"), [(STICKER, (1,)), (FOB, None)])
def test_a_reader_that_reads_fobs_and_stickers_only_fitfully_is_weak_with_a_sticker(tag, weak):
    model = make_rig("bench")
    model.put(OTHER, 0), model.put(tag, 1)
    model.fault("weak", 1, 0.2)
    assert troubles(examined(SimulatedAccess(model), 2).findings).get("weak") == weak


def test_where_only_the_stock_driver_reads_a_tag_the_fault_is_ours(monkeypatch):
    monkeypatch.setattr("pigasus_node.node.Node._on_answer", lambda node, pad: None)
    found = troubles(examined(SimulatedAccess.with_stickers("bench")).findings)
    assert found["only-mfrc522"] == (0, 1)


def test_without_the_stock_driver_the_rest_is_checked_and_its_installation_is_given(monkeypatch):
    monkeypatch.setattr(second_opinion, "load_driver", lambda: None)
    examination = examined(SimulatedAccess.with_stickers("bench"))
    assert troubles(examination.findings) == {"no-second-opinion": ()}


@pytest.mark.parametrize("start", CollPos)
def test_the_hardware_suites_experiment_tells_the_three_kinds_of_coll_pos_apart(start):
    model = make_rig("bench", make=replace(Rc522Make(), coll_pos=start))
    model.put(STICKER, 0), model.put(OTHER, 0)
    chips = r.switched_on(model.machines[0].board, model.rig.nodes[0])
    assert experiments.where_coll_pos_starts(chips[0]) == start


@pytest.fixture
def doctor(monkeypatch, tmp_path):
    """On a PC with nothing plugged in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PIGASUS_RIG", raising=False)
    monkeypatch.setattr("pigasus.diagnosis.report.pi_model", lambda: None)
    monkeypatch.setattr(ports_finder, "_usb_paths", list)
    return lambda *words: CliRunner().invoke(app, ["doctor", "--seconds", "1", *words])


def test_on_a_pc_a_rigs_name_is_simulated_and_the_report_says_so(doctor, tmp_path):
    done = doctor("--rig", "bench", "--fault", "Dead 1")
    assert done.exit_code == 1
    assert "The reader of pad 1 does not answer." in done.output
    assert "1 fault on the simulated table." in done.output
    report = json.loads((tmp_path / "pigasus-report.json").read_text())
    assert (report["version"], report["simulated"], report["healthy"]) == (1, True, False)
    assert "select = 6" in report["rig"]


def test_json_is_the_report_alone_with_the_keys_that_the_manual_gives(doctor, tmp_path):
    done = doctor("--rig", "bench", "--json")
    report, manual = json.loads(done.stdout), (needs.ROOT / "docs/doctor.md").read_text()
    keys = [*report, *report["findings"][0], *report["nodes"][0], *report["readers"][0]]
    assert [key for key in keys if f"`{key}`" not in manual] == []
    assert (done.exit_code, list(tmp_path.iterdir())) == (0, [])


def test_a_rig_file_is_never_simulated_unasked(doctor):
    done = doctor("--rig", str(needs.ROOT / "hw/rigs/pico.toml"), "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["simulated"]) == (1, False)
    assert [finding["code"] for finding in report["findings"]] == ["node-missing"] * 3


@pytest.mark.parametrize("words", ["dead", "dead one", "dead 9", "noise 1", "sad 1", "noise 1 0.1 2"])
def test_a_fault_that_makes_no_sense_is_refused(doctor, words):
    assert isinstance(doctor("--rig", "bench", "--fault", words).exception, Refused)


def lowered(make=None, tag=None, rig="bench"):
    table = SimulatedAccess(make_rig(rig, make=make, tag=tag))
    table.stickers = {STICKER: 0, OTHER: 1}
    return table


@pytest.mark.parametrize(
    ("kind", "found"),
    [(ThresholdSteps.EVEN, {}), (ThresholdSteps.UNEVEN, {}), (ThresholdSteps.NONE, {"no-steps": (0, 1)})],
)
def test_a_sticker_that_is_lowered_shows_whether_the_steps_work(kind, found):
    examination = examined(lowered(Rc522Make(steps=kind)))
    assert troubles(examination.findings) == found
    assert [chart.steps_work for chart in examination.readers.values()] == [not found] * 2


@pytest.mark.parametrize(("upside_down", "found"), [(False, {}), (True, {"steps-out-of-order": (0,)})])
def test_a_tag_at_a_distance_is_silenced_by_the_steps_in_their_order(upside_down, found):
    model = make_rig("bench")
    model.set_range(0, 12)
    model.put(STICKER, 0)
    model.set_range(1, 30)
    model.put(OTHER, 1)
    if upside_down:
        model.readers[0].threshold._by_min_level.reverse()
    examination = examined(SimulatedAccess(model))
    assert troubles(examination.findings) == found
    assert examination.readers[1].steps_work is None
    assert upside_down or examination.readers[0].steps_work


@pytest.mark.parametrize(("quiet_field", "found"), [(False, {"needs-quiet": (0, 1)}), (True, {})])
def test_a_tag_that_needs_a_pause_in_the_requests_asks_for_quiet_field(tmp_path, quiet_field, found):
    rig = load_rig("bench")
    rig = replace(rig, nodes=tuple(replace(node, quiet_field=quiet_field) for node in rig.nodes))
    (tmp_path / "rig.toml").write_text(as_toml(rig))
    table = lowered(tag=SimTag(bytes(7), needs_quiet=True), rig=tmp_path / "rig.toml")
    seen = troubles(examined(table).findings)
    assert {code: pads for code, pads in seen.items() if code != "no-steps"} == found


def test_one_long_wait_is_noted_although_the_mean_period_is_good():
    class Stalling(ProgressListener):
        def watching(self, watch, left_s):
            if 1.495 < left_s <= 1.505:
                table.model.machines[0].next_us += 40_000

    table = lowered()
    examination = DoctorRun(table, Stalling())
    examination.run(3)
    (node,) = examination.nodes
    assert troubles(examination.findings) == {"slow": ()}
    assert node.probe_period_us < 1000 < 40_000 <= node.longest_period_us
