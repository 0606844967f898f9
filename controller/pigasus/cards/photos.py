"""Turns a camera's photo into a small, upright JPEG in sRGB that no longer says where it was taken."""

import io
import math
import secrets
import warnings
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from pigasus import child_process
from pigasus.words import Malformed, Refused, tr

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20 * 2**20
SIDE_PX = 1024

SHRINKING = child_process.Task(
    tr("This photo"),
    tr("It has too many pixels for its format. Choose a smaller copy, or a JPEG straight from the camera."),
    most_s=90,
)


class Uploads:
    """The last few prepared photos, which wait in memory for the save that names them."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, bytes]] = deque(maxlen=child_process.MOST_IN_QUEUE + 1)

    def keep(self, jpeg: bytes) -> str:
        self._waiting.append((name := secrets.token_hex(8), jpeg))
        return name

    def get(self, name: str) -> bytes:
        if jpeg := dict(self._waiting.copy()).get(name):
            return jpeg
        raise Refused("photo-gone", tr("The photo did not reach the table. Save again."))


def prepared_in_child(path: Path) -> bytes:
    if not path.stat().st_size:
        raise _not_a_photo()
    return child_process.run(SHRINKING, prepared, path)


def prepared(file: Path | BinaryIO) -> bytes:
    """This takes as much memory as the photo asks for, so the service calls it in a child process."""
    from PIL import Image

    # The child's cap on memory is the limit.
    Image.MAX_IMAGE_PIXELS = None
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=("JPEG", "PNG", "WEBP", "GIF")) as original,
        ):
            photo = _shrunk(original)
    except MemoryError:
        raise SHRINKING.out_of_memory() from None
    except Exception as error:
        # Pillow's decoders raise half a dozen unrelated types on a broken file.
        raise _not_a_photo() from error
    on_white = Image.new("RGB", photo.size, "white")
    on_white.paste(photo, mask=photo)
    jpeg = io.BytesIO()
    on_white.save(jpeg, "JPEG", quality=85, optimize=True)
    return jpeg.getvalue()


def _shrunk(photo: "Image") -> "Image":
    from PIL import ImageOps

    profile = photo.info.get("icc_profile")
    # An ordinary JPEG can be decoded at down to an eighth of its size.
    scale = SIDE_PX / max(photo.size)
    photo.draft(None, (math.ceil(photo.width * scale), math.ceil(photo.height * scale)))
    if photo.mode.startswith("I"):
        photo = photo.point(lambda level: level / 257).convert("L")
    elif photo.mode in ("P", "1"):
        photo = photo.convert("RGBA")
    photo.thumbnail((SIDE_PX, SIDE_PX), reducing_gap=1.5)
    return _in_srgb(ImageOps.exif_transpose(photo), profile).convert("RGBA")


def _in_srgb(photo: "Image", profile: bytes | None) -> "Image":
    """An iPhone's photo is in Display P3, and would look pale if its numbers were taken for sRGB."""
    from PIL import ImageCms

    if profile and photo.mode in ("RGB", "RGBA", "CMYK"):
        # A broken profile is ignored, as browsers do.
        with suppress(ImageCms.PyCMSError):
            mode = "RGBA" if photo.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb, outputMode=mode) or photo
    return photo


def _not_a_photo() -> Malformed:
    return Malformed(
        "not-a-photo",
        tr("That is not a photo that the table can read. Take a new one, or choose a JPEG, PNG or WebP."),
    )
