"""Every lesson that takes an image, on the thinnest, smallest and flattest images."""

import numpy as np
import pytest

from lessons.course import SLUGS
from lessons.shared.lesson import load
from lessons.shared.pictures import PictureSetting
from tests.lessons.pages import figures_of
from tests.lessons.uploaded_images import run_with_image

NOISE = np.random.default_rng(0).integers(256, size=(3000, 2, 3), dtype=np.uint8)
IMAGES = {
    "one_row": NOISE[None, :, 0],
    "one_column": NOISE[:, :1],
    "one_pixel": NOISE[:1, :1],
    "two_by_two": NOISE[:2],
    "black": np.zeros((30, 40), np.uint8),
    "white": np.full((30, 40), 255, np.uint8),
}
IMAGE_LESSONS = [
    slug for slug in SLUGS if any(isinstance(s, PictureSetting) for s in load(slug).settings)
]


@pytest.mark.parametrize("name", IMAGES)
@pytest.mark.parametrize("slug", IMAGE_LESSONS)
def test_renders_every_step_or_names_the_cause(slug, name):
    page = run_with_image(slug, IMAGES[name])
    assert figures_of(page)
    # Only the lesson on the error of a random sketch needs a rank above k.
    is_explained = [slug == "random_sketch" and "has rank" in error.value for error in page.error]
    assert all(is_explained), [error.value for error in page.error]
