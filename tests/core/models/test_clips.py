import contextlib
import io

import numpy as np
import pytest
from PIL import Image

from core import InputError
from core.models import clips
from core.models.clips import read_clip


def moving_dot(count=12, shape=(20, 30)):
    frames = np.full((count, *shape), 100, np.uint8)
    frames[np.arange(count), np.arange(count) // shape[1], np.arange(count) % shape[1]] = 250
    return frames


def saved(frames, kind):
    first, *rest = map(Image.fromarray, frames)
    file = io.BytesIO()
    first.save(file, kind, save_all=True, append_images=rest, lossless=True)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_every_frame_comes_back(kind):
    clip = read_clip(saved(moving_dot(), kind))
    np.testing.assert_array_equal(clip.frames, moving_dot())
    np.testing.assert_array_equal(clip.matrix()[:, 3], moving_dot()[3].ravel())
    np.testing.assert_array_equal(clip.frames_of(clip.matrix()), moving_dot())


def test_transparency_is_white():
    dots = moving_dot()
    frames = np.stack([0 * dots] * 3 + [255 * (dots > 100).astype(np.uint8)], axis=-1)
    np.testing.assert_array_equal(read_clip(saved(frames, "WEBP")).frames, 255 * (dots == 100))


def test_a_long_large_clip_is_thinned_and_shrunk():
    clip = read_clip(saved(moving_dot(90, (216, 384)), "GIF"))
    assert (clip.frames.shape, clip.full_shape) == ((60, 108, 192), (90, 216, 384))


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "empty"),
        (b"\0\0\0\x18ftypmp42", "unknown"),
        (saved(moving_dot(), "WEBP")[:200], "unknown"),
        (saved(moving_dot(1), "PNG"), "too_short"),
        (b"GIF89a\xa0\x0f\xa0\x0f" + saved(moving_dot(), "GIF")[10:], "too_large"),
        (saved(moving_dot(clips.MAX_FRAMES + 1, (50, 50)), "GIF"), "too_large"),
    ],
    ids=range(6),
)
def test_refusals_name_their_cause(data, key):
    with pytest.raises(InputError) as refusal:
        read_clip(data)
    assert refusal.value.key == f"clip.{key}"
    assert refusal.value.text("zh")


@pytest.mark.parametrize("kind", ["GIF", "WEBP"])
def test_a_damaged_file_is_read_or_refused(kind):
    rng, whole = np.random.default_rng(0), np.frombuffer(saved(moving_dot(), kind), np.uint8)
    for _ in range(40):
        damaged = whole.copy()
        damaged[rng.integers(30, len(whole), 3)] = rng.integers(0, 256, 3)
        with contextlib.suppress(InputError):
            assert read_clip(damaged.tobytes()).frames.ndim == 3
