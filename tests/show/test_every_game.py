"""The show of every game at random, with its corrections and power cuts."""

from itertools import pairwise

import pytest

from pigasus.catalogues import LANGUAGES
from pigasus.games.registry import GAMES
from tests.games.conftest import snap  # noqa: F401
from tests.games.test_every_game import RandomTable
from tests.games.variants import Variant, variants_of
from tests.service.tables import shown


class WatchedTable(RandomTable):
    """Time leaps as in the other random games, and the show catches up at each leap."""

    def __init__(self, game, seed, variant):
        super().__init__(game, seed, variant)
        self.cues = []
        self.listen()

    def listen(self):
        self.stage.service.show.listeners.append(self.cues.append)

    def cut_the_power(self):
        super().cut_the_power()
        self.cues.clear()
        self.listen()

    def settle(self):
        super().settle()
        places = range(len(self.stage.service.ring.readers))
        assert set(shown(self.stage)["show"]["lights"]) <= set(map(str, places))


def check(game, seed, variant):
    table = WatchedTable(game, seed, variant)
    table.play()
    table.stage.await_show()
    heard = [cue for cue in table.cues if cue.say or cue.interrupts]
    assert all(after.interrupts or after.at_ms >= cue.at_ms + cue.for_ms for cue, after in pairwise(heard))
    assert "winner" in [cue.kind for cue in heard]
    pads = {pad.id for pad in table.game.pads if pad}
    for cue in table.cues:
        assert all(pad in pads or pad.startswith("place-") for pad in cue.lights)
        assert not any("{" in cue.say.say(language) for language in LANGUAGES if cue.say)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_sentence_is_cut_but_by_an_interruption_and_the_winner_is_named(game):
    for variant in variants_of(game):
        check(game, 1, variant)


def test_a_game_with_no_narrator_of_its_own_has_a_show(snap):  # noqa: F811
    check(snap, 0, Variant())
