import pytest

from pigasus.games.checks import check_seating
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.words import Malformed

PIGS = GAMES["pigs"]
SETTINGS = {setting.id: setting for setting in PIGS.settings}
RED, BLUE = Player("red", "Rita"), Player("blue", "Bea", 7, {"chips": "2"})


def test_a_players_own_value_comes_before_the_games_and_that_before_the_default():
    seating = check_seating(PIGS, Seating((RED, BLUE), {"chips": 3.0, "practice": "ON"}))
    chips, practice, rounds = (SETTINGS[id] for id in ("chips", "practice", "rounds"))
    assert [chips.value(seating, seat) for seat in ("red", "blue")] == [3, 2]
    assert practice.value(seating) is True
    assert rounds.value(seating) == 5


@pytest.mark.parametrize("raw", [0, 21, 2.5, True, None, [], "five", "nan", float("inf"), 10**400])
def test_a_bad_number_is_refused_with_the_range(raw):
    with pytest.raises(Malformed, match=r"\(rounds\) must be a whole number from 1 to 20"):
        check_seating(PIGS, Seating((RED, BLUE), {"rounds": raw}))


@pytest.mark.parametrize(
    ("seating", "code"),
    [
        (Seating(()), "player-count"),
        (Seating((RED, RED)), "seat-taken"),
        (Seating((RED, Player("a", "Ada"))), "unknown-seat"),
        (Seating((RED, Player("blue", "Bea", -1))), "bad-age"),
        (Seating((RED, Player("blue", "Bea", 7, {"rounds": 2}))), "bad-setting"),
        (Seating((RED, BLUE), {"practice": 2}), "bad-setting"),
        (Seating((RED, BLUE), {"round": 2}), "unknown-setting"),
    ],
)
def test_a_seating_that_cannot_be_played_is_refused(seating, code):
    with pytest.raises(Malformed) as refusal:
        check_seating(PIGS, seating)
    assert refusal.value.code == code
