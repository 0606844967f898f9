"""A table with the show switched on, and espeak-ng as the judge of how long a sentence takes."""

import subprocess
from functools import cache
from itertools import pairwise

from pigasus.sim import script
from pigasus.sim.replay import play
from tests import needs

VOICES = {"en": "en-gb", "de": "de", "fr": "fr"}
_HEADER_BYTES, _BYTES_PER_MS = 44, 44.1


def watched(tmp_path, text, language="en", rig="ideal"):
    """The cues of a table script, until the show is over."""
    file = tmp_path / "game.table"
    file.write_text(text, encoding="utf-8")
    return play(script.read(file), rig, language=language).cues


def spoken(cues, language="en", kinds=None):
    return [cue.say.say(language) for cue in cues if cue.say and (kinds is None or cue.kind in kinds)]


def lights_at(cues, at_ms):
    return [cue for cue in cues if cue.at_ms <= at_ms][-1].lights


@cache
def espeak_ms(sentence, language):
    """With the silence that it ends on."""
    espeak = needs.program("espeak-ng", "sudo apt-get install espeak-ng")
    command = [espeak, "-v", VOICES[language], "--stdout"]
    wave = subprocess.run(command, input=sentence.encode(), capture_output=True, check=True).stdout
    return (len(wave) - _HEADER_BYTES) / _BYTES_PER_MS


def cut_short(cues, language):
    """The sentences that espeak-ng has not finished when the next begins, unless that one interrupts."""
    heard = [cue for cue in cues if cue.say or cue.interrupts]
    return [
        (cue.say.say(language), after.at_ms - cue.at_ms)
        for cue, after in pairwise(heard)
        if cue.say and not after.interrupts
        if espeak_ms(cue.say.say(language), language) > min(cue.for_ms, after.at_ms - cue.at_ms)
    ]
