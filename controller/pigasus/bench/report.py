"""The figures as tables for the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Table

from pigasus.bench import cpu
from pigasus.bench.fairness import weigh
from pigasus.bench.peers import STOCK_LIBRARIES
from pigasus.bench.plan import BUILDS, HEAT_SIZES, RIGS, TARGETS_US, BuildVariant, Figures
from pigasus.bench.plot import duration, plot
from pigasus.bench.races import raced_pads
from pigasus.bench.soak import SoakRecord
from pigasus.sim.costs import PI_4


def lead_tables(figures: Figures) -> Iterator[Table]:
    yield _leads(figures)
    yield _fairness(figures)


def effort_tables(figures: Figures) -> Iterator[Table]:
    yield _awake(figures)
    yield _cycles(figures)
    yield _replays(figures)


def curves(figures: Figures) -> str:
    ours = {
        BuildVariant(rig).name: figures.leads[BuildVariant(rig), 1].shares
        for rig in RIGS
        if (BuildVariant(rig), 1) in figures.leads
    }
    theirs = {
        peer.name: figures.leads[peer, 1].shares for peer in STOCK_LIBRARIES if (peer, 1) in figures.leads
    }
    ours, theirs = ({name: shares for name, shares in side.items() if shares} for side in (ours, theirs))
    return plot(ours, theirs, readers=1 + len(raced_pads()))


def soaks(records: Sequence[SoakRecord]) -> Table:
    heads = (
        "Rig",
        "Played",
        "Rounds",
        "Claims",
        "Faults",
        "Phantom",
        "Lost",
        "Memory blocks, half-way → end",
    )
    table = new_table("Soak", *heads)
    for each in records:
        played = (
            f"{each.simulated_s / 3600:.1f} h" if each.simulated_s > 3600 else f"{each.simulated_s:.0f} s"
        )
        counts = (each.rounds, each.claims, each.faults, len(each.phantom), len(each.lost))
        memory = f"{each.blocks[len(each.blocks) // 2]:,} → {each.blocks[-1]:,}"
        table.add_row(each.name, played, *(f"{count:,}" for count in counts), memory)
    return table


def _leads(figures: Figures) -> Table:
    races = figures.races
    title = f"Lead at which {races - races // 1000:,} of {races:,} races are ruled right, none by dead heat"
    table = new_table(title, "Simulated table", "One race", "Eight in 100 ms")
    for build in (build for build in BUILDS if build.rig in figures.mixed):
        cells = []
        for size, target_us in zip(HEAT_SIZES, TARGETS_US[build.rig], strict=True):
            lead_us = figures.leads[build, size].lead_us
            met = lead_us is not None and lead_us <= target_us
            target = (
                f" ({'meets' if met else '[red]misses[/]'} {target_us / 1000:g})" if build.pi == PI_4 else ""
            )
            cells.append(_lead(lead_us) + target)
        table.add_row(build.name, *cells)
    table.add_section()
    for peer in STOCK_LIBRARIES:
        if (peer, 1) in figures.leads:
            one, eight = (_lead(figures.leads[peer, size].lead_us) for size in HEAT_SIZES)
            table.add_row(peer.name, one, eight)
        elif not peer.folder():
            table.caption = "A stock package is not installed. In a checkout, run: make peers"
    return table


def _fairness(figures: Figures) -> Table:
    heads = ("Rig", "Races", "Dead\nheats", "Wrong", "Not\nruled", "Outside\nmargin")
    table = new_table("Races at leads from 0 to 50 ms", *heads, "p pad", "p colour", "p UID")
    table.caption = "Chi-squared tests on the races closer than 1 ms. A p below 0.001 would show a bias."
    for rig in (rig for rig in RIGS if rig in figures.mixed):
        each = weigh(figures.mixed[rig])
        counts = (each.races, each.dead_heats, each.wrong, each.unruled, each.outside_margin)
        table.add_row(rig, *(f"{n:,}" for n in counts), *(f"{p:.3f}" for p in each.p_values.values()))
    return table


def _awake(figures: Figures) -> Table:
    heads = ("Rig", "Bare table", "Tagged cards", "And 16 chips", "In a round", "Probe period")
    table = new_table("The node's time awake (target: under 10 % with no round open)", *heads)
    for rig in RIGS:
        each = figures.awake[rig]
        shares = (each.bare, each.with_cards, each.with_chips, each.racing)
        table.add_row(rig, *(f"{100 * share:.1f} %" for share in shares), duration(each.period_us))
    return table


def _cycles(figures: Figures) -> Table:
    table = new_table("The scanner's own CPU on this machine", "Rig", "A probe cycle", "In empty calls")
    for rig in cpu.RIGS:
        cycle = figures.cycles[rig]
        table.add_row(rig, f"{cycle.cpu_us:.1f} µs", f"{cycle.cpu_us / cycle.empty_call_us:.0f}")
    return table


def _replays(figures: Figures) -> Table:
    table = new_table("Replay on this machine", "Rig", "Played", "CPU", "Share of real time")
    for rig in ("ideal", *RIGS):
        each = figures.replays[rig]
        share = f"{100 * each.cpu_s / each.simulated_s:.2g} %"
        table.add_row(rig, f"{each.simulated_s:.0f} s", f"{each.cpu_s:.3f} s", share)
    return table


def _lead(lead_us: int | None) -> str:
    return "over 8 s" if lead_us is None else duration(lead_us)


def new_table(title: str, first: str, *heads: str) -> Table:
    table = Table(
        first,
        title=title,
        title_justify="left",
        caption_justify="left",
        box=box.SIMPLE_HEAD,
        collapse_padding=True,
    )
    table.min_width = len(title)
    table.columns[0].no_wrap = True
    for head in heads:
        table.add_column(head)
    return table
