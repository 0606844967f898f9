"""Table scripts, played by hands on the table and scored by a real `pigasus serve`."""

import pytest

from pigasus.games.registry import GAMES
from pigasus.sim import replay
from pigasus.sim.script import read
from pigasus.sim.script_expectations import Expect
from pigasus.store import Store
from pigasus.words import Refused
from tests.hil.script_player import ScriptPlayer, Unplayable


def test_a_script_played_by_hand_ends_as_it_expects(running, script_file, tmp_path, pytestconfig):
    with Store.open(tmp_path) as store:
        try:
            script = read(script_file)
            player = ScriptPlayer(running, script, store)
        except (Refused, Unplayable) as reason:
            named = pytestconfig.getoption("--script", None) and pytestconfig.getoption("--rig", None)
            if isinstance(reason, Unplayable) and not named:
                pytest.skip(str(reason))
            raise pytest.fail.Exception(str(reason), pytrace=False) from None
        if unmet := player.play():
            pytest.fail("\n".join(map(str, unmet)), pytrace=False)
        scores = GAMES[script.game].standing(player.stored_state()).scores

    if not any(isinstance(cue.action, Expect) for cue in script.cues):
        assert scores == replay.play(script, "ideal").result()["scores"]
