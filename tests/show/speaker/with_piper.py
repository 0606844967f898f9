"""`make test-voice`: real piper, with a real voice from huggingface.co."""

import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from pigasus.show.speaker.audio import length_ms
from pigasus.show.speaker.cache import PhraseCache
from pigasus.show.speaker.link import SpeakerLink
from pigasus.show.speaker.piper import Piper
from pigasus.show.speaker.sentence import Sentence
from tests.show.speaker.ears import RATE_HZ, Ears, audible, espeak, likeness, until

VOICE = "en_US-ljspeech-medium"
WORDS = "Ben gets two pigs, and now has five."


def pigasus(*args):
    return subprocess.run([sys.executable, "-m", "pigasus", *map(str, args)], capture_output=True, text=True)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("table") / "data"
    done = pigasus("voices", "download", VOICE, "--data", data)
    assert done.returncode == 0, done.stderr
    return data


def test_a_voice_is_listed_and_a_wrong_name_leaves_nothing_behind(data):
    done = pigasus("voices", "download", "../thorsten", "--data", data)
    assert done.returncode == 2
    assert "a name like de_DE-thorsten-medium" in done.stderr
    assert f"en  {data}/voices/{VOICE}.onnx\n" in done.stdout
    assert "de  espeak-ng\n" in done.stdout
    assert sorted(os.listdir(data / "voices")) == [f"{VOICE}.onnx", f"{VOICE}.onnx.json"]


def test_half_a_download_is_no_voice(data, tmp_path, monkeypatch):
    from pigasus.show.speaker import download

    def cut_off(name, folder):
        for file in (data / "voices").iterdir():
            (folder / file.name).write_bytes(file.read_bytes()[:1_000_000])

    monkeypatch.setattr(download, "download_voice", cut_off)
    with pytest.raises(ValueError, match="not a whole voice"):
        download.fetch(VOICE, tmp_path, lambda _: None)
    assert os.listdir(tmp_path) == []


def test_piper_keeps_to_the_time_that_espeak_takes(data):
    with closing(Piper(data / "voices")) as piper:
        for words in (WORDS, "Ada: has fur. Yes!", "The elephant has no feathers.", "Red wins the game!"):
            for_ms = round(len(espeak(words)) / RATE_HZ * 1000)
            sound = piper.speak(piper.voice("en"), Sentence(words, "en", for_ms))
            assert for_ms / 2 < length_ms(sound) <= for_ms


def test_an_expected_sentence_comes_out_in_pipers_voice_also_after_a_restart(data, tmp_path):
    key, ears = Piper(data / "voices").voice("en").key, Ears(tmp_path / "sound")
    with closing(SpeakerLink(ears.device, data / "voices", data / "phrases")) as speaker:
        until(lambda: speaker.report.natural == ["en"])
        speaker.expect([(WORDS, 3000)], "en")
        cached = until(lambda: PhraseCache(data / "phrases").get(key, WORDS))
    ears = Ears(tmp_path / "sound-again")
    with closing(SpeakerLink(ears.device, data / "voices", data / "phrases")) as speaker:
        until(lambda: speaker.report.found == "speaker")
        speaker.say(WORDS, "en", 3000)
        ears.hears(audible(np.frombuffer(cached, np.int16)))
        assert likeness(ears.heard(), espeak(WORDS)) < 0.5
