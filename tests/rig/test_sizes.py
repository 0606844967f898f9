"""The rig says how many readers there are: nodes, links, the touch timer and the doctor follow it."""

import json

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.pico.image import files_for
from pigasus.rig import load_rig
from pigasus.rig.file import MOST_PADS
from pigasus.sim.hand import Hand
from pigasus.sim.rigs import make_rig
from pigasus.sim.set_up import calibrate_like_set_up
from pigasus.table.referee import beats
from pigasus.table.sightings import CENTRE, TagArrived
from pigasus.table.source import Pace, ScanSettings
from pigasus.table.touch.timer import TouchTimer
from pigasus.words import Malformed, Refused
from pigasus_node.host.wire import LONGEST_LINE
from tests.link.paper_node import Host, PaperNode
from tests.rig.sizes import pico_rig_file

FIRST, SECOND = "04A1B2C3D4E5F6", "0459E7A0B1C2D3"


@pytest.mark.parametrize("readers", [2, 6, 19, MOST_PADS])
def test_a_race_is_timed_on_the_last_reader(tmp_path, readers):
    rig = make_rig({2: "bench", 6: "six"}.get(readers) or pico_rig_file(tmp_path, readers))
    timer, last = TouchTimer(rig.source), readers - 1
    assert list(timer.health()) == list(range(readers))
    calibrate_like_set_up(rig, timer.calibration, [FIRST, SECOND], CENTRE, 0)
    timer.configure(ScanSettings((*[Pace.DOZING] * last, Pace.RACING), frozenset(), in_round=True))
    rig.run_until(600_000)
    requests = rig.readers[last].requests
    rig.run_until(700_000)
    assert rig.readers[last].requests - requests > 50, "It races: a watched pad gets about 7 requests."
    rig.land(FIRST, last, 900_000, Hand(1.2))
    rig.land(SECOND, last, 960_000, Hand(0.3))

    spans = {}
    while rig.now_us < 1_500_000:
        rig.run_until(rig.now_us + 5000)
        spans |= {(s.uid, s.reader): s.span for s in timer.poll().sightings if isinstance(s, TagArrived)}

    assert beats(spans[FIRST, last], spans[SECOND, last])
    assert not any(health.trouble for health in timer.health().values())


def test_the_wire_can_name_a_tagged_card_for_every_pad_of_the_largest_table(tmp_path):
    host = Host(
        node := PaperNode("pico-1", readers=range(6)), rig=load_rig(pico_rig_file(tmp_path, MOST_PADS))
    )
    longest_uids = frozenset(f"04{pad:018X}" for pad in range(MOST_PADS))
    host.links.configure(ScanSettings((Pace.RACING,) * MOST_PADS, longest_uids, in_round=True))
    (line,) = [line for line in node.heard if " mats " in line]
    assert set(line.split()[3:]) == longest_uids
    assert len(line + "*0000\n") <= LONGEST_LINE


@pytest.mark.parametrize("readers", [6, 24])
def test_the_doctor_tries_every_reader(tmp_path, readers):
    rig = "six" if readers == 6 else pico_rig_file(tmp_path, readers)
    done = CliRunner().invoke(app, ["doctor", "--json", "--simulated", "--rig", str(rig)])
    assert done.exit_code == 0, done.output
    assert [len(reader["lying"]) for reader in json.loads(done.stdout)["readers"]] == [1] * readers


def test_a_table_beyond_the_limit_is_refused(tmp_path):
    with pytest.raises(Malformed, match="line 2: pads must be from 1 to 40, not 41"):
        load_rig(pico_rig_file(tmp_path, MOST_PADS + 1))


def test_a_file_without_pads_means_18_and_a_further_pad_is_told_the_remedy(tmp_path):
    for readers in (18, 19):
        path = pico_rig_file(tmp_path, readers)
        path.write_text(path.read_text().replace(f"pads = {readers}\n", ""))
    assert len(load_rig(tmp_path / "table-18.toml").readers) == 18
    with pytest.raises(Malformed, match=r"from 0 to 17, not 18\. For a larger table, set pads"):
        load_rig(tmp_path / "table-19.toml")


def test_a_pico_is_not_flashed_for_more_readers_than_its_firmware_can_hold(tmp_path):
    readers = (
        f"{{ pad = {n}, select = {n}, irq = 20, reset = 21, x_mm = {100 * n}, y_mm = 0 }}" for n in range(9)
    )
    (tmp_path / "nine.toml").write_text(
        'version = 1\npads = 9\n[[node]]\nid = "big"\nboard = "pico"\n'
        f"buses = [{{ spi = 0, sck = 18, mosi = 19, miso = 16 }}]\nreaders = [{', '.join(readers)}]"
    )
    with pytest.raises(Refused, match="big has 9 readers, and a Pico can scan 8 at most"):
        files_for(load_rig(tmp_path / "nine.toml").nodes[0])


def test_a_pi_scans_as_many_readers_as_it_has_pins_for(tmp_path):
    pins = [pin for pin in range(4, 28) if pin not in (9, 10, 11)]
    readers = (
        f"{{ pad = {n}, select = {pin}, irq = 2, reset = 3, x_mm = {90 * n}, y_mm = 0 }}"
        for n, pin in enumerate(pins)
    )
    (tmp_path / "pi.toml").write_text(
        f'version = 1\npads = 21\n[[node]]\nid = "pi"\nboard = "pi"\nreaders = [{", ".join(readers)}]'
    )
    rig = make_rig(tmp_path / "pi.toml")
    rig.put(FIRST, 20, 500_000)
    rig.run_until(700_000)
    assert [s.reader for s in rig.source.poll().sightings if isinstance(s, TagArrived)] == [20]


def test_a_lone_reader_has_no_neighbour_to_overhear(tmp_path):
    rig = make_rig(pico_rig_file(tmp_path, 1))
    rig.fault("stray", 0, 0.5)
    rig.fault("dead", 0)
    rig.run_until(1_500_000)
    assert rig.source.health()[0].trouble == "dead"
