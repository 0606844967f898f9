"""Listens to what real aplay and ALSA play, through ALSA's own file device."""

import io
import subprocess
import time
import wave

import numpy as np

from tests import needs

RATE_HZ = 22050
PATIENCE_S = 60

PI_SOCKETS = """**** List of PLAYBACK Hardware Devices ****
card 0: vc4hdmi0 [vc4-hdmi-0], device 0: MAI PCM i2s-hifi-0 [MAI PCM i2s-hifi-0]
  Subdevices: 1/1
card 1: Headphones [bcm2835 Headphones], device 0: bcm2835 Headphones [bcm2835 Headphones]
  Subdevices: 8/8
"""
USB_SPEAKER = "card 3: UACDemoV10 [UACDemoV1.0], device 0: USB Audio [USB Audio]\n"


def until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "It never came about."
        time.sleep(0.03)
    return result


def espeak(words, voice="en-gb"):
    """As espeak-ng says it by itself, from its first sound to its last."""
    said = subprocess.run(["espeak-ng", "-v", voice, "--stdout", words], capture_output=True, check=True)
    return audible(np.frombuffer(wave.open(io.BytesIO(said.stdout)).readframes(10**7), np.int16))


def audible(samples):
    loud = np.flatnonzero(np.abs(samples.astype(int)) > 100)
    return samples[loud[0] : loud[-1] + 1].astype(float) if len(loud) else np.zeros(0)


def likeness(heard, wanted):
    """1 where `wanted` is somewhere in what was `heard`, at any volume. Other sound beside it lowers that."""
    if len(heard) < len(wanted):
        return 0
    size = 2 ** len(heard).bit_length()
    start = np.argmax(np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(wanted, size).conj()))
    there = heard[start : start + len(wanted)]
    return (
        there @ wanted / (np.linalg.norm(there) * np.linalg.norm(wanted) + 1)
        if len(there) == len(wanted)
        else 0
    )


def pitch_hz(samples):
    return np.argmax(np.abs(np.fft.rfft(samples, RATE_HZ)))


class Ears:
    """`device` is for ALSA. Its file begins anew whenever the device is opened."""

    def __init__(self, file):
        needs.program("aplay", "sudo apt-get install alsa-utils")
        needs.program("espeak-ng", "sudo apt-get install espeak-ng")
        self.file = file
        self.device = f"file:FILE={file},FORMAT=raw"
        self._from = 0

    def heard(self):
        """Since the last `forget`."""
        sound = self.file.read_bytes() if self.file.exists() else b""
        return np.frombuffer(sound[: len(sound) // 2 * 2], np.int16)[self._from :].astype(float)

    def forget(self):
        self._from += len(self.heard())

    def hears(self, wanted, at_least=0.99):
        until(lambda: likeness(self.heard(), wanted) > at_least)

    def next_sound(self, silence_s=0.3):
        """Waits for a sound and the silence after it."""
        tail = round(silence_s * RATE_HZ)
        until(lambda: (heard := self.heard()).any() and len(heard) > tail and not heard[-tail:].any())
        sound = self.heard()
        self._from += len(sound)
        return audible(sound)
