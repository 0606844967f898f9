"""The touch benchmark's figures as tables for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan

from rich.table import Table

from pigasus.bench.plan import STOCK
from pigasus.bench.races import RaceResult
from pigasus.bench.report import new_table
from pigasus.bench.touch_races import CLEAR_US, TouchTally, tally

Rows = Mapping[tuple[str, str], Sequence[RaceResult]]
"""By case and contender."""

_TARGETS: dict[str, dict[str, float]] = {
    "plain": {"wrong": 0.005, "dead_heats": 0.15, "right_when_clear": 0.99, "margin_holds": 0.95},
    "hover": {"later_wins": 0},
    "no-steps": {"wrong": 0.02},
}
_AT_LEAST = ("right_when_clear", "margin_holds")
_HEADS = {
    "wrong": "Won by the\nlater chip",
    "dead_heats": "Dead\nheats",
    "unruled": "Not\nruled",
    "right_when_clear": f"Right from\n{CLEAR_US // 1000} ms up",
    "margin_holds": "Margin holds\nthe gap",
}
_TITLES = {
    "plain": "Races between hands, eight at a time, with touches 0 to 100 ms apart",
    "hover": "The later chip hovers for 0.5 s and touches 100 to 400 ms late (a toss counts as a win)",
    "no-steps": "Receivers whose steps do nothing",
    "uneven-steps": "Receivers whose steps are uneven",
    "noisy": "Three times the noise",
    "full-set-up": "After the ring walk and the tagging were played through the node",
    "no-set-up": "With no set-up: the table learns during its first ten rounds",
}


def tables(rows: Rows, rigs: Sequence[str]) -> Iterator[Table]:
    for case, title in _TITLES.items():
        tallies = {name: tally(results) for (of, name), results in rows.items() if of == case}
        if tallies:
            yield _rulings(case, title, tallies, rigs)
        if tallies and case == "plain":
            yield _favours(tallies)


def _rulings(case: str, title: str, tallies: Mapping[str, TouchTally], rigs: Sequence[str]) -> Table:
    targets = _TARGETS.get(case, {})
    columns = ["later_wins" if case == "hover" else "wrong", *list(_HEADS)[1:]]
    table = new_table(title, "", "Races", *_HEADS.values())
    for name, each in tallies.items():
        ours = name in rigs
        cells = [_cell(each, column, targets.get(column) if ours else None) for column in columns]
        # A stock library gives no margin.
        table.add_row(name, f"{each.races:,}", *cells[:-1], "" if name == STOCK else cells[-1])
    if targets:
        table.add_section()
        signs = {column: "≥" if column in _AT_LEAST else "≤" for column in targets}
        wanted = (f"{signs[c]} {100 * targets[c]:g} %" if c in targets else "" for c in columns)
        table.add_row("Target", "", *wanted)
    return table


def _cell(each: TouchTally, column: str, target: float | None) -> str:
    share = getattr(each, column)
    missed = target is not None and (share < target if column in _AT_LEAST else share > target)
    return _percent(share) + (" [red]misses[/]" if missed else "")


def _favours(tallies: Mapping[str, TouchTally]) -> Table:
    title = f"Who wins outright when the touches are under {CLEAR_US // 1000} ms apart"
    table = new_table(title, "", "The slower\nhand", "p", "The further-\nreaching chip", "p", "p colour")
    table.caption = "Fair is 50 %. The tests are chi-squared: a p below 0.001 would show a bias."
    for name, each in tallies.items():
        cells = [
            text for it in (each.slow_hand, each.far_chip) for text in (_percent(it.share), f"{it.p:.3f}")
        ]
        table.add_row(name, *cells, f"{each.p_colour:.3f}")
    return table


def _percent(share: float) -> str:
    return "" if isnan(share) else f"{100 * share:.2f} %" if 0 < share < 0.01 else f"{100 * share:.1f} %"
