"""The speaker's process, judged by the sound that comes out of ALSA."""

import json
import os
import signal
from contextlib import closing
from typing import get_args

import numpy as np
import pytest

from pigasus.show.cues import Sound, Tune
from pigasus.show.speaker import devices, link, tunes
from pigasus.show.speaker.link import SpeakerLink
from tests.show.speaker.ears import PI_SOCKETS, RATE_HZ, USB_SPEAKER, Ears, espeak, likeness, pitch_hz, until


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speaker")
    ears = Ears(folder / "sound")
    with closing(SpeakerLink(ears.device, folder, None)) as speaker:
        until(lambda: speaker.report.found == "speaker")
        yield speaker, ears


@pytest.fixture
def speaker(playing):
    playing[0].set_volume(10)
    playing[0].hush()
    return playing[0]


@pytest.fixture
def ears(playing):
    playing[1].forget()
    return playing[1]


@pytest.mark.parametrize(
    ("words", "language", "voice"), [("Fur", "en", "en-gb"), ("Möwe", "de", "de"), ("Bœuf", "fr", "fr")]
)
def test_a_sentence_comes_out_whole_in_its_languages_voice(speaker, ears, words, language, voice):
    speaker.say(words, language, 30_000)
    assert np.array_equal(ears.next_sound(), espeak(words, voice))


def test_a_sentence_with_too_little_time_is_said_faster(speaker, ears):
    natural_ms = len(espeak("Ada holds the card")) / RATE_HZ * 1000
    speaker.say("Ada holds the card", "en", round(natural_ms * 0.8))
    assert natural_ms * 0.3 < len(ears.next_sound()) / RATE_HZ * 1000 <= natural_ms * 0.8


@pytest.mark.parametrize(
    ("name", "as_text"), [("[[h@]]", "h@"), ("--help", " --help"), ("\x0190SBo", "90SBo"), ("<s>\ud800", "s")]
)
def test_a_name_gives_the_voice_no_orders(speaker, ears, name, as_text):
    speaker.say(name, "en", 30_000)
    assert likeness(ears.next_sound(), espeak(as_text)) > 0.99


def test_a_new_sentence_and_a_hush_each_end_the_one_before(speaker, ears):
    endless = "la " * 130
    speaker.say(endless, "en", 60_000)
    until(lambda: ears.heard().any())
    speaker.say("Yes", "en", 30_000)
    ears.hears(espeak("Yes"))
    assert len(ears.next_sound()) < len(espeak(endless)) / 2
    speaker.say(endless, "en", 60_000)
    until(lambda: ears.heard().any())
    speaker.hush()
    assert len(ears.next_sound()) < len(espeak(endless)) / 2


def test_a_tune_has_its_seats_pitch_and_follows_the_volume(speaker, ears):
    speaker.play(Sound("click"))
    loud = ears.next_sound()
    speaker.set_volume(6)
    speaker.play(Sound("click", pitch=3))
    soft = ears.next_sound()
    assert (pitch_hz(loud), pitch_hz(soft)) == pytest.approx((523, 1047), rel=0.01)
    assert 20 * np.log10(soft.max() / loud.max()) == pytest.approx(-14, abs=1)


def test_a_tune_plays_over_a_sentence(speaker, ears):
    words = "la " * 8
    speaker.say(words, "en", 30_000)
    until(lambda: ears.heard().any())
    speaker.play(Sound("click"))
    heard, sentence = ears.next_sound(), espeak(words)
    heard[: len(sentence)] -= sentence
    assert pitch_hz(heard[np.flatnonzero(heard)[0] :]) == pytest.approx(523, rel=0.01)


def test_a_pages_tune_is_left_out_while_the_show_has_the_voice(speaker, ears):
    speaker.say("No", "en", 30_000)
    speaker.play_aside(Sound("fanfare"))
    assert np.array_equal(ears.next_sound(), espeak("No"))


def test_every_tune_of_the_show_has_its_notes():
    assert set(json.loads(tunes.FILE.read_bytes())["tunes"]) == set(get_args(Tune))


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
def test_a_process_that_dies_or_sticks_holds_nothing_up_and_is_replaced(tmp_path, monkeypatch, mishap):
    monkeypatch.setattr(link, "FIRST_PAUSE_S", 0.01)
    ears = Ears(tmp_path / "sound")
    with closing(SpeakerLink(ears.device, tmp_path, None)) as speaker:
        speaker.set_volume(4)
        until(lambda: speaker.report.found == "speaker")
        os.kill(first := speaker.pid, mishap)
        # More than a pipe holds.
        for _ in range(400):
            speaker.expect([], "x" * 400)
        until(lambda: speaker.pid not in (first, None) and speaker.report.found == "speaker")
        speaker.say("Yes", "en", 30_000)
        ears.hears(espeak("Yes"))
        assert ears.heard().max() < espeak("Yes").max() / 5


def test_a_device_that_fails_is_reported(tmp_path):
    Ears(tmp_path / "unused")
    with closing(SpeakerLink("no-such-device", tmp_path, None)) as speaker:
        speaker.say("Yes", "en", 1000)
        assert until(lambda: speaker.report.found != "starting" and speaker.report.found) == "no-device"


HAT = "card 2: MAX98357A [MAX98357A], device 0: bcm2835-i2s-HiFi HiFi-0 [bcm2835-i2s-HiFi HiFi-0]\n"
LAPTOP = "card 0: PCH [HDA Intel PCH], device 0: ALC257 Analog [ALC257 Analog]\n"


@pytest.mark.parametrize(
    ("listing", "device"),
    [
        (PI_SOCKETS + HAT + USB_SPEAKER, ("plughw:CARD=UACDemoV10,DEV=0", False, "UACDemoV10")),
        (PI_SOCKETS + HAT, ("plughw:CARD=MAX98357A,DEV=0", False, "MAX98357A")),
        (PI_SOCKETS, ("plughw:CARD=Headphones,DEV=0", True, None)),
        (PI_SOCKETS.split("card 1")[0], ("sysdefault:CARD=vc4hdmi0", True, None)),
        (USB_SPEAKER, ("plughw:CARD=UACDemoV10,DEV=0", False, None)),
        (LAPTOP + USB_SPEAKER, ("default", False, None)),
        ("", ("default", False, None)),
    ],
    ids=["usb", "hat", "jack", "hdmi", "only-usb", "laptop", "none"],
)
def test_an_added_speaker_comes_before_a_pis_own_sockets(listing, device):
    assert devices.choose(listing) == device
