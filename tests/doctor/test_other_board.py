"""A node that is written from the wire's page: the doctor checks it, and the service plays with it."""

import json
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from pydantic_core import to_jsonable_python
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.doctor.wire import grammar
from pigasus.doctor.wire.interview import Interview
from pigasus.doctor.wire.rules import Breaches, Rule
from pigasus.doctor.wire.stream import StreamCheck
from pigasus.games.checks import check_seating
from pigasus.games.registry import GAMES
from pigasus.link.links import NodeLinks
from pigasus.link.ports import open_source
from pigasus.rig import load_rig
from pigasus.service.real_table import RealTable
from pigasus.service.state import table_state
from pigasus.sim.rigs import make_rig
from pigasus.sim.stage import seeded_uid
from pigasus.store import Store
from tests import needs
from tests.doctor.page_node import PageNode, running
from tests.service.tables import TWO

STICKER, OTHER = "04A1B2C3D4E5F6", "04A1F0112233C4"


def rig_file(folder, pads=2):
    readers = ", ".join(f"{{ pad = {pad}, x_mm = {100 * pad}, y_mm = 0 }}" for pad in range(pads))
    node = f'[[node]]\nid = "mine"\nboard = "other"\nport = "port"\nreaders = [{readers}]\n'
    (folder / "rig.toml").write_text(f"version = 1\npads = {pads}\n{node}")
    return folder / "rig.toml"


class Clock:
    now_s = 0.0

    def __call__(self):
        return self.now_s

    def sleep(self, seconds):
        self.now_s += seconds


def breaches_of(folder, mistake):
    """The interview with a sticker lying, and then a watch in which another comes and goes."""
    rig, clock = load_rig(rig_file(folder)), Clock()
    node, breaches = PageNode(clock, mistake), Breaches(rig.nodes[0])
    node.put(STICKER, 0)
    if Interview(rig.nodes[0], node, breaches, clock, clock.sleep).run(3):
        links, stream = (
            NodeLinks(rig, lambda: [node], lambda: round(clock() * 1e6)),
            StreamCheck(rig.nodes[0], breaches),
        )
        links.overhear = lambda _, data: stream.take(data)
        for step in range(200):
            if step in (120, 160):
                node.put(OTHER, 1 if step == 120 else None)
            clock.sleep(0.005)
            links.poll()
    return {finding.code.removeprefix("wire-"): finding for finding in breaches.take_findings()}


def test_a_node_that_follows_the_page_breaks_no_rule(tmp_path):
    assert breaches_of(tmp_path, None) == {}


MISTAKES = [
    ("silent", "silent", "No beat came"),
    ("cr", "length", "line 1: pigasus/1 mine 4711 0 beat"),
    ("spaces", "characters", "← it has a space too many"),
    ("colours", "characters", "line 2: \\x1b[32mok"),
    ("debug", "form", "line 2: scanning..."),
    ("crc start", "check", "← it should be "),
    ("lower check", "check", "← it should be "),
    ("version", "version", "pigasus/2 mine"),
    ("id", "node", "← it should be mine"),
    ("32 bits", "words", "HORIZON must be decimal, from 0 to 2^30 - 1"),
    ("short pong", "words", "it should be: pong PING TICKS SESSION PACES MATS [RECHECK]"),
    ("health", "words", "health 0 good 0 0"),
    ("from 1", "words", "only the pads 0, 1"),
    ("lower uid", "words", "UID must be 4, 7 or 10 bytes in upper-case hex"),
    ("misspelt", "unknown", "there is no verb arived"),
    ("boot", "boot", "← it was 4712"),
    ("milliseconds", "ticks", "NOW has moved by"),
    ("no ticks", "ticks", "TICKS is before the ping"),
    ("future", "ticks", "does not fit the next beat's NOW"),
    ("trusting", "host-check", "pong 9000"),
    ("no head in check", "pong", "host: 0 ping 2*"),
    ("slow beats", "beat", "beats are 20"),
    ("early horizon", "horizon", "HORIZON is after NOW"),
    ("stuck horizon", "horizon", "it lags by 2000 ms"),
    ("late", "horizon", f"arrived 1 {OTHER}"),
    ("beat 0", "sequence", "4711 0 beat"),
    ("numbered beats", "sequence", "no report has that number"),
    ("skips", "sequence", "the report before it was"),
    ("backwards", "order", "its times go backwards"),
    ("only surveyed", "presence", f"{STICKER} has not arrived there"),
    ("no repeats", "repeat", "did not come again"),
    ("endless repeats", "repeat", "the host had acknowledged"),
    ("no state", "state", "host: 0 state"),
    ("one reader", "state", "not followed by health for reader 1"),
    ("state again", "state", "the present one already"),
    ("no pace", "obeyed", "PACES should be 7"),
    ("old paces", "obeyed", "a new state sets PACES"),
    ("idle recheck", "recheck", "reader 0 was not"),
]


