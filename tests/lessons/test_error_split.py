import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from tests.lessons.pages import figures_of, prose_of, run_page


def test_shows_the_five_by_five_split_again():
    page = run_page("error_split")
    assert "Outside 20/17 + inside 5 = 105/17" in str(figures_of(page))
    assert "5.176 ≠ 4'" in str(figures_of(page))
    assert r"\tfrac{21}{4}" in prose_of(page)


def test_the_proof_is_checked_on_the_learners_c():
    figures = figures_of(run_page("error_split", C="0 0 0; 0 0 0"))
    (proof,) = [figure["data"] for figure in figures if figure["module"] == "working/sheets"]
    assert "['‖A − QC‖²', ' = 28']" in str(proof[-1])  # the sum of the squares of A


def test_the_bars_agree_with_the_pictures():
    figures = figures_of(run_page("error_split", oversample=10, power_steps=1, seed=3))
    pictures, bars = (f["data"] for f in figures if f["setup"]["settings"] == {"stop": "rank"})
    for parts, stacks in zip(pictures, bars, strict=True):
        for panel, share in zip(parts["panels"][1:], stacks["readouts"].values(), strict=False):
            assert share in panel["title"]


def draw_both(pixels):
    import io

    from PIL import Image

    from core.pictures.reading import open_picture
    from lessons.error_split import picture
    from lessons.shared.cache import upload
    from lessons.shared.visit import visit

    visit().slug = "error_split"
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    photo = upload(open_picture(file.getvalue()), "own.png", file.getvalue())
    for figure in (picture.parts, picture.shifts):
        text = figure(photo, 20, 2, 0).json
        assert '"stop":1' in text
        assert "nan%" not in text


@pytest.mark.parametrize(
    ("shape", "level"), [((1, 1), 9), ((1, 5000), 9), ((50, 40), 0), ((50, 40), 200)]
)
def test_flat_and_thin_pictures_draw(shape, level):
    page = AppTest.from_function(
        draw_both, args=(np.full(shape, level, np.uint8),), default_timeout=60
    ).run()
    assert [(problem.value, problem.stack_trace) for problem in page.exception] == []
