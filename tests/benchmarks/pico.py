"""The Pico's firmware on the emulated RP2040: `make bench-pico`. docs/emulator.md gives the method."""

import argparse
import contextlib
import sys
import time
from pathlib import Path

from pigasus.pico.image import MAIN, files_for
from pigasus.sim.clock import Clock
from pigasus.sim.wired_readers import WiredReaders
from tests.emulator import scenarios
from tests.emulator.one_pico import OnePico, first_pico
from tests.emulator.pico import EmulatedPico
from tests.emulator.repl import run_snippet
from tests.emulator.scenarios import lead_us

SCENARIOS = ("empty", "single", "rush", "hands", "lights")
PROFILE_ROWS = 25


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"any of {', '.join(SCENARIOS)}; default: all")
    add(
        "--brief", action="store_true", help="1 s, 3 tags and 1 rush, in place of 10 s, 30 tags and 10 rushes"
    )
    add("--seed", type=int, default=0)
    add("--lines", action="store_true", help="show what the node says, but for beats and pongs")
    add("--all-lines", action="store_true", help="show every line")
    add("--profile", action="store_true", help="show where the time goes, by C and by Python function")
    add(
        "--say",
        action="append",
        default=[],
        metavar="LINE",
        help="a host's line to send when the round opens",
    )
    add("--simulated", action="store_true", help="measure the simulator's Pico in place of the emulated one")
    add(
        "--exec", metavar="CODE", help="run this MicroPython, or this file of it, with the firmware installed"
    )
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {min(unknown)}. Choose from {', '.join(SCENARIOS)}.")
    return options


def row(what, figure, beside=""):
    print(f"{what:<58}{figure:>10}   {beside}".rstrip(), flush=True)


def ms(us):
    return f"{us / 1000:.2f} ms" if us < 10_000 else f"{us / 1000:.0f} ms"


def lead_row(what, gaps_us):
    median_us = sorted(gaps_us)[len(gaps_us) // 2]
    beside = f"{len(gaps_us)} gaps, median {ms(median_us)}, longest {ms(max(gaps_us))}"
    row(what, ms(lead_us(gaps_us)), beside)


def longest_row(what, times_us):
    row(
        what,
        ms(max(times_us)),
        f"the longest of {len(times_us)}, median {ms(sorted(times_us)[len(times_us) // 2])}",
    )


def run(table, scenario, options):
    if scenario == "empty":
        lead_row(
            "Lead for 999 of 1,000, empty round", scenarios.empty_round(table, 1 if options.brief else 10)
        )
    elif scenario == "single":
        took_us = scenarios.single_tags(table, 3 if options.brief else 30, options.seed)
        longest_row("One tag, from request to report", took_us)
    elif scenario == "lights":
        gaps_us, took_us = scenarios.busy_lights(table, 1 if options.brief else 10, options.seed)
        lead_row("Lead for 999 of 1,000, empty round with busy lights", gaps_us)
        longest_row("  a light, from the host's line to the pixel", took_us)
        # Another seed, or the chips would have the UIDs of the rushes before.
        show_rushes(scenarios.rushes(table, 1 if options.brief else 10, False, options.seed + 1), "put")
        table.shine({})
    else:
        found = scenarios.rushes(table, 1 if options.brief else 10, scenario == "hands", options.seed)
        show_rushes(found, "landed by hands" if scenario == "hands" else "put")


def show_rushes(found, how):
    longest_row(f"12 chips {how} within 100 ms, all arrived", found.arrived_us)
    if found.measured_us:
        longest_row("  all landings measured to their end", found.measured_us)
    lead_row("  lead on a free card, meanwhile", found.free_while_us)
    lead_row("  lead on a free card, afterwards", found.free_after_us)
    lead_row("  lead on a card with a chip, meanwhile", found.taken_while_us)
    lead_row("  lead on a card with a chip, afterwards", found.taken_after_us)


def show_meter(meter):
    print(
        f"    ({meter['inInterrupts']:.0%} in interrupts, {meter['idle']:.0%} asleep; "
        f"{meter['allocations']} allocations of {meter['allocatedBytes']} bytes, "
        f"{meter['frees']} freed at once; "
        f"{meter['collections']} collections, the longest {ms(meter['longestCollectionUs'])})"
    )
    for title, key, form in (
        ("Time by C function", "byCFunction", "6.1%"),
        ("Time by Python function, with the C that it calls", "byPythonFunction", "6.1%"),
        ("Allocations by Python function", "allocators", "6"),
    ):
        if meter[key]:
            print(f"    {title}:")
        for name, amount in list(meter[key].items())[:PROFILE_ROWS]:
            print(f"      {amount:{form}}  {name}")


def run_code(options):
    code = Path(options.exec).read_text() if options.exec.endswith(".py") else options.exec
    node = first_pico().nodes[0]
    with contextlib.closing(EmulatedPico(WiredReaders(node, Clock(), options.seed), options.seed)) as pico:
        pico.write_files({name: content for name, content in files_for(node).items() if name != MAIN})
        pico.boot()
        pico.start_meter(options.profile)
        print(run_snippet(pico, code), end="")
        if options.profile:
            show_meter(pico.read_meter())


def measure(options):
    def show(line):
        if options.all_lines or not line.words or (options.lines and line.words[0] not in ("beat", "pong")):
            print(f"{line.at_us / 1000:12.3f}  {' '.join(line.words) or line.text}", flush=True)

    began_s, meters = time.monotonic(), []
    with OnePico(options.seed, emulated=not options.simulated, on_line=show) as table:
        pico = table.pico
        if pico:
            pico.start_meter(options.profile)
        table.open_round()
        for line in options.say:
            table.say(line)
        if pico:
            row("Start to first line", ms(table.lines[0].at_us))
            meters.append(pico.read_meter())
        for scenario in options.scenarios or SCENARIOS:
            if pico:
                pico.start_meter(options.profile)
            run(table, scenario, options)
            if pico:
                meters.append(pico.read_meter())
                show_meter(meters[-1])
        if pico:
            least_kb = [min(meter[key] for meter in meters) / 1000 for key in ("freeIfCollected", "free")]
            row(
                "Free heap at its lowest, if collected",
                f"{least_kb[0]:.0f} kB",
                f"as it was: {least_kb[1]:.0f} kB",
            )
        print(f"{table.now_us / 1e6:.1f} s of the Pico's time took {time.monotonic() - began_s:.0f} s.")
        if table.tracebacks:
            sys.exit("The node crashed, so these figures do not count.")


if __name__ == "__main__":
    chosen = parse()
    run_code(chosen) if chosen.exec else measure(chosen)
