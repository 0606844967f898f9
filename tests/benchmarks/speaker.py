"""`make bench-speaker`: how soon a phrase is heard after the service has asked for it.

The real process and aplay play to a modelled card. That is ALSA's file device, which holds one buffer back as
a card does, into a pipe that is read at the card's own rate. It is no test: run it on an idle machine.
"""

import argparse
import fcntl
import os
import random
import re
import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from pigasus.show.speaker import playback, voices
from pigasus.show.speaker.cache import PhraseCache
from pigasus.show.speaker.link import SpeakerLink
from pigasus.store import default_directory
from tests.show.speaker.ears import until

# As most USB speakers, the card wants 48 kHz stereo. With 32-bit samples the smallest pipe holds only 11 ms.
CARD = """pcm.card {{
    type plug
    slave {{
        pcm {{ type file; slave.pcm.type null; file "{pipe}" }}
        format S32_LE; rate 48000; channels 2
    }}
}}
"""
BYTES_PER_MS = 48 * 2 * 4
PHRASES = ["Ada holds it.", "Yes!", "Ben gets a pig.", "Elephant!", "It has fur.", "No."]
FOR_MS = 2000


class Card:
    """Notes when a sound begins after silence, and how often it had nothing to play."""

    def __init__(self, folder):
        self.began_s = self.sounded_s = 0.0
        self.gaps = 0
        os.mkfifo(pipe := folder / "card")
        (folder / "alsa.conf").write_text(CARD.format(pipe=pipe))
        os.environ["ALSA_CONFIG_PATH"] = str(folder / "alsa.conf")
        self._pipe = os.open(pipe, os.O_RDWR)
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 4096)
        threading.Thread(target=self._play, daemon=True).start()

    def _play(self):
        due_s = 0.0
        while True:
            sound = os.read(self._pipe, BYTES_PER_MS)
            if (now_s := time.monotonic()) - due_s > playback.BUFFER_S:
                self.gaps, due_s = self.gaps + 1, now_s
            if any(sound):
                self.began_s, self.sounded_s = self.began_s or now_s, now_s
            due_s += len(sound) / BYTES_PER_MS / 1000
            time.sleep(max(0, due_s - time.monotonic()))


def starts_ms(speaker, card, phrases):
    chance, delays_ms = random.Random(1), []
    for words in phrases:
        speaker.hush()
        until(lambda: time.monotonic() - card.sounded_s > 0.12)
        time.sleep(chance.uniform(0, 0.02))
        card.began_s, asked_s = 0, time.monotonic()
        speaker.say(words, "en", FOR_MS)
        delays_ms.append((until(lambda: card.began_s) - asked_s) * 1000)
    return sorted(delays_ms)


def report(what, delays_ms):
    p99_ms = delays_ms[min(len(delays_ms) - 1, int(len(delays_ms) * 0.99))]
    print(
        f"{what}: median {statistics.median(delays_ms):.0f} ms, 99th percentile {p99_ms:.0f} ms,"
        f" longest {delays_ms[-1]:.0f} ms, of {len(delays_ms)}"
    )


def memory_mb(group):
    """The peaks of the speaker's process and of all that it has running."""
    peaks = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == group:
                command = (process / "cmdline").read_text()
                name = next(
                    name for name in ("aplay", "piper_process", "espeak", "speaker") if name in command
                )
                peaks[name] = (
                    int(re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())[1]) * 1024 / 1e6
                )
        except (ProcessLookupError, FileNotFoundError):
            continue
    return peaks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="cached phrases; a tenth as many are new")
    parser.add_argument("--voices", type=Path, default=voices.folder_in(default_directory()))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="bench-") as name:
        card, cache = Card(Path(name)), Path(name) / "phrases"
        with closing(SpeakerLink("card", options.voices, cache)) as speaker:
            until(lambda: speaker.report.found != "starting")
            assert speaker.report.found == "speaker", speaker.report
            voice = "en" in speaker.report.natural and voices.by_language(options.voices)["en"]
            print(f"The voice is {voice.model.stem if voice else 'espeak-ng'}.")
            speaker.expect([(words, FOR_MS) for words in PHRASES], "en")
            until(lambda: not voice or all(PhraseCache(cache).get(voice.key, words) for words in PHRASES))
            starts_ms(speaker, card, PHRASES)
            card.gaps = 0
            cached = [PHRASES[n % len(PHRASES)] for n in range(options.count)]
            report("A cached phrase starts", starts_ms(speaker, card, cached))
            new = [f"Ada has {n} pigs." for n in range(max(1, options.count // 10))]
            report("A new phrase starts", starts_ms(speaker, card, new))
            print(f"The card ran dry {card.gaps} times.")
            print(
                "Peak memory:", ", ".join(f"{who} {mb:.0f} MB" for who, mb in memory_mb(speaker.pid).items())
            )


if __name__ == "__main__":
    main()
