"""The benchmark's own instruments: each must be able to show a bad result."""

from dataclasses import replace
from itertools import islice
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from pigasus.bench import cpu, report
from pigasus.bench.fairness import chi_squared_tail, weigh
from pigasus.bench.leads import SmallestLead, results_at, smallest_lead
from pigasus.bench.node_contender import NodeContender
from pigasus.bench.peers import STOCK_LIBRARIES, StockContender
from pigasus.bench.plan import BUILDS, RIGS, Figures
from pigasus.bench.races import RaceGrade, RaceResult, heats
from pigasus.bench.soak import soak
from pigasus.cli.main import app
from pigasus.sim.costs import PI_4
from pigasus.sim.stage import Stage
from pigasus.words import Refused
from tests import needs


class Sweeper:
    """Looks every `period_us`, so that is the lead it needs."""

    def __init__(self, period_us):
        self.period_us = period_us

    def node_of(self, pad):
        return "pi"

    def run(self, heat, leads_us):
        grade = RaceGrade.RIGHT if leads_us[0] > heat.phase * self.period_us else RaceGrade.DEAD_HEAT
        return [RaceResult(race, leads_us[0], grade) for race in heat.races]


def test_the_search_finds_the_lead_that_a_known_sweep_needs():
    lead = smallest_lead(Sweeper(3100), 0, 1, 1000, 100)
    assert lead.lead_us == 3250
    assert all(share == pytest.approx(min(1, us / 3100), abs=0.12) for us, share in lead.shares.items())


def test_a_track_rules_a_clear_lead_right_and_no_lead_a_dead_heat():
    results = NodeContender("pi", PI_4, True, 0).run(next(heats(0, 2)), [8000, 0])
    assert [(r.grade, r.margin_holds) for r in results] == [
        (RaceGrade.RIGHT, True),
        (RaceGrade.DEAD_HEAT, True),
    ]


def test_picos_run_the_same_lone_races_as_everybody_else():
    results = results_at(NodeContender("pico", PI_4, False, 0), 0, 1, 8000, 7)
    assert {result.race for result in results} == {heat.races[0] for heat in islice(heats(0, 1), 7)}


@pytest.mark.parametrize("size", [1, 8])
def test_charging_for_empty_readers_gives_the_peers_what_running_them_gives(size):
    peer = STOCK_LIBRARIES[0]
    tracks = [StockContender(peer, needs.peer(peer.package), shortcut) for shortcut in (True, False)]
    quick, full = (list(results_at(contender, 0, size, 20_000, 40)) for contender in tracks)
    assert quick == full
    assert {result.grade for result in full} == {RaceGrade.RIGHT, RaceGrade.NONE}


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"), [(3.841, 1, 0.05), (11.345, 3, 0.01), (39.252, 16, 0.001)]
)
def test_chi_squared_agrees_with_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=0.002)


def favouring(what):
    """Close races, in which one in five is decided by the favour and the others by chance."""
    for heat in islice(heats(0, 1), 3000):
        (race,) = heat.races
        result = RaceResult(
            race, 300, (RaceGrade.RIGHT, RaceGrade.DEAD_HEAT)[race.seed & 1], race.seed >> 1 & 1
        )
        if heat.phase < 0.2 and what == "colour" and "red" in race.colours:
            result = replace(result, winner=race.colours.index("red"))
        elif heat.phase < 0.2 and what == "UID":
            result = replace(result, winner=int(race.uids[1][3], 16) & 1)
        elif what == "pad" and race.pad == 1:
            result = replace(result, grade=RaceGrade.RIGHT)
        yield result


@pytest.mark.parametrize("what", ["pad", "colour", "UID", None])
def test_a_planted_bias_is_found_and_no_other(what):
    p_values = weigh(list(favouring(what))).p_values
    assert {name for name, p in p_values.items() if p < 0.001} == {what} - {None}


def test_a_soak_is_clean_and_notices_a_chip_that_goes_astray(monkeypatch):
    record = soak("ideal", 120, 0)
    assert record.claims > 30
    assert record.phantom == record.lost == []
    reader = Stage.reader
    monkeypatch.setattr(Stage, "reader", lambda self, pad: reader(self, "fur" if pad == "eggs" else pad))
    record = soak("ideal", 120, 0)
    assert record.phantom
    assert record.lost


def test_the_node_follows_its_tape():
    cycle = cpu.cycle("pi")
    assert cycle.cpu_us > cycle.empty_call_us > 0


def test_the_plot_has_a_line_for_each_contender_that_ran():
    figures = Figures(1000)
    for contender in (*BUILDS, STOCK_LIBRARIES[0]):
        figures.leads[contender, 1] = SmallestLead(700, {100: 0.2, 700: 1})
    drawing = ElementTree.fromstring(report.curves(figures))
    assert len(drawing.findall("{*}polyline")) == len(RIGS) + 1
    assert "mfrc522-python, 0.5 ms timer: 0.7 ms" in drawing.itertext()


def test_a_plot_that_cannot_be_written_is_refused_before_the_long_run(tmp_path):
    result = CliRunner().invoke(app, ["bench", "--plot", str(tmp_path / "missing" / "plot.svg")])
    assert isinstance(result.exception, Refused)
    assert "--plot" in str(result.exception)
