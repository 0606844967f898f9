"""`make bench-storage`: what an evening writes to the card, and backing up all that the limits allow.

It is no test: it prints figures. Its folder must be on a disk, since the kernel counts no writes to a tmpfs.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pigasus.store import CardRow, Store
from tests.benchmarks.service import furnish
from tests.store.evening import Evening

CARDS = 2000


def written_mb():
    """What this process has sent towards the disk, in whole pages, with files that it deleted again."""
    return int(re.search(r"^write_bytes: (\d+)", Path("/proc/self/io").read_text(), re.MULTILINE)[1]) / 1e6


def evening(folder, games):
    """The table is switched on with changes that no backup holds, and four people play five games."""
    furnish(data := folder / f"{games}-games", games)
    with Store.open(data, serving=True):
        pass  # The first start ever sets the reserve aside.
    began_mb = written_mb()
    with Store.open(data, serving=True) as store:
        store.backups.finish()
        started_mb, family = written_mb(), Evening(store)
        for seed in range(5):
            family.begin("pigs", seed, players=4)
            family.finish()
            family.wait(3000)
            store.backups.finish()
        backups = len(store.backups.all())
        print(
            f"{games} stored games, {(data / 'pigasus.sqlite3').stat().st_size / 1e6:.0f} MB: "
            f"the backup at the start writes {started_mb - began_mb:.1f} MB; "
            f"five games write {written_mb() - started_mb:.1f} MB, with {backups - 1} more backups",
            flush=True,
        )


def command(*arguments):
    began_s = time.monotonic()
    # A child's peak counts from the fork, so a small process stands between this one and the command.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    line = [sys.executable, "-c", measure, sys.executable, "-m", "pigasus", *map(os.fspath, arguments)]
    *said, peak_kib = subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    took_s = time.monotonic() - began_s
    print(
        f"{arguments[0]}: {took_s:.0f} s, peak memory {int(peak_kib) * 1024 / 1e6:.0f} MB. {said[0]}",
        flush=True,
    )


def largest(folder, photo_bytes):
    """Random bytes stand in for photos, since neither can be packed any smaller."""
    chance, data, file = random.Random(0), folder / "photos", folder / "photos.pigasus"
    with Store.open(data) as store:
        for n in range(CARDS):
            photo = store.cards.add_photo(chance.randbytes(photo_bytes))
            store.cards.put(
                "pigs", CardRow(f"own-{n}", {"en": f"Own {n}", "de": f"Eigen {n}"}, frozenset(), True, photo)
            )
    command("backup", file, "--data", data)
    print(
        f"{CARDS} cards with photos of {photo_bytes // 1000} kB: {file.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )
    command("restore", file, "--data", data)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["evening", "largest"])
    parser.add_argument("--photo-bytes", type=int, default=259_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        if "evening" in options.parts:
            for games in (100, 10_000):
                evening(Path(name), games)
        if "largest" in options.parts:
            largest(Path(name), options.photo_bytes)


if __name__ == "__main__":
    main()
