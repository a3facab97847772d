import io

import numpy as np
import pytest
from PIL import Image

from core import read_image
from core.pictures.codec import encode
from core.pictures.decomposing import exact_layers
from core.pictures.downloads import as_png, climb_animation
from core.pictures.gallery import sample_file
from core.pictures.pixels import psnr_between
from core.pictures.rivals import quality_curves, rivals_within

CAT = read_image(sample_file("cat"))


def test_psnr_of_an_error_of_one_level():
    black = np.zeros((3, 3), np.uint8)
    assert psnr_between(black, black + 1) == pytest.approx(20 * np.log10(255))
    assert psnr_between(black, black + 255) == 0


def contest(layers, rank):
    ours = encode(layers, rank)
    return ours, rivals_within(layers.probe, quality_curves(layers), len(ours.data))


@pytest.mark.parametrize("mode", ["grey", "brightness"])
def test_rivals_fill_the_same_size_and_win_on_a_photo(mode):
    ours, rivals = contest(exact_layers(CAT, mode), 30)
    for theirs in rivals.values():
        assert 0.9 * len(ours.data) < len(theirs.data) <= len(ours.data)
        assert theirs.psnr > ours.psnr


def test_a_rival_that_cannot_be_so_small_gives_its_smallest():
    layers = exact_layers(CAT, "grey")
    curves = quality_curves(layers)
    for name, file in rivals_within(layers.probe, curves, 10).items():
        assert len(file.data) == curves[name].sizes.min()


def test_the_svd_wins_on_the_tartan():
    ours, rivals = contest(exact_layers(read_image(sample_file("tartan")), "rgb"), 2)
    assert ours.psnr > 49 > rivals["JPEG"].psnr


def test_quality_rises_with_bytes():
    for sizes, decibels in quality_curves(exact_layers(CAT[::2, ::2], "rgb")).values():
        assert (np.diff(sizes) > 0).all()
        assert (np.diff(decibels) > 0).all()


def test_the_animation_climbs_to_the_chosen_rank():
    layers = exact_layers(CAT, "rgb")
    animation, goal = Image.open(io.BytesIO(climb_animation(layers, 4))), layers.stack(4).pixels()
    assert animation.n_frames == 4
    animation.seek(3)
    below_caption = np.asarray(animation.convert("RGB"))[40:]
    assert psnr_between(below_caption, goal[40:]) > 33


def test_downloads_carry_no_metadata():
    upload, exif = io.BytesIO(), Image.Exif()
    exif[0x010F] = "SecretCamera"
    Image.fromarray(CAT[:40, :60]).save(upload, "JPEG", exif=exif, comment="SecretPlace")
    assert upload.getvalue().count(b"Secret") == 2
    layers = exact_layers(read_image(upload.getvalue()), "rgb")
    png = as_png(layers.stack(3).pixels())
    assert Image.open(io.BytesIO(png)).info == {}
    assert (read_image(png) == layers.stack(3).pixels()).all()
    assert b"Secret" not in climb_animation(layers, 3) + encode(layers, 3).data
