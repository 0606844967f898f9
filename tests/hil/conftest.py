"""One suite for simulated and real tables. docs/hardware-tests.md says how to run it on a real one."""

import pytest

from pigasus.rig import load_rig
from pigasus.words import Refused
from tests.hil.ears import Ears


def pytest_addoption(parser):
    parser.addoption(
        "--rig", metavar="FILE", help="run tests/hil on the real table that this rig file describes"
    )


def pytest_generate_tests(metafunc):
    if "table" in metafunc.fixturenames:
        kinds = ["real"] if metafunc.config.getoption("--rig", None) else ["bench", "pico"]
        metafunc.parametrize("table", kinds, indirect=True, scope="session")


def pytest_terminal_summary(terminalreporter, config):
    reports = [report for kind in ("passed", "failed") for report in terminalreporter.getreports(kind)]
    figures = [figure for report in reports for figure in report.user_properties]
    if figures and config.getoption("--rig", None):
        terminalreporter.section("measured on this table")
        for name, value in figures:
            terminalreporter.line(f"{name}: {value}")


@pytest.fixture(scope="session")
def table(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hil")
    if request.param == "real":
        from tests.hil.real_table import RealTable

        try:
            table = RealTable(load_rig(request.config.getoption("--rig")), folder)
        except Refused as refusal:
            pytest.exit(refusal.text.en, returncode=2)
    else:
        from tests.hil.simulated_table import SimulatedTable

        table = SimulatedTable(request.param, folder)
    yield table
    table.stop_nodes()


@pytest.fixture
def running(table):
    table.start_nodes()
    return table


@pytest.fixture(scope="module", autouse=True)
def _rest_between_modules(table):
    """Idle nodes would load the machine for whatever tests come next."""
    yield
    table.stop_nodes()


@pytest.fixture
def uids(running):
    return running.uids()


@pytest.fixture
def ears(running, uids):
    with Ears(running.rig) as ears:
        ears.until_all_work()
        yield ears
