import io
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from core import InputError, read_image
from core.pictures.gallery import FOLDER, SAMPLES, sample_file
from core.pictures.pixels import WORKING_PIXELS
from core.pictures.reading import open_picture, shrunk_grey

COLOURS = np.array([[[200, 40, 40], [40, 160, 60]], [[30, 60, 190], [230, 220, 90]]], np.uint8)
QUARTERS = COLOURS.repeat(24, axis=0).repeat(32, axis=1)


def saved(image, kind, **options):
    file = io.BytesIO()
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    image.save(file, kind, **options)
    return file.getvalue()


def quarters_of(pixels):
    height, width = pixels.shape[:2]
    return pixels[height // 4 :: height // 2, width // 4 :: width // 2].astype(int)


def png(width, height, depth=8, rows=b"", extra=()):
    """A grey PNG, written by hand for what Pillow cannot write."""
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 0, 0, 0, 0)),
        *extra,
        (b"IDAT", zlib.compress(rows)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks
    )


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("PNG", "RGB", {}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {"bits": 2}),
        ("HEIF", "RGB", {"quality": 90}),
        ("AVIF", "RGB", {}),
        ("WEBP", "RGB", {}),
        ("GIF", "P", {}),
        ("BMP", "RGB", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("TIFF", "CMYK", {}),
        ("TIFF", "LAB", {}),
    ],
)
def test_reads_each_kind(kind, mode, options):
    image = Image.fromarray(QUARTERS)
    pixels = read_image(
        saved(image.quantize(4) if mode == "P" else image.convert(mode), kind, **options)
    )
    assert (pixels.shape, pixels.dtype) == (QUARTERS.shape, np.uint8)
    assert abs(quarters_of(pixels) - COLOURS).max() <= 5


@pytest.mark.parametrize("kind", ["MPO", "GIF", "PNG", "WEBP", "TIFF"])
def test_uses_the_first_frame_and_says_so(kind):
    second = Image.fromarray(255 - QUARTERS)
    picture = open_picture(saved(QUARTERS, kind, save_all=True, append_images=[second]))
    assert abs(quarters_of(picture.pixels) - COLOURS).max() <= 5
    assert "first_frame" in picture.notes


# What the camera stored, for each EXIF orientation, when the scene was `a`.
STORED = {
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", STORED)
def test_turns_upright_exactly_once(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = open_picture(saved(STORED[orientation](QUARTERS), kind, exif=exif.tobytes()))
    assert picture.pixels.shape[:2] == picture.full_shape == QUARTERS.shape[:2]
    assert abs(quarters_of(picture.pixels) - COLOURS).max() <= 12


def test_puts_transparency_on_white():
    rgba = np.array([[[255, 0, 0, 0], [0, 0, 0, 128], [0, 0, 255, 255]]], np.uint8)
    assert read_image(saved(rgba, "PNG")).tolist() == [[[255] * 3, [127] * 3, [0, 0, 255]]]
    assert read_image(saved(rgba[..., 2:], "PNG")).tolist() == [[255, 127, 255]]
    four_bits = png(2, 1, 4, b"\0\x53", [(b"tRNS", b"\0\x05")])
    assert read_image(four_bits).tolist() == [[255, 51]]


def test_scales_deep_grey_and_stretches_a_narrow_range():
    deep = np.array([[0, 100 * 257, 200 * 257]], np.uint16)
    assert read_image(saved(deep, "PNG")).tolist() == [[0, 100, 200]]
    narrow = np.array([[300, 400, 810]], np.uint16)
    assert read_image(saved(narrow, "TIFF")).tolist() == [[0, 50, 255]]
    floats = np.array([[0, 0.2, 1, np.nan]], np.float32)
    assert read_image(saved(floats, "TIFF")).tolist() == [[0, 51, 255, 0]]


def test_applies_a_colour_profile_and_ignores_a_broken_one():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # Exchanging two primaries makes a valid profile under which red is blue.
    swapped = profile.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")
    pixels = read_image(saved(QUARTERS, "PNG", icc_profile=swapped))
    assert abs(quarters_of(pixels) - COLOURS[..., ::-1]).max() <= 1
    assert (read_image(saved(QUARTERS, "PNG", icc_profile=b"nonsense")) == QUARTERS).all()


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (2016, 1512)), ("BMP", (12000, 100))])
def test_opens_a_large_picture_at_the_working_size(kind, size):
    picture = open_picture(saved(Image.fromarray(QUARTERS).resize(size, 0), kind))
    height, width = picture.pixels.shape[:2]
    assert picture.is_shrunk
    assert picture.full_shape == size[::-1]
    assert 0.6 * WORKING_PIXELS < height * width <= WORKING_PIXELS
    assert width / height == pytest.approx(size[0] / size[1], rel=0.02)
    assert abs(quarters_of(picture.pixels)[:2, :2] - COLOURS).max() <= 5


