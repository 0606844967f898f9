"""One child alone plays Pigs."""

import pytest

from pigasus.sim import replay, script
from tests.show.audience import spoken

SEAL = (
    "0 put seal centre; 500 put red-1 fur; 600 put red-2 water; 700 put red-3 {third}; 1500 press end-round"
)


def played(lines, language=None):
    text = f"game pigs; player red Mia 5; set rounds 1; {lines}".replace("; ", "\n")
    return replay.play(script.parse(text), "ideal", language=language)


def test_the_end_says_how_many_she_found_of_as_many_as_she_had_chips_for():
    stage = played(SEAL.format(third="eggs"), "en")
    assert (stage.result()["scores"], spoken(stage.cues)[-1]) == ({"red": 1}, "Mia, you found 2 of 4!")
    assert not stage.game_view()["offer_tie_break"]
    assert list(replay.account(stage))[-1] == "Played alone, to the end"


def test_the_practice_round_is_not_among_her_finds_and_neither_are_traits_that_are_not_played():
    practice = 'set practice on; set traits "fur eggs flies"; 0 put pig centre; 500 put red-4 fur'
    stage = played(
        f"{practice}; 1000 press end-round; 2000 put swan centre; 2500 put red-1 eggs; 3000 press end-round"
    )
    assert stage.game_view()["finds"] == {"found": 1, "of": 2}


def test_she_takes_no_turns_waits_for_nobody_and_cannot_leave():
    stage = played("set take-turns on; set head-start-s 5 red; 0 put seal centre; 500 put red-1 fur")
    view = stage.game_view()
    assert (view["turn"], view["waits"], view["cards"]["fur"]["holder"]) == (None, {}, "red")
    leaving = stage.press("drop-player", seat="red")
    stage.wait(500)
    assert leaving.exception(0).code == "last-player"


@pytest.mark.parametrize(
    ("third", "table", "ending"),
    [("fins", 1, "Du hast den Tisch geschlagen!"), ("eggs", 3, "Diesmal gewinnt der Tisch.")],
)
def test_the_table_gets_nothing_for_traits_that_she_had_no_chip_for(third, table, ending):
    stage = played(f"set together on; {SEAL.format(third=third)}", "de")
    said = spoken(stage.cues, "de")
    assert (stage.game_view()["together"]["table"], said[-1].endswith(ending)) == (table, True)
    assert not {"Ihr", "eure"} & set(" ".join(said).split())
