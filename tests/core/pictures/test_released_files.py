"""Format 1 files that a released version wrote, beside the pixels that it decoded from them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from core import decompress_image

DIRECTORY = Path(__file__).parent / "released"


@pytest.mark.parametrize("mode", ["grey", "rgb", "brightness"])
def test_format_1_decodes_to_the_released_pixels(mode):
    pixels = decompress_image((DIRECTORY / f"format1_{mode}.npz").read_bytes())
    with Image.open(DIRECTORY / f"format1_{mode}.png") as expected:
        np.testing.assert_array_equal(pixels, np.asarray(expected), strict=True)
