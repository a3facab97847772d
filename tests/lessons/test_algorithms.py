import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core.typed.matrices import parse_matrix
from lessons.algorithms.settings import EXAMPLES, MOST_MOVES, PUBLISHED_SQUARES
from tests.lessons.pages import figures_of, run_page

AWKWARD = {
    "zero": "0 0; 0 0",
    "diagonal": "2 0; 0 1",
    "wide": "1 2 3 4 5 6; 6 5 4 3 2 1",
    "nilpotent": "0 1 0; 0 0 1; 0 0 0",
    "graded": "1000 1 0; 0.000001 0.001 1; 0 0 0.000001",
    "largest": "; ".join(" ".join(f"1/{i + j + 1}" for j in range(6)) for i in range(8)),
}


def test_the_example_is_the_published_one(reference):
    published = reference["golub_reinsch_8x5"]
    assert [list(row) for row in parse_matrix(EXAMPLES["published"])] == published["matrix"]
    np.testing.assert_allclose(np.sqrt(PUBLISHED_SQUARES), published["singular_values"])


@pytest.mark.parametrize("text", (EXAMPLES | AWKWARD).values(), ids=EXAMPLES | AWKWARD)
def test_any_typed_matrix_is_followed_to_its_diagonal(text):
    page = run_page("algorithms", A=text)
    assert not page.error
    assert not page.session_state.visit.link_was_mangled
    scenes = figures_of(page)[0]["data"]["scenes"]
    assert len(scenes) <= MOST_MOVES
    assert scenes[-1]["caption"].startswith("Diagonal at last")


def test_without_the_shift_the_chase_does_not_finish():
    chase = figures_of(run_page("algorithms", shifted="false"))[2]["data"]
    assert "still not diagonal" in chase["scenes"][-1]["caption"]


@pytest.mark.parametrize("picture", ["camera", "tartan", "text"])
def test_updating_and_merging_end_exact_when_nothing_is_dropped(picture):
    figures = figures_of(run_page("algorithms", picture=picture, kept="all"))
    for stop in ("arrived", "block_terms"):
        (frames,) = [f["data"] for f in figures if f["setup"]["settings"].get("stop") == stop]
        error = frames[-1]["readouts"]["Relative error"]
        assert error[-6:-2] == "10⁻¹"


def test_updating_merging_and_previewing_each_show_the_three_curves():
    figures = figures_of(run_page("algorithms"))
    for stop in ("arrived", "block_terms", "block_share"):
        (frames,) = [f["data"] for f in figures if f["setup"]["settings"].get("stop") == stop]
        axes = [[chart["y"] for chart in frame["panels"][1:]] for frame in frames]
        assert [y["label"].split()[0] for y in axes[0]] == ["singular", "energy", "relative"]
        assert all(row == axes[0] for row in axes)


def draw_odd_picture(shape, level):
    import io

    from PIL import Image

    from core.pictures.reading import open_picture
    from lessons.algorithms import pieces
    from lessons.shared.cache import upload
    from lessons.shared.frame import show_lesson

    show_lesson("algorithms")
    file = io.BytesIO()
    Image.new("L", shape, level).save(file, "PNG")
    picture = upload(open_picture(file.getvalue()), "odd", file.getvalue())
    for figure in (pieces.stream(picture, "10"), pieces.merging(picture)):
        assert "nan" not in figure.json


@pytest.mark.parametrize(("shape", "level"), [((1, 1), 9), ((5000, 1), 255), ((3, 90), 0)])
def test_thin_flat_and_black_uploads_are_streamed_and_merged(shape, level):
    page = AppTest.from_function(draw_odd_picture, args=(shape, level), default_timeout=120).run()
    assert [problem.value for problem in page.exception] == []


def test_no_reflection_is_claimed_where_the_entries_are_already_zero():
    whole_run, reflections, *_ = figures_of(run_page("algorithms", A="3 0; 1 2; 0 0; 0 1"))
    assert "A reflection H mixes rows 1 to 4" in whole_run["data"]["scenes"][1]["caption"]
    whole_run, reflections, *_ = figures_of(run_page("algorithms", A="3 0 0; 1 2 1"))
    assert "no reflection is needed" in whole_run["data"]["scenes"][1]["caption"]
    assert "its transpose" in reflections["data"]["scenes"][0]["caption"]
