"""The simple voice. espeak-ng knows every language, and is quick on any Pi."""

import io
import logging
import subprocess
import wave

from pigasus.show.speaker.sentence import Sentence, fitted

log = logging.getLogger(__name__)

PROGRAM = "espeak-ng"

_VOICES = {"en": "en-gb"}
"""Any other language's voice has the language's own code."""
_WORDS_A_MINUTE = 175
_PATIENCE_S = 10


def speak(sentence: Sentence) -> bytes:
    """No sound at all if espeak-ng fails."""

    def at(speed: float) -> bytes:
        voice, rate = _VOICES.get(sentence.language, sentence.language), round(_WORDS_A_MINUTE * speed)
        # The words hold children's names, so they stay out of the list of processes.
        command = [PROGRAM, "-v", voice, "-s", str(rate), "-b", "1", "--stdin", "--stdout"]
        done = subprocess.run(
            command, input=sentence.words.encode(), capture_output=True, check=True, timeout=_PATIENCE_S
        )
        with wave.open(io.BytesIO(done.stdout)) as sound:
            return bytes(sound.readframes(len(done.stdout)))

    try:
        return fitted(at, sentence.for_ms)
    except (OSError, EOFError, subprocess.SubprocessError, wave.Error) as error:
        log.warning("espeak-ng could not say a sentence: %s", error)
        return b""
