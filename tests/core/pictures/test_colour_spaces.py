"""Colour code points in PNG, HEIC and AVIF, against published matrices and signal levels."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from core import read_image
from core.pictures.reading import open_picture

FORMATS = ["PNG", "HEIF", "AVIF"]
BT709, BT2020, DCI_P3, DISPLAY_P3 = 1, 9, 11, 12
LINEAR, SRGB, PQ, HLG = 8, 13, 16, 18
TO_LINEAR_SRGB = {
    # ITU-R BT.2407, section 2.2.
    BT2020: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    # The product of the matrices in CSS Color 4.
    DISPLAY_P3: [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]],
}
PATCH_SIDE = 16


def encode_srgb(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def decode_srgb(levels):
    return ((np.array(levels) / 255 + 0.055) / 1.055) ** 2.4


def create_patches(colours):
    return np.array([colours], np.uint8).repeat(PATCH_SIDE, 0).repeat(PATCH_SIDE, 1)


def read_patches(data):
    pixels = np.atleast_3d(read_image(data))
    return pixels[PATCH_SIDE // 2, PATCH_SIDE // 2 :: PATCH_SIDE].astype(int)


def encode_image(pixels, image_format, primaries, transfer, full_range=1, **options):
    file, image = io.BytesIO(), Image.fromarray(pixels)
    if image_format == "PNG":
        chunks = PngImagePlugin.PngInfo()
        chunks.add(b"cICP", bytes([primaries, transfer, 0, full_range]))
        image.save(file, "PNG", pnginfo=chunks, **options)
    elif image_format == "HEIF":
        tags = {"color_primaries": primaries, "transfer_characteristics": transfer}
        tags |= {"matrix_coefficients": 0, "full_range_flag": 1}
        image.save(file, "HEIF", quality=-1, chroma=444, **tags, **options)
    else:
        image.save(file, "AVIF", quality=100, subsampling="4:4:4", **options)
        # Pillow has no option for the code points, so they are overwritten.
        file.seek(file.getvalue().index(b"colrnclx") + 8)
        file.write(struct.pack(">HH", primaries, transfer))
    return file.getvalue()


@pytest.mark.parametrize("image_format", FORMATS)
@pytest.mark.parametrize("primaries", TO_LINEAR_SRGB)
def test_converts_wide_gamut_colours(image_format, primaries):
    colours = [[190, 110, 80], [120, 170, 110], [90, 110, 200], [128, 128, 128], [255, 255, 255]]
    data = encode_image(create_patches(colours), image_format, primaries, SRGB)
    # AVIF's YCbCr changes the stored samples by a level, which the conversion amplifies.
    stored = np.asarray(Image.open(io.BytesIO(data)))[0, PATCH_SIDE // 2 :: PATCH_SIDE]
    expected = encode_srgb(decode_srgb(stored) @ np.transpose(TO_LINEAR_SRGB[primaries]))
    assert abs(expected - colours).max() > 10
    np.testing.assert_allclose(read_patches(data), expected, atol=0.6)
    assert open_picture(data).notes == ("srgb",)


# ITU-R BT.2408, table 1: an 18% grey card is 26 cd/m², and reference white is 203 cd/m².
@pytest.mark.parametrize("image_format", FORMATS)
@pytest.mark.parametrize(("transfer", "grey", "white"), [(PQ, 0.38, 0.58), (HLG, 0.38, 0.75)])
def test_hdr_reference_white_becomes_white(image_format, transfer, grey, white):
    colours = [[round(255 * signal)] * 3 for signal in (0, grey, white)]
    data = encode_image(create_patches(colours), image_format, BT2020, transfer)
    expected = encode_srgb(np.array([[0], [26 / 203], [1]]))
    np.testing.assert_allclose(read_patches(data), expected, atol=1.5)
    assert open_picture(data).notes == ("sdr",)


@pytest.mark.parametrize(("transfer", "white"), [(PQ, 148), (HLG, 191)])
def test_hdr_highlights_are_compressed_and_midtones_are_not(transfer, white):
    levels = read_image(encode_image(np.arange(256, dtype=np.uint8)[None], "PNG", BT2020, transfer))
    assert (np.diff(levels[0].astype(int)) >= 0).all()
    assert levels[0, 97] == pytest.approx(encode_srgb(26 / 203), abs=1.5)
    assert 235 < levels[0, white] < levels[0, white + 15] < levels[0, 255] == 255


def test_tone_mapping_is_the_same_at_the_working_size():
    pixels = np.full((1200, 1600), 148, np.uint8)
    pixels[0, 0] = 255
    data = encode_image(pixels, "PNG", BT2020, PQ)
    assert open_picture(data).pixels[-1, -1] == read_image(data)[-1, -1]


def test_16_bit_hdr_grey_is_not_stretched():
    samples = np.array([[0.38 * 65535, 0.58 * 65535]]).astype(np.uint16)
    assert read_image(encode_image(samples, "PNG", BT2020, PQ)).tolist() == [[100, 255]]


@pytest.mark.parametrize(
    ("tags", "levels", "expected"),
    [
        ((BT709, SRGB), [0, 77, 255], [0, 77, 255]),
        ((2, 2), [0, 77, 255], [0, 77, 255]),
        ((BT709, LINEAR), [0, 55, 255], [0, 128, 255]),
        ((BT709, SRGB, 0), [16, 89, 235], [0, 85, 255]),
        ((DCI_P3, SRGB), [0, 77, 255], [0, 77, 255]),
    ],
    ids=["srgb", "unspecified", "linear", "narrow_range", "adapted_white"],
)
def test_converts_grey_levels(tags, levels, expected):
    data = encode_image(np.array([levels], np.uint8), "PNG", *tags)
    assert read_image(data).tolist() == [expected]


def test_transparency_is_composited_after_tone_mapping():
    pixels = np.array([[[97, 97, 97, 255], [97, 97, 97, 0]]], np.uint8)
    assert read_image(encode_image(pixels, "PNG", BT2020, PQ)).tolist() == [[100, 255]]


@pytest.mark.parametrize(("image_format", "is_profile_used"), [("PNG", False), ("AVIF", True)])
def test_precedence_of_a_profile_over_code_points(image_format, is_profile_used):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pixels = create_patches([[55, 55, 55]])
    data = encode_image(pixels, image_format, BT709, LINEAR, icc_profile=profile)
    assert read_patches(data).tolist() == [[55 if is_profile_used else 128]]
