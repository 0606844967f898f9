import json

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.link import recording as ports_recording
from pigasus.link.links import NodeLinks
from pigasus.link.recording import Playback, Recorder
from pigasus.rig import load_rig
from pigasus.sim.rigs import make_rig
from pigasus.table.sightings import ReaderBlind
from pigasus.table.source import Pace, ScanSettings
from pigasus.words import Malformed, Refused

CHIP = "04A1B2C3D4E5F6"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A second of three Picos: a chip comes and goes on a noisy link, and another node is unplugged."""
    path, model, heard = tmp_path_factory.mktemp("wire") / "wire.jsonl", make_rig("pico", seed=3), []
    recorder = Recorder(path, model.rig, model.cables, model.source.now_us)
    links = NodeLinks(model.rig, recorder.ports, recorder.now_us)

    def listen():
        recorder.polling()
        heard.extend(links.poll().sightings)

    model.source.listen = listen
    model.run_until(500_000)
    recorder.configuring(orders := ScanSettings((Pace.RACING,) * 18, frozenset(), in_round=True))
    links.configure(orders)
    model.fault("link-noise", 1, 0.2)
    model.put(CHIP, 4, 650_000)
    model.lift(CHIP, 750_000)
    model.fault("unplug", 3)
    model.run_until(1_200_000)
    recorder.close()
    return path, heard


def changed(recorded, tmp_path, change):
    (tmp_path / "copy").write_bytes(change(recorded[0].read_bytes()))
    return tmp_path / "copy"


def test_a_recording_gives_the_same_sightings_to_the_microsecond(recorded):
    path, heard = recorded
    assert any(isinstance(sighting, ReaderBlind) and sighting.reader == 17 for sighting in heard)
    assert list(Playback(path)) == heard


def test_the_doctor_tells_a_recording(recorded):
    told = CliRunner().invoke(app, ["doctor", "--play", str(recorded[0])]).output
    assert f"pad  4 {CHIP} arrived (within " in told
    assert f"pad  4 {CHIP} left" in told
    lines = CliRunner().invoke(app, ["doctor", "--json", "--play", str(recorded[0])]).output.splitlines()
    kinds = [json.loads(line)["kind"] for line in lines]
    assert len(kinds) == len(recorded[1])
    assert {"arrived", "missed", "blind", "surveyed"} <= set(kinds)


def test_one_that_was_mailed_through_windows_or_cut_off_still_plays(recorded, tmp_path):
    mailed = changed(recorded, tmp_path, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")[:-9])
    assert list(Playback(mailed)) == recorded[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "this is no recording"),
        (lambda data: bytes(200_000), "line 1: this is no recording"),
        (lambda data: data.replace(b'"version":1', b'"version":2', 1), "Upgrade Pigasus"),
        (lambda data: data.replace(b'"poll"]', b'"pol', 1), "line 2: this entry makes no sense"),
        (lambda data: data.replace(b"pico-1 ", "pico-1\xa0".encode(), 1), "makes no sense"),
        (lambda data: data.replace(b"\n[", b"\n[1" + b"0" * 400, 1), "line 2: this entry makes no sense"),
        (lambda data: data.replace(b'"racing"', b'"rushing"', 1), "these are no paces"),
    ],
)
def test_a_damaged_one_is_refused_with_its_line(recorded, tmp_path, change, cause):
    with pytest.raises(Malformed, match=cause):
        list(Playback(changed(recorded, tmp_path, change)))


def test_recording_overwrites_nothing_and_stops_at_its_limit(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(ports_recording, "LIMIT_BYTES", 2000)
    recorder = Recorder(tmp_path / "wire", load_rig("bench"), list, lambda: 0)
    for _ in range(1000):
        recorder.polling()
    assert 2000 < (tmp_path / "wire").stat().st_size < 2100
    assert len(caplog.messages) == 1
    with pytest.raises(Refused, match="File exists"):
        Recorder(tmp_path / "wire", load_rig("bench"), list, lambda: 0)
