"""Shrinks the family's photos to the size at which they are printed."""

import io

from PIL import Image

LARGEST_MM = 51
"""The side of the picture on a card, which is the largest that any printout shows."""

# A PDF is built in memory, so a deck with very many photos gets coarser ones.
_DPI_ABOVE = {1000: 85, 100: 120}
"""By the number of photos, from the largest."""
_FINE_DPI = 300


def for_print(jpeg: bytes, side_mm: float, photos_in_deck: int) -> bytes | None:
    """None for a damaged photo, which should not cost the whole deck."""
    dpi = next((dpi for count, dpi in _DPI_ABOVE.items() if photos_in_deck > count), _FINE_DPI)
    side_px = round(side_mm / 25.4 * dpi)
    smaller = io.BytesIO()
    try:
        with Image.open(io.BytesIO(jpeg), formats=("JPEG",)) as photo:
            if max(photo.size) <= side_px:
                photo.load()
                return jpeg
            photo.thumbnail((side_px, side_px), reducing_gap=1)
            photo.save(smaller, "JPEG", quality=80)
    except OSError:
        return None
    return smaller.getvalue()
