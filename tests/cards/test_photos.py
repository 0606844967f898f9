import io
import struct
from dataclasses import replace

import pytest
from PIL import ExifTags, Image, ImageCms

from pigasus.cards import photos
from pigasus.words import Malformed


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


@pytest.fixture
def prepared(tmp_path):
    def prepare(data, how=photos.prepared):
        (tmp_path / "upload").write_bytes(data)
        return how(tmp_path / "upload")

    return prepare


def display_p3():
    """sRGB's profile with the primaries of Display P3, which has the same white and the same curve."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def test_a_tablets_photo_becomes_small_and_upright_and_forgets_where_it_was_taken(prepared):
    sideways = Image.new("RGB", (2400, 1800), "blue")
    sideways.paste("red", (0, 0, 1200, 1800))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"

    photo = Image.open(io.BytesIO(prepared(saved(sideways, "JPEG", exif=exif, comment=b"home"))))

    assert (photo.format, photo.size) == ("JPEG", (768, 1024))
    assert photo.getpixel((384, 100)) == pytest.approx((255, 0, 0), abs=5)
    assert not photo.info.keys() & {"exif", "comment"}


@pytest.mark.parametrize(
    ("mode", "colour", "format", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("P", (0, 0, 255), "GIF", (0, 0, 255)),
        ("RGB", (0, 255, 0), "WEBP", (0, 255, 0)),
    ],
)
def test_other_kinds_of_picture_keep_their_colour(prepared, mode, colour, format, seen):
    photo = Image.open(io.BytesIO(prepared(saved(Image.new(mode, (1100, 20), colour), format))))
    assert photo.getpixel((5, 5)) == pytest.approx(seen, abs=5)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_display_p3_photo_keeps_its_colour(prepared, format):
    srgb_red_in_p3 = Image.new("RGB", (40, 40), (234, 51, 35))
    photo = Image.open(
        io.BytesIO(prepared(saved(srgb_red_in_p3, format, icc_profile=display_p3(), quality=99)))
    )
    assert photo.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=10)


def test_a_broken_colour_profile_is_ignored(prepared):
    photo = Image.open(io.BytesIO(prepared(saved(Image.new("RGB", (9, 9), "red"), "JPEG", icc_profile=b"?"))))
    assert photo.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=5)


@pytest.mark.parametrize(
    "file",
    [
        lambda: b"",
        lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>',
        lambda: saved(Image.new("RGB", (8, 8)), "EPS"),
        lambda: saved(Image.effect_noise((300, 300), 50), "JPEG")[:5000],
    ],
)
def test_what_is_no_photo_is_refused(prepared, file):
    with pytest.raises(Malformed, match="not a photo"):
        prepared(file())


def test_a_small_file_that_needs_too_much_memory_is_refused_with_that_cause(prepared, monkeypatch):
    monkeypatch.setattr(photos, "SHRINKING", replace(photos.SHRINKING, most_mb=80))
    large = Image.new("RGB", (4000, 3000), "green")
    assert prepared(saved(large, "JPEG"), photos.prepared_in_child)
    with pytest.raises(Malformed, match="This photo needs more than the 80 MB of memory"):
        prepared(saved(large, "WEBP", method=0), photos.prepared_in_child)
