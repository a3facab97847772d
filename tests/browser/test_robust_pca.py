import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from core.models.staging import balloon_scene

GREYS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return Array.from(data.filter((_, i) => i % 4 === 0));
}"""


def shown(step, place):
    return np.array(step.locator("canvas").nth(place).evaluate(GREYS))


def test_the_clip_follows_the_slider_and_its_background_is_the_true_one(learner):
    step, scene = learner.open("robust_pca").step("clip"), balloon_scene(12)
    expect(step.locator(".figure-body")).to_have_attribute("data-current", "true")
    with learner.sliding(step.get_by_role("slider"), 0):
        np.testing.assert_array_equal(shown(step, 0), scene.clip.frames[0].ravel())
        svd, robust = (np.abs(shown(step, i) - scene.background[0].ravel()).max() for i in (1, 2))
        assert robust < 8 < 50 < svd


def test_an_animated_webp_is_separated_and_a_bad_file_loses_nothing(learner):
    step, scene = learner.open("robust_pca").step("own"), balloon_scene()
    (first, *rest), file = map(Image.fromarray, scene.clip.frames), io.BytesIO()
    first.save(file, "WEBP", save_all=True, append_images=rest, lossless=True)

    def send(name, data):
        chosen = {"name": name, "mimeType": "image/webp", "buffer": data}
        step.locator("input[type=file]").set_input_files(chosen)

    send("![x](y).webp", file.getvalue())
    expect(step).to_contain_text("![x](y).webp has 40 frames")
    step.locator(".figure-body").scroll_into_view_if_needed()
    expect(step.locator(".figure-body")).to_have_attribute("data-current", "true")
    assert np.abs(shown(step, 2) - scene.background[0].ravel()).max() < 8
    send("video.webp", b"not a clip")
    expect(step.get_by_role("alert")).to_contain_text("not an animated GIF")
    expect(step.locator("canvas")).to_have_count(6)
    assert learner.settle().blemishes() == []


def test_more_scratches_follow_the_first_frame(learner):
    step = learner.open("robust_pca").reach("scratches")
    expect(step.locator(".figure-body")).to_have_attribute("data-current", "true")
    with learner.sliding(step.get_by_role("slider"), 0):
        clean = shown(step, 0)
    with learner.sliding(step.get_by_role("slider"), 0.6):
        assert (shown(step, 0) != clean).mean() > 0.05
        assert np.abs(shown(step, 1) - clean).mean() < 1
