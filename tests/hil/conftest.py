"""One suite for simulated and real tables. docs/hardware-tests.md says how to run it on a real one."""

from pathlib import Path

import pytest

from pigasus.rig import load_rig
from pigasus.words import Refused
from tests.hil.ears import Ears
from tests.hil.hands import Command, HandsFailed, NoHands, Person

HERE = Path(__file__).parent
# Each wait has a limit of its own. This one is for whatever else might hang, such as a driver.
TEST_LIMIT_S = {"simulated": 600, "real": 3600}


def pytest_addoption(parser):
    parser.addoption(
        "--rig", metavar="FILE", help="run tests/hil on the real table that this rig file describes"
    )
    parser.addoption(
        "--script", metavar="FILE", action="append", type=Path, help="a table script for tests/hil to play"
    )
    parser.addoption(
        "--allow-no-hands",
        action="store_true",
        help="skip a test whose moves nobody makes, and do not fail it",
    )


def pytest_generate_tests(metafunc):
    if "table" in metafunc.fixturenames:
        kinds = ["real"] if metafunc.config.getoption("--rig", None) else ["bench", "pico"]
        metafunc.parametrize("table", kinds, indirect=True, scope="session")
    if "script_file" in metafunc.fixturenames:
        files = metafunc.config.getoption("--script", None) or sorted(HERE.glob("*.table"))
        metafunc.parametrize("script_file", files, ids=[file.name for file in files])


def pytest_collection_modifyitems(config, items):
    limit_s = TEST_LIMIT_S["real" if config.getoption("--rig", None) else "simulated"]
    for item in items:
        if HERE in item.path.parents and not config.getoption("--timeout"):
            item.add_marker(pytest.mark.timeout(limit_s))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except NoHands as reason:
        if item.config.getoption("--allow-no-hands"):
            raise pytest.skip.Exception(str(reason), _use_item_location=True) from None
        message = f"{reason} To skip such tests, add --allow-no-hands."
    except HandsFailed as failure:
        message = str(failure)
    pytest.fail(message, pytrace=False)


pytest_runtest_setup = pytest_runtest_call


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
            rig = load_rig(file := request.config.getoption("--rig"))
            table = RealTable(rig, folder, Command(rig.hands, Path(file).parent) if rig.hands else Person())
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
