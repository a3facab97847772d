"""Each download of the compression lesson, at both ends of the rank and in each colour mode."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from streamlit.testing.v1 import AppTest

from core import decompress_image, read_image
from core.pictures.colour import MODES
from core.pictures.gallery import sample_file

CAT = read_image(sample_file("cat"))
IMAGES = {
    "photo": CAT[::6, ::6],
    "one_row": CAT[:1],
    "one_pixel": CAT[:1, :1],
    "black": np.zeros((20, 30, 3), np.uint8),
    "full_size": np.asarray(Image.fromarray(CAT).resize((8200, 110))),
}


def create_files(data, mode, is_full_size):
    import streamlit as st

    from core.pictures.reading import open_picture
    from lessons.compression.files import create_downloads
    from lessons.compression.subject import subject_of
    from lessons.shared.cache import upload
    from lessons.shared.visit import visit

    visit().slug = "compression"
    subject = subject_of(upload(open_picture(data), "a.png", data), mode, is_full_size)
    st.session_state.files = {
        rank: {key: file.make() for key, file in create_downloads(subject, rank).items()}
        for rank in (1, subject.layers.top)
    }


def compute_psnr(pixels, original):
    """Return the PSNR, capped at the 50 dB to which the file is refined."""
    return 10 * np.log10(255**2 / max(np.mean((pixels - original) ** 2), 0.65))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", IMAGES)
def test_downloads_agree_with_lapack_at_both_ends_of_the_rank(name, mode):
    file, image = io.BytesIO(), Image.fromarray(IMAGES[name])
    image.save(file, "PNG")
    arguments = file.getvalue(), mode, name == "full_size"
    page = AppTest.from_function(create_files, args=arguments, default_timeout=60).run()
    assert [problem.value for problem in page.exception] == []

    colour = MODES["grey" if name == "black" else mode]
    original = np.atleast_3d(image.convert("L" if len(colour.mix) == 1 else "RGB")).astype(float)
    U, s, Vt = np.linalg.svd(np.moveaxis(original @ colour.mix.T, 2, 0), full_matrices=False)
    decay = np.linalg.norm(s, axis=0) if mode == "rgb" else s[0]
    max_rank = min(100, *original.shape[:2])
    assert set(page.session_state.files) == {1, max_rank}
    for rank, files in page.session_state.files.items():
        terms = [U[c, :, :k] * s[c, :k] @ Vt[c, :k] for c, k in enumerate(colour.ranks(rank))]
        expected = (np.dstack(terms) @ colour.mix).clip(0, 255)
        png = np.atleast_3d(Image.open(io.BytesIO(files.pop("save_png"))))
        assert abs(png - expected).max() < 0.55
        decoded = np.atleast_3d(decompress_image(files.pop("save_file")))
        assert compute_psnr(decoded, original) > compute_psnr(png, original) - 0.25
        gif = Image.open(io.BytesIO(files.pop("save_climb")))
        assert (gif.n_frames == 1) == (rank == 1) or name == "black"
        assert ElementTree.fromstring(files.pop("save_svg")).tag.endswith("svg")
        rows = list(csv.DictReader(io.StringIO(files.pop("save_csv").decode())))
        values = [float(row["exact_singular_value"]) for row in rows]
        np.testing.assert_allclose(values, decay[:max_rank], rtol=1e-6, atol=1e-9)
        assert files == {}
