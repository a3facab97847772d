"""TIFF files of every sample type, written by tifffile."""

import io

import numpy as np
import pytest
import tifffile

from core import InputError, read_image
from core.pictures.reading import open_picture

LEVELS = np.random.default_rng(0).integers(256, size=(37, 50, 3), dtype=np.uint8)
LEVELS[0, :2] = [[0], [255]]
GREY = LEVELS[..., 0]


def encode_tiff(samples, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, samples, **options)
    return file.getvalue()


def convert_levels(levels, dtype):
    if np.dtype(dtype).kind == "f":
        return (levels / 255).astype(dtype)
    limits = np.iinfo(dtype)
    return (levels.astype(object) * ((limits.max - limits.min) // 255) + limits.min).astype(dtype)


@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "i8", "f2", "f4", "f8"])
@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite", "rgb"])
def test_reads_each_sample_type(photometric, dtype, byteorder):
    expected = LEVELS if photometric == "rgb" else GREY
    # TIFF 6.0, section 3: with WhiteIsZero, 0 is white and the maximum is black.
    stored = 255 - expected if photometric == "miniswhite" else expected
    data = encode_tiff(convert_levels(stored, dtype), photometric=photometric, byteorder=byteorder)
    np.testing.assert_array_equal(read_image(data), expected)


@pytest.mark.parametrize(
    "options",
    [{"compression": "zlib", "rowsperstrip": 5}, {"tile": (16, 32)}, {"bigtiff": True}],
    ids=["deflate", "tiled", "bigtiff"],
)
@pytest.mark.parametrize("is_planar", [False, True])
def test_reads_each_layout_of_float64(options, is_planar):
    samples = LEVELS.transpose(2, 0, 1) if is_planar else LEVELS
    layout = "separate" if is_planar else "contig"
    data = encode_tiff(samples / 255, photometric="rgb", planarconfig=layout, **options)
    np.testing.assert_array_equal(read_image(data), LEVELS)


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1e-3), (0, 1e-300), (-1e307, 1e305)])
def test_stretches_float64_beyond_the_precision_and_range_of_float32(offset, unit):
    samples = np.array([[offset, offset + 51 * unit, offset + 255 * unit, np.nan]])
    assert read_image(encode_tiff(samples)).tolist() == [[0, 51, 255, 0]]


def test_float64_keeps_orientation_transparency_and_first_page():
    grey_alpha = np.array([[[0.2, 1], [0.2, 0]]])
    options = {"photometric": "minisblack", "extrasamples": ["unassalpha"]}
    data = encode_tiff(np.stack([grey_alpha] * 2), extratags=[(274, "H", 1, 6)], **options)
    picture = open_picture(data)
    assert picture.pixels.tolist() == [[51], [255]]
    assert set(picture.notes) == {"first_frame", "deep", "upright", "on_white"}


def test_names_an_unsupported_sample_type():
    with pytest.raises(InputError, match="rare sample type"):
        read_image(encode_tiff(np.ones((4, 4), complex)))


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_a_truncated_float64_file_is_reported_and_not_logged(caplog):
    data = encode_tiff(GREY / 255)
    for length in (12, 100, len(data) // 2):
        with pytest.raises(InputError, match="cut off"):
            read_image(data[:length])
    assert [record for record in caplog.records if record.name == "tifffile"] == []
