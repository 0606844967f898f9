"""What a new game may not take from those that are there."""

from dataclasses import replace

import pytest

from examples.games.snap.game import Snap
from pigasus.games.registry import GAMES, Registry
from pigasus.pieces.chips import CHIPS

OWN_CHIPS = replace(CHIPS, id="own-chips")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"piece_sets": (OWN_CHIPS,)}, "a piece with the id red-1. Please name its set in piece_sets"),
        ({"piece_sets": (replace(CHIPS, fixed=()),)}, "set of pieces with the id chips"),
        ({"id": "pigs"}, "game or set of pieces with the id pigs"),
        ({"pads": Snap.pads[:2] * 2}, "a pad with the id centre"),
    ],
)
def test_an_id_that_is_taken_is_refused_and_nothing_changes(changes, message):
    registry = Registry(*GAMES.values())
    with pytest.raises(ValueError, match=message):
        registry.register(type("Third", (Snap,), changes)())
    assert dict(registry) == dict(GAMES)


def test_a_set_that_two_games_name_is_there_once():
    registry = Registry(GAMES["pigs"], Snap())
    assert registry.pieces == Registry(GAMES["pigs"]).pieces
