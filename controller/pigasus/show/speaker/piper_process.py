"""The process that holds one piper voice. It reads [words, most_ms] a line, and answers with the sound.

Each answer follows its length in four bytes. The first is empty, and says that the voice is loaded.
"""

import json
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from pigasus.show.speaker.audio import FULL_SCALE, RATE_HZ
from pigasus.show.speaker.sentence import fitted

_LOUDNESS = 0.8
"""About that of espeak-ng, which leaves room for a tune."""
_QUIETEST = 0.05
"""Anything fainter is only breath, and is not made as loud as speech."""
_BETWEEN_SENTENCES_S = 0.2
_PHONEMES_A_BREATH = 120


def load(model: Path) -> PiperVoice:
    """As `PiperVoice.load`, but it leaves cores to the readers, and gives memory back after a sentence."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)


def speak(voice: PiperVoice, words: str, speed: float) -> bytes:
    rate_hz = voice.config.sample_rate
    config = SynthesisConfig(length_scale=voice.config.length_scale / speed)
    pause = np.zeros(round(rate_hz * _BETWEEN_SENTENCES_S / speed))
    parts = [pause]
    for phonemes in _breaths(voice.phonemize(words)):
        part = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), config))
        parts += [part * _LOUDNESS / max(np.abs(part).max(), _QUIETEST), pause]
    sound = np.concatenate(parts)
    resampled = np.interp(np.arange(0, len(sound), rate_hz / RATE_HZ), np.arange(len(sound)), sound)
    return bytes((resampled * FULL_SCALE).astype(np.int16))


def _breaths(sentences: list[list[str]]) -> list[list[str]]:
    """Joins short sentences. By itself a "Yes!" comes out as a hiss, and a long text takes much memory."""
    breaths: list[list[str]] = []
    for phonemes in sentences:
        if breaths and len(breaths[-1]) + len(phonemes) <= _PHONEMES_A_BREATH:
            breaths[-1] += [" ", *phonemes]
        else:
            breaths.append(phonemes)
    return breaths


def _answer(audio: bytes) -> None:
    sys.stdout.buffer.write(len(audio).to_bytes(4) + audio)
    sys.stdout.buffer.flush()


def main() -> None:
    # It gives way to the game for both the processor and memory.
    os.nice(10)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    voice = load(Path(sys.argv[1]))
    _answer(b"")
    for line in sys.stdin.buffer:
        words, most_ms = json.loads(line)
        _answer(fitted(partial(speak, voice, words), most_ms))


if __name__ == "__main__":
    main()
