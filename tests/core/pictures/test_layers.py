import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core import read_image
from core.pictures.colour import MODES, in_mode
from core.pictures.decomposing import (
    compute_leading_layers,
    exact_layers,
    gram_svd,
    randomized_layers,
)
from core.pictures.gallery import sample_file
from core.pictures.layers import break_even_rank
from core.pictures.pixels import psnr_between
from core.pictures.previews import channel_pictures, window_at

CAT = read_image(sample_file("cat"))[::2, ::2]


@st.composite
def pictures(draw):
    """Noise, or pictures of exactly low rank with repeated and empty rows."""
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    height, width = draw(st.integers(1, 30)), draw(st.integers(1, 30))
    rows = rng.integers(draw(st.sampled_from([1, 2, 256])), size=(height, width, 3))
    return rows[rng.integers(draw(st.integers(1, height)), size=height)].astype(np.uint8)


def by_lapack(pixels, mode, rank):
    """The levels of the rank-k picture, before clipping."""
    pixels, colour = in_mode(pixels, mode)
    channels = np.moveaxis(np.atleast_3d(pixels) @ colour.mix.T, 2, 0)
    U, s, Vt = np.linalg.svd(channels, full_matrices=False)
    kept = [U[c, :, :k] * s[c, :k] @ Vt[c, :k] for c, k in enumerate(colour.ranks(rank))]
    return np.dstack(kept) @ colour.mix, np.atleast_3d(pixels).astype(float)


@given(pictures())
def test_gram_svd_agrees_with_lapack_and_invents_no_terms(pixels):
    A = pixels[..., 0].astype(float)
    svd, r = gram_svd(A), np.linalg.matrix_rank(A)
    assert len(svd.s) == r
    np.testing.assert_allclose(svd.s, np.linalg.svd(A, compute_uv=False)[:r], rtol=1e-7)
    np.testing.assert_allclose(svd.reconstruct(), A, atol=1e-5)


@given(pictures())
def test_full_rank_gives_back_every_pixel_even_in_16_bits(pixels):
    layers = exact_layers(pixels, "rgb")
    assert (layers.stack(layers.top).in_16_bits().pixels() == pixels).all()
    assert np.isfinite([layers.curves.energy, layers.curves.error]).all()
    assert not np.isnan(layers.psnr).any()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("rank", [1, 5, 30, 150])
def test_picture_and_curves_agree_with_lapack(mode, rank):
    layers, (levels, original) = exact_layers(CAT, mode), by_lapack(CAT, mode, rank)
    assert abs(np.atleast_3d(layers.stack(rank).pixels()) - levels.clip(0, 255)).max() < 0.501
    error = np.linalg.norm(levels - original) / np.linalg.norm(original)
    assert layers.curves.error[rank] == pytest.approx(error, abs=1e-9)
    assert layers.curves.energy[rank] == pytest.approx(1 - error**2)
    if rank < 150:
        decibels = 10 * np.log10(255**2 / np.mean((levels - original) ** 2))
        assert layers.psnr[rank] == pytest.approx(decibels)


def test_clips_instead_of_wrapping():
    pixels = np.array([[255, 255], [255, 0]], np.uint8)
    assert exact_layers(pixels, "grey").stack(1).pixels().tolist() == [[255, 185], [185, 114]]


@pytest.mark.parametrize("mode", MODES)
def test_pieces_of_a_stack_follow_one_another(mode):
    layers = exact_layers(CAT, mode)
    pieces = [layers.stack(6).gain, layers.stack(20, after=6).gain]
    assert np.concatenate(pieces).tolist() == layers.stack(20).gain.tolist()
    assert [len(layers.stack(k).gain) for k in range(21)] == layers.counts[:21].tolist()


@pytest.mark.parametrize("mode", MODES)
def test_randomized_curves_end_at_the_rank_but_measure_the_whole_picture(mode):
    sampled = randomized_layers(CAT, mode, 20).curves
    best = exact_layers(CAT, mode).curves
    assert len(sampled.decay) == 20
    assert best.error[20] <= sampled.error[20] < 1.02 * best.error[20]
    assert sampled.energy[1] == pytest.approx(best.energy[1], rel=1e-4)


