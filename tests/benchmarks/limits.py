"""`make bench-limits`: the real service's memory during large uploads, and a move's time under load.

It is no test. It prints figures, and exits with status 1 if one misses its target.
"""

import argparse
import http.client
import io
import json
import multiprocessing
import random
import re
import statistics
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from pigasus.cards.editing import MOST_OWN
from tests.benchmarks.service import service, status
from tests.cards.sheets import HEADINGS, TRAITS, as_csv, as_ods, as_xlsx, row
from tests.web.served import move_body

MOST_SERVICE_MB = 100
MOST_SLOWDOWN = 3
READERS = 10
PACK_PHOTOS = 100
DECK = "/api/cards/animals"
PLAYERS = [{"seat": "red", "name": "Ada"}, {"seat": "blue", "name": "Ben"}]


def photo(size, format, mode="RGB", noise=0, **options):
    """Noise makes the file as large as a camera's."""
    picture = (
        Image.merge("RGB", [Image.effect_noise(size, noise)] * 3) if noise else Image.new(mode, size, "green")
    )
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def animals():
    chance = random.Random(1)
    ids = [trait.id for trait in TRAITS]
    return [
        HEADINGS,
        *(row("", f"Animal {n}", f"Tierchen Ä{n}", chance.sample(ids, 6)) for n in range(MOST_OWN)),
    ]


def large_pack():
    """A topic with as many different photos as a pack can have."""
    cards = [
        {"id": f"thing-{n}", "names": {"en": f"Thing {n}"}, "traits": ["big"], "photo": f"photos/{n}.jpg"}
        for n in range(PACK_PHOTOS)
    ]
    topic = {"format": "pigasus-topic", "version": 1, "id": "things", "names": {"en": "Things"}}
    topic |= {"traits": [{"id": "big", "names": {"en": "Is big"}}], "cards": cards}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("topic.json", json.dumps(topic))
        for card in cards:
            archive.writestr(card["photo"], photo((1024, 768), "JPEG", noise=10, quality=85))
    return file.getvalue()


