import pytest

from examples.games.snap.game import Snap
from pigasus.games.registry import GAMES


@pytest.fixture
def snap(monkeypatch):
    """The example game, registered for one test."""
    monkeypatch.setattr(GAMES, "_games", dict(GAMES))
    GAMES.register(Snap())
    return GAMES["snap"]