@pytest.mark.parametrize("mode", MODES)
def test_leading_layers_agree_with_lapack(mode):
    pixels, fractions = read_image(sample_file("coffee")), []
    layers = compute_leading_layers(pixels, mode, 50, progress=fractions.append)
    levels, original = by_lapack(pixels, mode, 50)
    channels = np.moveaxis(original @ layers.mode.mix.T, 2, 0)
    for svd, expected in zip(layers.channels, np.linalg.svdvals(channels), strict=True):
        np.testing.assert_allclose(svd.s, expected[: len(svd.s)], rtol=1e-6)
    error = np.linalg.norm(levels - original) / np.linalg.norm(original)
    assert layers.curves.error[50] == pytest.approx(error, rel=1e-6)
    assert abs(np.atleast_3d(layers.stack(50).pixels()) - levels.clip(0, 255)).max() < 0.55
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


DIFFICULT_IMAGES = {
    "noise": np.random.default_rng(0).integers(256, size=(700, 500)),
    "repeated_values": np.diag([255] * 80 + [100] * 420),
    "identity": 255 * np.eye(500),
    "gradient": np.add.outer(np.arange(500), np.arange(700)) // 5,
    "checkerboard": 255 * (np.indices((500, 700)) // 50).sum(axis=0) % 510,
    "white": np.full((500, 700), 255),
    "black": np.zeros((500, 700)),
    "three_rows": np.random.default_rng(0).integers(256, size=(3, 9000)),
}


@pytest.mark.parametrize("name", DIFFICULT_IMAGES)
def test_leading_layers_converge_on_flat_repeated_and_short_spectra(name):
    pixels = DIFFICULT_IMAGES[name].astype(np.uint8)
    layers, A = compute_leading_layers(pixels, "grey", 100), pixels.astype(float)
    s, rank = np.linalg.svdvals(A), np.linalg.matrix_rank(A)
    np.testing.assert_allclose(layers.channels[0].s, s[: min(rank, 100)], rtol=1e-6)
    assert layers.residual == pytest.approx(np.linalg.norm(s[100:rank]), rel=1e-5)


@pytest.mark.parametrize(
    ("shape", "mode", "expected"),
    [
        ((40, 60, 3), "rgb", 40 * 60 // 101),
        ((1, 60, 3), "rgb", 0),
        ((2, 2, 3), "grey", 0),
        # At full rank, 40 + 10 + 10 layers take 6,060 numbers for 7,200 samples.
        ((40, 60, 3), "brightness", None),
    ],
)
def test_break_even_rank_of_noise(shape, mode, expected):
    pixels = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    assert exact_layers(pixels, mode).find_break_even_rank() == expected
    assert compute_leading_layers(pixels, mode, 10).find_break_even_rank() == expected


def test_a_low_rank_image_has_no_break_even_rank():
    tartan = read_image(sample_file("tartan"))
    assert exact_layers(tartan, "rgb").find_break_even_rank() is None
    assert compute_leading_layers(tartan, "rgb", 10).find_break_even_rank() is None


def test_shrunk_and_sliced_factors_give_the_shrunk_and_cropped_picture():
    stack = exact_layers(CAT, "brightness").stack(15)
    whole = stack.pixels()
    shrunk = np.asarray(Image.fromarray(whole).resize((90, 60), Image.Resampling.BICUBIC))
    assert psnr_between(stack.shrunk(60, 90).pixels(), shrunk) > 50
    window = window_at(whole.shape, (1, 0.5), (40, 50))
    assert window == (slice(110, 150), slice(88, 138))
    assert psnr_between(stack.window(*window).pixels(), whole[window]) > 70


def test_counts_numbers_as_the_textbooks_do():
    noise = np.random.default_rng(0).integers(256, size=(500, 500), dtype=np.uint8)
    assert randomized_layers(noise, "grey", 50).numbers[50] == 50_050
    assert break_even_rank(500, 500) == break_even_rank(500, 500, MODES["rgb"]) == 249
    assert break_even_rank(1, 5000) == 0


def test_a_grey_scene_has_all_its_energy_in_brightness():
    grey = np.dstack([CAT[..., 1]] * 3)
    pixels, shares = zip(*channel_pictures(grey, "brightness"), strict=True)
    assert shares == pytest.approx((1, 0, 0))
    assert (pixels[0] == grey[..., 0]).all()
    assert (pixels[1] == 128).all()