def test_opens_an_avif_of_over_half_the_pixel_limit():
    data = saved(Image.new("L", (8000, 7600), 90), "AVIF", speed=10, subsampling="4:0:0")
    assert (open_picture(data).pixels == 90).all()


@pytest.mark.parametrize(("shape", "expected"), [((1, 900), (1, 64)), ((900, 2), (64, 1))])
def test_a_thin_image_keeps_one_row_or_column(shape, expected):
    assert shrunk_grey(np.zeros(shape, np.uint8), 64).shape == expected


@pytest.mark.parametrize("mode", ["I;16", "P", "RGBA"])
def test_shrinking_in_bands_matches_shrinking_at_once(mode):
    rows, columns = np.indices((3701, 4303), sparse=True)
    levels = (128 + 60 * np.sin(rows / 50) + 60 * np.cos(columns / 70)).astype(np.uint8)
    grey = Image.fromarray(levels)
    stored = Image.fromarray(levels * np.uint16(257)) if mode == "I;16" else grey.convert(mode)
    pixels = open_picture(saved(stored, "PNG", compress_level=1)).pixels
    expected = np.asarray(grey.resize(pixels.shape[::-1], Image.Resampling.BICUBIC, reducing_gap=2))
    np.testing.assert_array_equal(pixels, expected)


MEASURE_PEAK = """
import sys
from pathlib import Path
from core.pictures.reading import open_picture
assert open_picture(sys.stdin.buffer.read()).full_shape == (10_000, 12_000)
print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_16_bit_png_at_the_pixel_limit_opens_within_600_megabytes():
    row = b"\0" + (5 * np.arange(12_000)).astype(">u2").tobytes()
    # Filter type 2 stores the difference from the row above.
    data = png(12_000, 10_000, 16, row + b"\2".ljust(len(row), b"\0") * 9999)
    command, root = [sys.executable, "-c", MEASURE_PEAK], Path(__file__).parents[3]
    result = subprocess.run(command, input=data, capture_output=True, check=True, cwd=root)
    assert 1024 * int(result.stdout) < 600e6


NOISE = np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF"])
def test_says_that_a_file_is_cut_off(kind):
    whole = saved(NOISE, kind)
    with pytest.raises(InputError, match="cut off"):
        read_image(whole[: len(whole) // 2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"name,age\nAda,36\n", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not a picture"),
        (png(11_000, 11_000), "120 megapixels"),
        (png(60_000, 60_000), "120 megapixels"),
        (png(70_000, 1), "pixels a side"),
        ("photo.jpg", "bytes"),
    ],
    ids=["empty", "text", "postscript", "large", "huge", "long", "path"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_names_the_cause_of_a_refusal(data, cause):
    with pytest.raises(InputError, match=cause):
        read_image(data)


def test_limits_are_no_lower_than_promised():
    with pytest.raises(InputError, match="limit is 50 MB"):
        read_image(bytes(50 * 2**20 + 1))
    assert read_image(saved(QUARTERS, "PNG").ljust(50 * 2**20, b"\0")).shape == QUARTERS.shape
    rows = bytes(10_000 * (1 + 11_000 // 8))
    assert open_picture(png(11_000, 10_000, 1, rows)).full_shape == (10_000, 11_000)


def test_every_sample_opens_and_is_credited():
    credits = (FOLDER / "CREDITS.md").read_text(encoding="utf-8")
    for name in SAMPLES:
        matrix = shrunk_grey(open_picture(sample_file(name)).pixels, 100)
        assert (max(matrix.shape), matrix.dtype) == (100, np.float64)
        assert f"`{name}." in credits


def test_public_pictures_open_and_match(testdata):
    folder = testdata / "pictures"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for path in folder.glob("*/*"):
        pixels = read_image(path.read_bytes())
        if known := expected.pop(path.relative_to(folder).as_posix(), None):
            grid = Image.fromarray(pixels).convert("RGB").resize((4, 4), Image.Resampling.BOX)
            assert pixels.shape[:2] == (known["height"], known["width"]), path.name
            assert abs(np.ravel(grid) - np.array(known["grid"])).max() <= 3, path.name
    assert expected == {}
