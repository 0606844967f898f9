"""The touch benchmark's instruments: each must be able to show a bad result."""

from dataclasses import replace
from itertools import islice

import pytest
from rich.console import Console

from pigasus.bench import touch_report
from pigasus.bench.node_contender import NodeContender
from pigasus.bench.peers import STOCK_LIBRARIES, StockContender
from pigasus.bench.races import Heat, RaceGrade, graded
from pigasus.bench.table_races import WholeTableRaces
from pigasus.bench.touch_races import CASES, tally, touch_heats
from pigasus.cli.bench import CaseName
from pigasus.sim.costs import PI_4
from pigasus.sim.coupling import tag_reach
from pigasus.sim.hand import Hand
from tests import needs


def races(tables):
    for seed in range(tables):
        heat, gaps_us = next(touch_heats(CASES["plain"], seed))
        yield from zip(heat.races, gaps_us, strict=True)


def test_the_command_offers_every_case():
    assert list(CaseName) == list(CASES)


def test_a_heat_uses_each_chip_once_and_no_colour_races_itself():
    heat = [race for race, _ in races(1)]
    assert len({uid for race in heat for uid in race.uids}) == 16
    assert len({race.pad for race in heat}) == 8
    assert all(first != second for first, second in (race.colours for race in heat))


def test_verdicts_are_counted_as_the_manual_says():
    race, _ = next(races(1))
    each = tally(
        [
            graded(race, 40_000, 0, False, (35, 45)),
            graded(race, 40_000, 0, False, (41, 45)),
            graded(race, 40_000, None, False, None),
            graded(race, 10_000, 1, False, (1, 5)),
            graded(race, 10_000, 1, True, (-12, 5)),
        ]
    )
    assert (each.wrong, each.later_wins, each.dead_heats, each.unruled) == (0.2, 0.4, 0.2, 0.2)
    assert (each.right_when_clear, each.margin_holds) == (2 / 3, 0.4)


def judged(favoured):
    """By a table that errs by up to 8 ms either way, and takes 5 ms more off the favoured chip's time."""
    for race, gap_us in races(250):
        bonus = {
            "slow_hand": race.hands[0].speed_m_per_s < race.hands[1].speed_m_per_s,
            "far_chip": tag_reach(race.seed, race.uids[0]) > tag_reach(race.seed, race.uids[1]),
            "colour": race.colours[0] < race.colours[1],
        }.get(favoured, 0.5)
        seen_us = gap_us + race.at_us % 16_000 - 8000 + 10_000 * (bonus - 0.5)
        yield graded(race, gap_us, int(seen_us < 0), False, None)


@pytest.mark.parametrize("favoured", ["slow_hand", "far_chip", "colour", None])
def test_a_planted_favour_is_found_and_no_other(favoured):
    each = tally(list(judged(favoured)))
    p_values = {"slow_hand": each.slow_hand.p, "far_chip": each.far_chip.p, "colour": each.p_colour}
    assert {name for name, p in p_values.items() if p < 0.001} == {favoured} - {None}


def test_a_miss_is_marked_for_the_table_and_not_for_those_beside_it():
    race, _ = next(races(1))
    wrong = [graded(race, 200_000, 1, True, None)]
    (table,) = touch_report.tables({("hover", "pi"): wrong, ("hover", "pi by entry"): wrong}, ["pi"])
    with (console := Console(width=200)).capture() as shown:
        console.print(table)
    assert shown.get().count("100.0 % misses") == 1


def hovering_heat():
    """On one card the later chip comes plainly. On the other it has hovered in the field."""
    (first, _), (second, _) = islice(races(1), 2)
    hands = ((Hand(), Hand()), (Hand(), Hand(hover_ms=300, hover_mm=12)))
    pair = tuple(replace(race, hands=both) for race, both in zip((first, second), hands, strict=True))
    return Heat(pair, 0.5), [150_000, 150_000]


def test_timing_by_entry_falls_for_a_hovering_chip():
    results = NodeContender("pi", PI_4, False, 0, by_entry=True).run(*hovering_heat())
    assert [result.grade for result in results] == [RaceGrade.RIGHT, RaceGrade.WRONG]


def test_the_table_does_not_and_a_race_that_it_cannot_call_is_explained():
    contender, (heat, _) = WholeTableRaces("pi", CASES["plain"], 0), hovering_heat()
    contender.run(heat, [0, 150_000])
    assert [result.grade for result in contender.runs.results] == [RaceGrade.DEAD_HEAT, RaceGrade.RIGHT]
    ((_, account),) = contender.runs.accounts
    assert account.count("touched 0.0") == 2
    assert all(f"| arrived {uid} -" in account for uid in heat.races[0].uids)


def test_the_stock_library_falls_for_a_hovering_chip():
    contender = StockContender(STOCK_LIBRARIES[0], needs.peer(STOCK_LIBRARIES[0].package))
    assert [result.grade for result in contender.run(*hovering_heat())] == [RaceGrade.RIGHT, RaceGrade.WRONG]
