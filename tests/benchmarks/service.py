"""`make bench-service`: the real service behind a simulated node, as processes, seen from real Chromium.

It is no test: it prints figures, and they mean something only on a machine that is otherwise idle.
"""

import argparse
import json
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from pigasus.games.registry import GAMES
from pigasus.games.stored import to_stored
from pigasus.sim import replay, script
from pigasus.sim.stage import Stage, seeded_uid
from pigasus.store import Store
from tests import needs
from tests.browser.tablet import Tablet, launch

PLAYERS = [{"seat": seat, "name": seat} for seat in ("red", "green", "blue", "yellow")]
REST_MS = 200
# Each chip is stamped twice: when the frame with its first mark has been drawn, and that with its verdict.
WATCH = """() => {
  window.seen = {};
  const stamp = key => {
    if (key in seen) return;
    seen[key] = null;
    requestAnimationFrame(() => setTimeout(() => seen[key] = performance.timeOrigin + performance.now()));
  };
  new MutationObserver(() => document.querySelectorAll(".pigs-chip[data-piece]").forEach(chip => {
    stamp(`mark ${chip.dataset.piece}`);
    if (chip.classList.contains("holds")) stamp(`verdict ${chip.dataset.piece}`);
  })).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@contextmanager
def process(*args, run):
    child = subprocess.Popen(
        [sys.executable, "-m", *map(str, args)],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PIGASUS_RUN": str(run)},
    )
    try:
        yield child
    finally:
        child.terminate()
        child.wait()


@contextmanager
def service(data, run, command=("serve", "--rig", "pi", "--host", "127.0.0.1")):
    """The process, a client, and the seconds from its start to the page and the state that it draws."""
    with httpx.Client(headers={"X-Pigasus": "1"}, trust_env=False) as client:
        began_s = time.monotonic()
        with process("pigasus", *command, "--port", 0, "--data", data, run=run) as child:
            client.base_url = re.search(r"http://\S+", child.stdout.readline())[0]
            for path in ("/", "/api/state", "/api/games"):
                client.get(path).raise_for_status()
            yield child, client, time.monotonic() - began_s


def status(child, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{child.pid}/status").read_text())[1])


def cpu_s(child):
    fields = Path(f"/proc/{child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def furnish(data, games):
    """Enrols Pigs, and stores copies of one whole game."""
    played = replay.play(script.read(needs.ROOT / "examples/whole-game.table"), "ideal")
    match = played.service.game.match
    entries = played.store.journal.entries(match.number)
    summary = played.store.journal.game(match.number).summary
    with Store.open(data) as store, store.transaction():
        Stage("ideal", store=store).enrol("pigs")
        store.settings.set("rules.pigs", {"rounds": 20})
        people = {
            player.seat: store.players.add(player.name, player.age, None) for player in match.seating.players
        }
        lessons = [(people[x.seat], x.card, x.trait, x.right) for x in match.game.lessons(match.state)]
        for _ in range(games):
            number = store.journal.begin("pigs", to_stored(match.seating), "", time.time())
            for entry in entries:
                store.journal.record(number, entry.at_us, entry.event, entry.outcomes, "")
            store.journal.conclude(number, "finished", summary, lessons)
            store.journal.put_away(number)


def starts(folder, games):
    furnish(data := folder / f"{games}-games", games)
    start_s, history_s = [], []
    for _ in range(5):
        with service(data, folder) as (_, client, took_s):
            start_s.append(took_s)
            for _ in range(20):
                began_s = time.monotonic()
                for path in ("/api/history", "/api/history/players/1"):
                    client.get(path).raise_for_status()
                history_s.append(time.monotonic() - began_s)
    start, history = statistics.median(start_s), statistics.median(history_s) * 1000
    print(f"{games} stored games: start to first page {start:.2f} s, history {history:.1f} ms", flush=True)


@contextmanager
def onlookers(port, count):
    """Further tablets, as streams that are read and not drawn. The last has stopped reading."""

    def drain(line):
        with suppress(OSError):
            while line.recv(1 << 16):
                pass

    with ExitStack() as stack:
        for n in range(count):
            line = stack.enter_context(socket.socket())
            if n == count - 1:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            line.connect(("127.0.0.1", port))
            line.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            if n < count - 1:
                threading.Thread(target=drain, args=(line,), daemon=True).start()
        yield


def play(client, page, run, rounds):
    """Milliseconds from each tag's entering the field to its mark, and from its resting to its verdict."""
    chance, game = random.Random(1), GAMES["pigs"]
    chips = [f"{player['seat']}-{n}" for player in PLAYERS for n in (1, 2, 3)]
    marks, verdicts = [], []

    def lay(lying):
        (run / "next.json").write_text(json.dumps({seeded_uid(piece, 0): at for piece, at in lying.items()}))
        at_ms = time.time() * 1000
        (run / "next.json").replace(run / "hands.json")
        return at_ms

    for card in game.deck.cards[:rounds]:
        lay(lying := {card.id: 0})
        page.wait_for_selector('.pigs[data-phase="round"]')
        time.sleep(0.5)
        page.evaluate("seen = {}")
        put_ms = {}
        for chip, position in zip(chips, chance.sample(range(1, 18), len(chips)), strict=True):
            lying[chip] = position
            put_ms[chip] = lay(lying)
            time.sleep(chance.uniform(0.1, 0.4))
        time.sleep(0.5)
        seen = page.evaluate("seen")
        marks += [seen[f"mark {chip}"] - at_ms for chip, at_ms in put_ms.items()]
        verdicts += [seen[f"verdict {chip}"] - at_ms - REST_MS for chip, at_ms in put_ms.items()]
        client.post("/api/game/commands/end-round").raise_for_status()
        lay({})
        time.sleep(0.6)
    return marks, verdicts


