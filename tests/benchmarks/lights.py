"""`make bench-lights`: from a verdict in the real service until its pixel shows the holder's colour.

The service runs here, on its own thread and with its store on disk. Three simulated Picos run the real node
as processes, in real time, behind ptys. It is no test: its figures need a machine that is otherwise idle.
"""

import argparse
import colorsys
import gc
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from pigasus.games.checks import check_seating
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.link.ports import monotonic_us, open_source
from pigasus.rig import load_rig
from pigasus.rig.file import as_toml
from pigasus.service.pad_lights import pad_colour
from pigasus.service.real_table import RealTable
from pigasus.service.runner import Runner
from pigasus.show.cues import Light
from pigasus.sim.stage import Stage, seeded_uid
from pigasus.store import Store
from tests.benchmarks.service import process

TARGET_MS = 50
PIGS = GAMES["pigs"]
CHIPS = [f"{seat}-{n}" for seat in PIGS.seats for n in (1, 2, 3)]


class StampedTable(RealTable):
    """Notes each claim with the start of the turn that made it: before the rules, and before the commit."""

    def __init__(self, store, source):
        super().__init__(store, source)
        self.claims = []
        self._turn_us = 0
        self.service.publisher.subscribe(self._note)
        tick = self.service.tick

        def stamping():
            self._turn_us = monotonic_us()
            tick()

        self.service.tick = stamping

    def _note(self, happenings):
        for outcome in (each.outcome for each in happenings if each.outcome.kind == "claimed"):
            position = self.service.ring.position_of(PIGS, outcome.trait)
            self.claims.append((self._turn_us, monotonic_us(), position, outcome.seat))


def wait_until(done, what):
    limit_s = time.monotonic() + 20
    while not done():
        if time.monotonic() > limit_s:
            sys.exit(f"Waited in vain until {what}. Is the machine busy?")
        time.sleep(0.02)


def play(runner, folder, rounds, rush):
    """Twelve chips a round, each on a card of its own. Gives the claims."""
    chance, claims = random.Random(f"lights {rush}"), runner.engine.claims
    seating = Seating(tuple(Player(seat, seat, 8) for seat in PIGS.seats))

    def lay(lying):
        (folder / "next.json").write_text(json.dumps({seeded_uid(p, 0): at for p, at in lying.items()}))
        (folder / "next.json").replace(folder / "hands.json")

    def play_round(card):
        runner.call(lambda service: service.begin(PIGS, check_seating(PIGS, seating)))
        lay(lying := {card.id: 0})
        wait_until(lambda: runner.call(lambda service: service.game.match.in_round), "the round is open")
        time.sleep(0.5)
        wanted = len(claims) + len(CHIPS)
        for chip, pad in zip(CHIPS, chance.sample(range(1, 18), len(CHIPS)), strict=True):
            lying[chip] = [pad, chance.randrange(100_000)] if rush else pad
            if not rush:
                lay(lying)
                time.sleep(chance.uniform(0.1, 0.4))
        lay(lying)
        wait_until(lambda: len(claims) >= wanted, "every chip has its verdict")
        time.sleep(0.5)
        lay({})
        time.sleep(1)

    claims.clear()
    for _ in range(rounds):
        play_round(chance.choice(PIGS.deck.cards))
    return list(claims)


def shows(rgb, seat):
    """The node dims a colour, and keeps its hue."""
    wanted = pad_colour(Light(PIGS.seats[seat].colour)).rgb
    return rgb is not None and abs(colorsys.rgb_to_hsv(*rgb)[0] - colorsys.rgb_to_hsv(*wanted)[0]) < 0.005


def report(name, claims, frames):
    """Returns whether the target is met. A light that never came counts as a miss."""
    whole_ms, host_ms = [], []
    for turn_us, published_us, pad, seat in claims:
        lit = (at_us for at_us, by_pad in frames if at_us > turn_us and shows(by_pad.get(str(pad)), seat))
        whole_ms.append((next(lit, float("inf")) - turn_us) / 1000)
        host_ms.append((published_us - turn_us) / 1000)
    slow_ms = sorted(whole_ms)[-(len(whole_ms) // 100) - 1]
    print(
        f"{name}: {len(claims)} verdicts, median {statistics.median(whole_ms):.0f} ms, "
        f"99 % {slow_ms:.0f} ms (target {TARGET_MS}), longest {max(whole_ms):.0f} ms. "
        f"In the service: median {statistics.median(host_ms):.1f} ms, longest {max(host_ms):.0f} ms",
        flush=True,
    )
    return slow_ms <= TARGET_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25, help="of twelve chips each, for each of two cases")
    rounds, rig, met = parser.parse_args().rounds, load_rig("pico"), []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        rig = replace(rig, nodes=tuple(replace(n, port=str(folder / f"{n.id}.tty")) for n in rig.nodes))
        (folder / "rig.toml").write_text(as_toml(rig))
        logs = [folder / f"{node.id}.lights" for node in rig.nodes]
        for node, log in zip(rig.nodes, logs, strict=True):
            words = "--rig", folder / "rig.toml", "--node", node.id, "--lights", log
            stack.enter_context(process("tests.live_node", *words, run=folder))
        store = stack.enter_context(Store.open(folder / "data", serving=True))
        Stage("ideal", store=store).enrol("pigs")
        source = stack.enter_context(closing(open_source(rig)))
        runner = Runner(StampedTable(store, source))
        # As the server does, so that no collection goes through all that was loaded.
        gc.freeze()
        runner.start()
        stack.callback(runner.stop)
        wait_until(
            lambda: runner.call(lambda _: all(node.live for node in source.links.nodes().values())),
            "the Picos are heard",
        )
        for name, rush in (("One chip after another", False), ("Twelve chips within 100 ms", True)):
            claims = play(runner, folder, rounds, rush)
            frames = [json.loads(line) for log in logs for line in log.read_text().split("\n")[:-1]]
            met.append(report(name, claims, frames))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