@pytest.mark.parametrize(("mistake", "rule", "quoted"), MISTAKES)
def test_each_mistake_is_named_with_its_line_and_no_other_rule_is_blamed(tmp_path, mistake, rule, quoted):
    found = breaches_of(tmp_path, mistake)
    # What follows from the mistake.
    found.pop({"misspelt": "presence", "boot": "pong"}.get(mistake), None)
    assert list(found) == [rule]
    assert quoted in "\n".join(found[rule].quoted)


def test_every_rule_is_tried_and_documented_and_every_verb_is_the_pages():
    page, manual = ((needs.ROOT / f"docs/{name}.md").read_text() for name in ("wire", "doctor"))
    assert {rule.name.lower().replace("_", "-") for rule in Rule} == {rule for _, rule, _ in MISTAKES}
    assert [rule for rule in Rule if f"## {rule.value[0]}\n" not in page] == []
    assert [rule for _, rule, _ in MISTAKES if f"`wire-{rule}`" not in manual] == []
    assert [verb for verb in grammar.FORMS if f"| `{verb}" not in page] == []


def test_the_pages_own_example_breaks_no_rule():
    node = load_rig("pico").nodes[0]
    lines = (needs.ROOT / "docs/wire.md").read_text().splitlines()
    said = "".join(f"{line.removeprefix('node  ')}\n" for line in lines if line.startswith("node  "))
    breaches = Breaches(node)
    assert len(StreamCheck(node, breaches).take(said.encode())) == said.count("\n") > 5
    assert list(breaches.take_findings()) == []


def test_our_own_node_breaks_no_rule():
    model = make_rig("six")
    model.put(STICKER, 0)
    [machine], breaches = model.machines, Breaches(model.rig.nodes[0])
    unread = []
    model.source.listen = lambda: unread.append(machine.cable.read())
    port = SimpleNamespace(
        write=machine.cable.write, read=lambda: b"".join(unread.pop(0) for _ in list(unread))
    )

    def sleep(seconds):
        model.run_until(model.now_us + round(seconds * 1e6))

    assert Interview(model.rig.nodes[0], port, breaches, lambda: model.now_us / 1e6, sleep).run(3)
    assert list(breaches.take_findings()) == []


def doctor(folder, *words):
    report = folder / "report.json"
    done = CliRunner().invoke(
        app, ["doctor", "--rig", str(rig_file(folder)), "--seconds", "1", "--report", str(report), *words]
    )
    return done, json.loads(report.read_text())


def test_the_command_finds_a_sound_node_healthy_on_a_serial_port(tmp_path):
    with running(tmp_path / "port", "serial") as node:
        node.put(STICKER, 1)
        done, report = doctor(tmp_path)
    assert (done.exit_code, report["simulated"]) == (0, False), done.output
    assert "wire" in [finding["code"] for finding in report["findings"]]
    assert [reader["lying"] for reader in report["readers"]] == [[], [STICKER]]
    assert "Stacking is untried" in done.output
    assert "pigasus trial" in " ".join(done.output.split())
    assert "flash" not in done.output


def test_the_command_quotes_the_lines_of_a_wrong_node_on_a_socket(tmp_path):
    with running(tmp_path / "port", "socket", "crc start"):
        done, report = doctor(tmp_path)
    assert (done.exit_code, [finding["code"] for finding in report["findings"]]) == (1, ["wire-check"])
    assert "line 1: pigasus/1 mine 4711 0 beat" in done.output


def test_a_node_that_is_not_there_is_missing_and_a_low_supply_is_named_all_the_same(tmp_path, monkeypatch):
    (tmp_path / "hwmon0").mkdir()
    (tmp_path / "hwmon0/name").write_text("rpi_volt\n")
    (tmp_path / "hwmon0/in0_lcrit_alarm").write_text("1\n")
    monkeypatch.setattr("pigasus.diagnosis.power.SENSORS", tmp_path)
    done, report = doctor(tmp_path)
    codes = [finding["code"] for finding in report["findings"]]
    assert (done.exit_code, codes) == (1, ["node-missing", "under-voltage"])


def test_the_service_plays_with_it_and_never_calls_it_out_of_date(tmp_path):
    rig = load_rig(rig_file(tmp_path, pads=18))
    with (
        running(tmp_path / "port", "socket") as node,
        Store.open(None) as store,
        closing(open_source(rig)) as source,
    ):
        node.readers, table = range(18), RealTable(store, source)
        service, deadline_s = table.service, time.monotonic() + 60

        def until(condition):
            while not condition(state := to_jsonable_python(table_state(service))):
                assert time.monotonic() < deadline_s, state["health"]
                table.turn()
            return state

        service.inventory.retag({piece: seeded_uid(piece, 0) for piece in service.inventory.pieces})
        until(lambda _: source.links.nodes()["mine"].live)
        service.begin(GAMES["pigs"], check_seating(GAMES["pigs"], TWO))
        node.put(seeded_uid("tiger", 0), 0)
        until(lambda state: state["game"]["in_round"])
        node.put(seeded_uid("red-1", 0), service.ring.position_of(GAMES["pigs"], "fur"))
        state = until(lambda state: state["game"]["view"]["cards"].get("fur", {}).get("holder") == "red")
        assert (state["health"]["firmware"], state["health"]["readers"]) == (None, [])
        assert "FAULT" not in service.checkup.as_text()