def latencies(folder, browser, tablets, rounds):
    furnish(data := folder / f"{tablets}-tablets", 0)
    (folder / "hands.json").write_text("{}")
    with (
        process("tests.live_node", "--rig", "pi", run=folder),
        service(data, folder) as (child, client, _),
        onlookers(client.base_url.port, tablets - 1),
    ):
        client.post("/api/game", json={"kind": "pigs", "players": PLAYERS}).raise_for_status()
        tablet = Tablet(browser, client.base_url.port)
        tablet.open()
        tablet.page.evaluate(WATCH)
        time.sleep(1)
        for name, delays in zip(("mark", "verdict"), play(client, tablet.page, folder, rounds), strict=True):
            slow = statistics.quantiles(delays, n=100, method="inclusive")[98]
            print(f"{tablets} tablets, {name}: median {statistics.median(delays):.0f} ms, 99 % {slow:.0f} ms")
        print(f"{tablets} tablets: peak memory {status(child, 'VmHWM') * 1024 / 1e6:.0f} MB", flush=True)
        tablet.close()


def demo_load(folder, seconds=90):
    with service(folder / "demo", folder, ("demo", "--seed", 1)) as (child, client, _):
        robots = [player | {"computer": True} for player in PLAYERS]
        client.post("/api/game", json={"kind": "pigs", "players": robots}).raise_for_status()
        shares = {}
        with onlookers(client.base_url.port, 2):
            for _ in range(seconds):
                phase, before_s = client.get("/api/state").json()["game"]["view"]["phase"], cpu_s(child)
                time.sleep(1)
                shares.setdefault(phase, []).append(cpu_s(child) - before_s)
    for phase, some in shares.items():
        print(f"demo, four computer players, {phase}: {statistics.mean(some):.0%} of a core", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["start", "latency", "demo"])
    parser.add_argument("--rounds", type=int, default=20, help="of twelve chips each; at most 20")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "start" in options.parts:
            for games in (100, 10_000):
                starts(folder, games)
        if "latency" in options.parts:
            with sync_playwright() as playwright:
                browser = launch(playwright)
                for tablets in (1, 10):
                    latencies(folder, browser, tablets, options.rounds)
        if "demo" in options.parts:
            demo_load(folder)


if __name__ == "__main__":
    main()
