import numpy as np
from playwright.sync_api import expect

from core import exact_svd, spectrum_curves
from core.pictures.gallery import sample_file
from core.pictures.pixels import to_pixels
from core.pictures.reading import open_picture, shrunk_grey
from lessons.review.figures import SIDE

GREYS = """(canvas) => [...canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data].filter((_, i) => i % 4 === 0)"""


def test_the_picture_follows_the_rank_and_a_task_has_a_rank_of_its_own(learner):
    svd = exact_svd(shrunk_grey(open_picture(sample_file("coffee")).pixels, SIDE))
    step = learner.open("review").step("one_picture")
    slider = step.locator("input[type=range]")
    with learner.sliding(slider, 0.8):
        expected = to_pixels(svd.reconstruct(int(slider.input_value()) + 1))
        shown = step.locator("canvas").first.evaluate(GREYS)
        np.testing.assert_allclose(shown, expected.ravel().astype(int), atol=1)

    task = learner.step("keep_energy")
    task.get_by_role("button", name="Check").click()
    expect(task).to_contain_text("keeps less than 99%")
    task.locator("input[type=range]").fill(str(spectrum_curves(svd.s).rank_for_energy(0.99) - 1))
    learner.settle()
    task.get_by_role("button", name="Check").click()
    expect(task).to_contain_text("Right.")
