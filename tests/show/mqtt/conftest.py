from contextlib import closing

import pytest

from pigasus.show.mqtt import link
from tests.show.mqtt.mosquitto import Mosquitto


@pytest.fixture
def broker(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(link, "FIRST_PAUSE_S", 0.05)
    monkeypatch.setattr(link, "LONGEST_PAUSE_S", 0.2)
    with closing(Mosquitto(tmp_path_factory.mktemp("broker"))) as mosquitto:
        yield mosquitto
