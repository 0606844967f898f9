import pytest

from pigasus.network import wifi
from tests.network.network_manager import environment, network_manager, private_bus


@pytest.fixture(scope="module")
def bus(tmp_path_factory):
    with private_bus(tmp_path_factory.mktemp("bus")) as address, pytest.MonkeyPatch.context() as patch:
        for name, value in environment(address).items():
            patch.setenv(name, value)
        patch.setattr(wifi, "FAREWELL_S", 0)
        patch.setattr("os.sync", lambda: None)
        yield address


@pytest.fixture(scope="module")
def manager(bus):
    with network_manager(bus) as manager:
        yield manager