@contextmanager
def table(folder):
    """A real table without readers, and a client that has the parent's token."""
    with service(folder / "data", folder) as (process, client, _):
        client.timeout = 300
        token = client.post("/api/pin", json={"pin": "2468"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        yield process, client


def children(process):
    pids = []
    for path in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with suppress(OSError):
            pids += path.read_text().split()
    return pids


def children_mb(process):
    total_kb = 0
    for pid in children(process):
        with suppress(OSError):
            total_kb += sum(map(int, re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())))
    return total_kb * 1024 / 1e6


def measure(process, name, *requests):
    """Sends the requests at once, and prints the peaks of the service and of its children."""
    began_s, child_mb = time.monotonic(), 0
    with ThreadPoolExecutor(len(requests)) as threads:
        sent = [threads.submit(request) for request in requests]
        while not all(each.done() for each in sent):
            child_mb = max(child_mb, children_mb(process))
            time.sleep(0.005)
    replies = [each.result() for each in sent]
    results = [reply.json()["error"] if reply.is_error else "done" for reply in replies]
    outcome = ", ".join(f"{results.count(each)} {each}" for each in sorted(set(results)))
    service_mb = status(process, "VmHWM") * 1024 / 1e6
    print(
        f"{name}: {outcome}, {time.monotonic() - began_s:.1f} s; service's peak so far {service_mb:.0f} MB, "
        f"children {child_mb:.0f} MB, {len(children(process))} left",
        flush=True,
    )
    return service_mb, results


def memory(folder):
    """Whether the service stayed under its target, and took all that it should."""
    camera = photo((6000, 4000), "JPEG", noise=30, quality=92)
    rows = animals()
    xlsx = as_xlsx(rows)
    with table(folder) as (process, client):

        def post(path, content):
            return lambda: client.post(f"{DECK}/{path}", content=content)

        def get(path):
            return lambda: client.get(path)

        camera_name = f"24 MP JPEG of {len(camera) / 1e6:.0f} MB"
        print(f"service at its start: {status(process, 'VmHWM') * 1024 / 1e6:.0f} MB")
        must_work = [
            measure(process, camera_name, post("photos", camera)),
            measure(process, "24 MP PNG", post("photos", photo((6000, 4000), "PNG"))),
            measure(
                process, "12 MP PNG with transparency", post("photos", photo((4000, 3000), "PNG", "RGBA"))
            ),
            measure(process, "108 MP JPEG", post("photos", photo((12000, 9000), "JPEG"))),
            measure(
                process,
                "48 MP progressive JPEG",
                post("photos", photo((8000, 6000), "JPEG", progressive=True)),
            ),
            measure(process, "8 MP WebP", post("photos", photo((3264, 2448), "WEBP", method=0))),
            measure(process, "2,000 animals, CSV", post("sheet?preview=true", as_csv(rows, "cp1252"))),
            measure(process, "2,000 animals, ods", post("sheet?preview=true", as_ods(rows))),
            measure(
                process, "2,000 animals, xlsx, with the JPEG", post("sheet", xlsx), post("photos", camera)
            ),
            measure(
                process, "the page's lists of them", get("/api/games"), get("/api/cards"), get("/api/animals")
            ),
            measure(process, "their export as xlsx", get(f"{DECK}/sheet.xlsx")),
        ]
        progressive = photo((9248, 6936), "JPEG", progressive=True)
        measure(process, "24 MP WebP", post("photos", photo((6000, 4000), "WEBP", method=0)))
        measure(process, "64 MP progressive JPEG", post("photos", progressive))
        peak_mb, _ = measure(
            process, "ten uploads at once", *[post("photos", camera), post("sheet", xlsx)] * 5
        )
    return peak_mb < MOST_SERVICE_MB and all(set(results) == {"done"} for _, results in must_work)


def topics(folder):
    """As `memory`, in a service of its own."""
    pack = large_pack()
    with table(folder) as (process, client):
        measured = [
            measure(process, "the list of topics", lambda: client.get("/api/cards")),
            measure(process, "a search for pictures", lambda: client.get("/api/openmoji?text=a")),
            measure(
                process,
                f"a pack of {len(pack) / 1e6:.0f} MB",
                lambda: client.post("/api/topics", content=pack),
            ),
            measure(process, "its export", lambda: client.get("/api/topics/things/pack")),
        ]
    return all(peak_mb < MOST_SERVICE_MB and results == ["done"] for peak_mb, results in measured)


def read_without_pause(port, path, headers, reading, count):
    """Runs in a process of its own, so that the readers do not slow the client that times the moves."""

    def read():
        connection = http.client.HTTPConnection("127.0.0.1", port)
        while reading.wait():
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            reply.read()
            with count.get_lock():
                count.value += reply.status == 200

    for _ in range(READERS):
        threading.Thread(target=read).start()


def moves_ms(client, chance, seconds):
    """A chip is put on a trait and lifted again, with pauses."""
    state = client.get("/api/state").json()
    times_ms, end_s = [], time.monotonic() + seconds
    while time.monotonic() < end_s:
        for pad in ("fur", None):
            time.sleep(chance.uniform(0.02, 0.06))
            body = move_body(state, "red-1", pad)
            began_s = time.monotonic()
            client.post("/api/screen/move", json=body).raise_for_status()
            times_ms.append((time.monotonic() - began_s) * 1000)
    return times_ms


def slowdown(client, path, turns):
    """Quiet and busy seconds take turns, so that other work on the machine weighs on both alike."""
    context, chance = multiprocessing.get_context("fork"), random.Random(1)
    reading, count = context.Event(), context.Value("i")
    headers = {"Authorization": client.headers["Authorization"]}
    readers = context.Process(
        target=read_without_pause, args=(client.base_url.port, path, headers, reading, count)
    )
    size_kb = len(client.get(path).raise_for_status().content) / 1000
    quiet, busy = [], []
    readers.start()
    try:
        for _ in range(turns):
            quiet += moves_ms(client, chance, 1)
            reading.set()
            busy += moves_ms(client, chance, 1)
            reading.clear()
            time.sleep(0.5)
    finally:
        readers.kill()
        readers.join()
    medians, slow = zip(
        *((statistics.median(ms), statistics.quantiles(ms, n=20)[-1]) for ms in (quiet, busy)), strict=True
    )
    print(
        f"{READERS} clients read {path} ({size_kb:.0f} kB, {count.value} replies): "
        f"a move takes {medians[1]:.1f} ms and not {medians[0]:.1f}, {medians[1] / medians[0]:.1f} times; "
        f"95th percentile {slow[1]:.1f} and {slow[0]:.1f} ms",
        flush=True,
    )
    return count.value > 0 and medians[1] / medians[0] <= MOST_SLOWDOWN


def moves(folder, turns):
    """Whether no list slowed a move by more than its target."""
    with table(folder) as (_, client):
        client.post(f"{DECK}/sheet", content=as_csv(animals())).raise_for_status()
        client.post(
            "/api/game", json={"kind": "pigs", "players": PLAYERS, "on_screen": True}
        ).raise_for_status()
        turn = move_body(client.get("/api/state").json(), "seal", "centre")
        client.post("/api/screen/move", json=turn).raise_for_status()
        time.sleep(1)
        met = [slowdown(client, path, turns) for path in ("/api/games", "/api/cards", "/api/animals")]
        phase = client.get("/api/state").json()["game"]["view"]["phase"]
        assert phase == "round", f"The moves were not made in a round, but in the phase {phase}."
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["memory", "topics", "moves"])
    parser.add_argument(
        "--turns", type=int, default=8, help="of one quiet and one busy second, for each list"
    )
    options = parser.parse_args()
    parts = {"memory": memory, "topics": topics, "moves": lambda folder: moves(folder, options.turns)}
    missed = []
    for name in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            if not parts[name](Path(folder)):
                missed.append(name)
    sys.exit(f"Missed: {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
