"""Sound as this package passes it around: bytes of 16-bit mono samples, in the machine's byte order."""

from array import array

RATE_HZ = 22050
"""That of espeak-ng and of most piper voices."""
FULL_SCALE = 32767

_INAUDIBLE = 100


def length_ms(audio: bytes) -> float:
    return len(audio) / 2 * 1000 / RATE_HZ


def trimmed(audio: bytes) -> bytes:
    """Without the silence at either end."""
    samples = array("h", audio)
    places = range(len(samples))
    first = next((n for n in places if abs(samples[n]) > _INAUDIBLE), 0)
    last = next((n for n in reversed(places) if abs(samples[n]) > _INAUDIBLE), -1)
    return audio[2 * first : 2 * last + 2]
