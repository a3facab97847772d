import numpy as np
import pytest

from core import read_image
from core.pictures.decomposing import exact_layers
from core.pictures.gallery import SAMPLES, sample_file
from lessons.compression.settings import TASK_PICTURES, TASK_TOP
from lessons.shared.picture_layers import rank_stops
from tests.lessons.pages import figures_of, prose_of, run_page
from tests.lessons.uploaded_images import run_with_image

NOISE = np.random.default_rng(0).integers(256, size=(120, 8200, 3), dtype=np.uint8)


def test_states_the_size_and_the_break_even_rank():
    prose = prose_of(run_page("compression", picture="camera"))
    assert "$m = 512$" in prose
    assert f"$k = {512 * 512 // 1025}$" in prose


def test_at_full_size_the_curves_end_at_the_known_rank():
    page = run_page("compression", picture="mountains", mode="grey", full="true")
    picture, curves = (figure["data"] for figure in figures_of(page)[:2])
    assert picture["title"] == "3264 × 2448, full size"
    assert picture["shape"] == [768, 1024]
    assert curves[0]["marks"][0]["role"] == "exact"
    assert curves[0]["marks"][0]["y"]["shape"] == [100]


def find_frames(page, text):
    """Return the frames whose caption contains `text`."""
    frames = [figure["data"] for figure in figures_of(page) if isinstance(figure["data"], dict)]
    return [frame for frame in frames if text in frame.get("caption", "")]


@pytest.mark.parametrize(("language", "text"), [("en", "not met"), ("zh", "未达到")])
@pytest.mark.parametrize(
    ("width", "values", "is_met"),
    [
        (160, {"energy": 100}, True),
        (160, {"energy": 100, "mode": "brightness"}, False),
        (8200, {"energy": 99.9, "mode": "grey", "full": True}, False),
        (160, {"goal": "size", "kilobytes": 20}, True),
        (160, {"goal": "size", "kilobytes": 1}, False),
    ],
)
def test_reports_a_goal_that_no_rank_meets(language, text, width, values, is_met):
    page = run_with_image("compression", NOISE[:, :width], language, **values)
    assert len(find_frames(page, text)) == (0 if is_met else 1)


def test_a_black_image_keeps_no_share_of_energy():
    (frame,) = find_frames(run_with_image("compression", 0 * NOISE[:9, :9]), "no energy to keep")
    assert "100%" not in str(frame["readouts"])


@pytest.mark.parametrize(
    ("height", "mode", "text"),
    [(1, "rgb", "even rank 1 saves nothing"), (40, "brightness", "a saving at every rank")],
)
def test_names_no_break_even_rank_where_there_is_none(height, mode, text):
    prose = prose_of(run_with_image("compression", NOISE[:height, :60], mode=mode))
    assert text in prose
    assert "a saving only up to" not in prose


@pytest.mark.parametrize("is_grey", [False, True])
def test_says_when_the_colour_step_shows_a_sample_instead(is_grey):
    page = run_with_image("compression", NOISE[:20, :30, 0] if is_grey else NOISE[:20, :30])
    assert len(find_frames(page, "shows the sample “Coffee”")) == is_grey


def test_a_link_cannot_name_an_upload():
    visit = run_page("compression", picture="own-1").session_state.visit
    assert visit.link_was_mangled
    assert visit.values.get(("compression", "picture"), "coffee") in SAMPLES


@pytest.mark.parametrize("top", [1, 2, 400, 886])
def test_the_slider_has_every_low_rank_and_reaches_the_top(top):
    stops = rank_stops(top)
    assert stops[:30] == list(range(1, min(top, 30) + 1))
    assert stops[-1] == top


@pytest.mark.parametrize("name", TASK_PICTURES)
def test_the_task_can_be_read_off_the_figure(name):
    curves = exact_layers(read_image(sample_file(name)), "grey").curves
    k = curves.rank_for_energy(0.99)
    assert 1 < k < TASK_TOP
    assert round(100 * curves.energy[k - 1], 2) < 99
