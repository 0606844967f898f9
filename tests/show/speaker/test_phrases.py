"""The cache, and when espeak-ng stands in for piper. `with_piper.py` has the real piper."""

import os
import sys
from contextlib import closing

import pytest

from pigasus.show.speaker import cache, espeak, piper, voices
from pigasus.show.speaker.audio import RATE_HZ, length_ms
from pigasus.show.speaker.cache import PhraseCache
from pigasus.show.speaker.phrases import Phrases
from pigasus.show.speaker.sentence import Sentence, fitted
from tests.show.speaker.ears import Ears, until

# It answers as piper's process does, with a second of the letter P, while the file `go` is there.
STAND_IN = """
import os, sys, time
def answer(sound):
    os.write(1, len(sound).to_bytes(4) + sound)
answer(b"")
for line in sys.stdin:
    while not os.path.exists(os.path.join(os.path.dirname(sys.argv[1]), "go")):
        time.sleep(0.02)
    sys.exit(1) if "crash" in line else answer(b"P" * 44100)
"""
NATURAL = b"P" * 44100
YES = Sentence("Yes", "en", 30_000)


@pytest.fixture(autouse=True)
def room(monkeypatch):
    monkeypatch.setattr(cache, "LEAST_FREE_BYTES", 0)


@pytest.fixture
def natural(tmp_path, monkeypatch):
    Ears(tmp_path / "unused")
    monkeypatch.setattr(piper, "COMMAND", (sys.executable, "-S", "-c", STAND_IN))
    monkeypatch.setattr(voices, "piper_is_installed", lambda: True)
    for name in ("en_GB-test-low.onnx", "en_GB-test-low.onnx.json", "de_DE-half-low.onnx"):
        (tmp_path / name).touch()
    with closing(piper.Piper(tmp_path)) as voice:
        yield voice


@pytest.fixture
def phrases(tmp_path, natural):
    return Phrases(PhraseCache(tmp_path / "phrases"), natural)


def test_espeak_says_what_piper_is_too_slow_for_and_piper_has_it_ever_after(tmp_path, natural, phrases):
    assert phrases.sound_of(YES) == espeak.speak(YES)
    (tmp_path / "go").touch()
    until(lambda: phrases.sound_of(YES) == NATURAL)
    until(lambda: PhraseCache(tmp_path / "phrases").get(natural.voice("en").key, "Yes"))
    (tmp_path / "go").unlink()
    assert Phrases(PhraseCache(tmp_path / "phrases"), natural).sound_of(YES) == NATURAL


def test_an_expected_sentence_is_pipers_unless_that_is_too_long_for_its_time(tmp_path, natural, phrases):
    (tmp_path / "go").touch()
    phrases.prepare([YES], "en")
    until(lambda: PhraseCache(tmp_path / "phrases").get(natural.voice("en").key, "Yes"))
    assert phrases.sound_of(YES) == NATURAL
    assert phrases.sound_of(YES._replace(for_ms=900)) == espeak.speak(YES)


def test_espeak_speaks_a_language_without_a_voice_and_one_whose_voice_has_crashed(tmp_path, natural, phrases):
    (tmp_path / "go").touch()
    assert natural.languages() == ["en"]
    assert phrases.sound_of(ja := Sentence("Ja", "de", 30_000)) == espeak.speak(ja)
    assert phrases.sound_of(crash := Sentence("crash", "en", 30_000)) == espeak.speak(crash)
    until(lambda: not natural.languages())
    assert phrases.sound_of(YES) == espeak.speak(YES)


def test_the_files_are_private_name_nobody_and_stay_within_their_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ON_DISK_BYTES", 3500)
    folder = tmp_path / "phrases"
    for n in range(5):
        PhraseCache(folder).store("voice", f"Ada {n}", bytes(1000))
        for path in folder.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
    assert [n for n in range(5) if PhraseCache(folder).get("voice", f"Ada {n}")] == [2, 3, 4]
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}
    assert not list(folder.glob("*Ada*"))


def test_the_memory_keeps_the_phrases_that_were_used_last(monkeypatch):
    monkeypatch.setattr(cache, "MOST_IN_MEMORY_BYTES", 2000)
    kept = PhraseCache(None)
    for words in "abc":
        kept.remember("voice", words, bytes(1000))
        kept.get("voice", "a")
    assert [words for words in "abc" if kept.get("voice", words)] == ["a", "c"]


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:500], lambda whole: b"\xff" * len(whole), lambda _: b""]
)
def test_a_file_that_a_power_cut_has_damaged_is_not_played(tmp_path, damage):
    PhraseCache(tmp_path / "phrases").store("voice", "Yes", NATURAL)
    (file,) = (tmp_path / "phrases").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert PhraseCache(tmp_path / "phrases").get("voice", "Yes") is None


def test_the_files_give_way_on_a_card_that_is_short_of_room(tmp_path, monkeypatch):
    kept = PhraseCache(tmp_path / "phrases")
    kept.store("voice", "Yes", NATURAL)
    kept.give_way()
    assert kept.get("voice", "Yes")
    monkeypatch.setattr(cache, "LEAST_FREE_BYTES", 10**18)
    kept.give_way()
    kept.store("voice", "No", NATURAL)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("fits_from", "lasts_ms"), [(1.0, 900), (1.5, 900), (2.0, 900), (2.1, 1020)])
def test_a_voice_that_keeps_just_missing_its_time_is_hurried_up_to_twice_its_speed(fits_from, lasts_ms):
    def speak(speed):
        return b"PP" * (RATE_HZ * (900 if speed >= fits_from else 1020) // 1000)

    assert length_ms(fitted(speak, 1000)) == lasts_ms
