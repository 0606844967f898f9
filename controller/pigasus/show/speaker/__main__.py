"""The speaker's process. Orders come as JSON lines, and it reports the same way, at least every second.

It ends when its input closes, so it never outlives the service.
"""

import json
import logging
import os
import sys
import threading
import time
from pathlib import Path

from pigasus.show.speaker import tunes
from pigasus.show.speaker.announcer import Announcer
from pigasus.show.speaker.cache import PhraseCache
from pigasus.show.speaker.mixer import Mixer
from pigasus.show.speaker.output import Output
from pigasus.show.speaker.phrases import Phrases
from pigasus.show.speaker.piper import Piper
from pigasus.show.speaker.sentence import Sentence

_REPORT_S = 1.0
_HOUSEKEEPING_S = 10.0


def _obey(mixer: Mixer, announcer: Announcer, phrases: Phrases) -> None:
    for line in sys.stdin.buffer:
        match json.loads(line):
            case ["say", sentence]:
                announcer.say(Sentence(*sentence))
            case ["aside", sentence, after]:
                announcer.say_aside(Sentence(*sentence), after)
            case ["hush"]:
                announcer.hush()
            case ["play", tune, pitch]:
                mixer.play(tunes.notes(tune, pitch))
            case ["play-aside", tune, pitch] if not announcer.show_has_the_voice:
                mixer.play(tunes.notes(tune, pitch))
            case ["expect", sentences, language]:
                phrases.prepare([Sentence(*each) for each in sentences], language)
                mixer.woken.set()
            case ["volume", volume]:
                mixer.volume = volume


def _keep_house(cache: PhraseCache, piper: Piper) -> None:
    """Apart from the playing, which must not wait for a slow card."""
    while True:
        cache.give_way()
        time.sleep(_HOUSEKEEPING_S)
        piper.look_for_voices()


def _crash(failure: threading.ExceptHookArgs) -> None:
    """A process that lacks one of its threads would be silent for good. The service starts a fresh one."""
    threading.__excepthook__(failure)
    os._exit(1)


def main(device: str, voices: str, cache_folder: str) -> None:
    """An empty `device` is found by itself. With an empty `cache_folder`, nothing is written."""
    logging.basicConfig(format="%(levelname)s pigasus.show.speaker: %(message)s", level=logging.INFO)
    threading.excepthook = _crash
    cache, piper = PhraseCache(Path(cache_folder) if cache_folder else None), Piper(Path(voices))
    mixer, phrases = Mixer(), Phrases(cache, piper)
    announcer, output = Announcer(mixer, phrases.sound_of), Output(mixer, device or None)
    orders = threading.Thread(target=_obey, args=(mixer, announcer, phrases), daemon=True)
    orders.start()
    threading.Thread(target=_keep_house, args=(cache, piper), daemon=True).start()
    report_s = 0.0
    while orders.is_alive():
        if time.monotonic() >= report_s:
            output.look()
            print(json.dumps([output.found, piper.languages()]), flush=True)
            report_s = time.monotonic() + _REPORT_S
        announcer.tick()
        output.play(_REPORT_S)


if __name__ == "__main__":
    main(*sys.argv[1:])
