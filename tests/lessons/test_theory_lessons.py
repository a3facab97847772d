"""The numbers on the pages of best_approximation, choosing_rank and random_sketch, and tasks."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from lessons.choosing_rank import exercises, experiment
from lessons.random_sketch.exercises import GOALS
from lessons.random_sketch.trials import OVERSAMPLES
from lessons.shared.questions import RIGHT
from tests.lessons.pages import figures_of, run_page


def frames_of(page, setting):
    return [f["data"] for f in figures_of(page) if f["setup"]["settings"].get("stop") == setting]


def captions_of(page):
    stills = [f["data"] for f in figures_of(page) if isinstance(f["data"], dict)]
    return " ".join(still.get("caption", "") for still in stills)


def test_rivals_win_only_in_the_largest_entry():
    crowd, upset = frames_of(run_page("best_approximation"), "rival_rank")

    def scores(frame):
        charts = [panel for panel in frame["panels"] if panel["kind"] == "chart"]
        return [int(chart["marks"][1]["label"].split()[0]) for chart in charts]

    assert [scores(frame) for frame in crowd] == [[0, 0, 0]] * 4
    assert all(frobenius == 0 < entry for frobenius, entry in map(scores, upset))


def test_the_five_rules_mark_their_ranks_on_all_three_curves():
    (rules,) = frames_of(run_page("choosing_rank"), "share")
    (frame,) = [frame for frame in rules if frame["stop"] == 99]
    ranks = [row[0] for table in frame["below"] for row in table["rows"]]
    assert ranks == ["67", "5", "137", "5", "5", "5"]
    for chart in frame["panels"]:
        assert [mark["x"] for mark in chart["marks"][-5:]] == [67, 5, 137, 5, 5]


def test_with_fifty_added_the_page_picks_six_and_the_shortcut_one():
    page = run_page("choosing_rank", offset="true")
    (frame,) = [f["data"] for f in figures_of(page) if "has rank 6" in str(f["data"])]
    assert [chart["marks"][-1]["x"] for chart in frame["panels"][1:]] == [6, 1]


@pytest.mark.parametrize("rank", range(3, 13))
def test_the_rank_to_be_read_off_the_curve_is_at_its_largest_drop(rank):
    s = experiment.run(rank, exercises.HIDDEN_NOISE, seed=7).svd.s[:40]
    assert (s[:-1] / s[1:]).argmax() + 1 == rank


@pytest.mark.parametrize(
    ("link", "caption"),
    [
        ({}, "are beyond it"),
        ({"bound_p": 1}, "needs p ≥ 2"),
        ({"bound_k": 1}, "needs k ≥ 2"),
        ({"bound_q": 1}, "stated for q = 0"),
        ({"bound_q": 1, "quantity": "spectral"}, "under its bound"),
    ],
)
def test_a_bound_is_drawn_only_where_it_holds(link, caption):
    page = run_page("random_sketch", **link)
    assert caption in captions_of(page)
    drawn = "bound on the mean: " in str(figures_of(page))
    assert drawn == ("No bound" not in captions_of(page))


def test_the_histogram_that_goes_first_is_the_one_that_follows():
    shown = figures_of(run_page("random_sketch", oversample=7))
    (first,) = [f["data"]["frame"] for f in shown if f["module"] == "poster"]
    (frames,) = [f["data"] for f in shown if f["setup"]["settings"].get("stop") == "task_p"]
    assert first["readouts"] == frames[7]["readouts"]
    assert first["panels"][0]["x"]["limits"] == pytest.approx(frames[7]["panels"][0]["x"]["limits"])
    unluckiest = [float(frames[p]["readouts"]["unluckiest draw"][:-1]) for p in OVERSAMPLES]
    assert unluckiest[-1] < min(GOALS) <= max(GOALS) < unluckiest[0]


def judge_the_task(slug, name):
    from importlib import import_module

    import numpy as np
    import streamlit as st

    from lessons.shared.frame import show_lesson

    show_lesson(slug)
    exercise = getattr(import_module(f"lessons.{slug}.exercises"), name)
    st.session_state.verdict = exercise.pose(np.random.default_rng(0)).judge()


@pytest.mark.parametrize(
    ("slug", "name", "earlier"),
    [
        ("geometry", "flatten_it", {"A": "1 2; 0.5 1"}),
        ("by_hand", "another_svd", {"v1": "true", "u2": "true"}),
        ("five_by_five", "find_the_jump", {"t": "14.32"}),
        ("algorithms", "enough_steps", {"steps": "14"}),
        ("pitfalls", "measured_rank", {"tolerance": "-3"}),
    ],
)
def test_what_was_set_earlier_on_the_page_does_not_solve_its_task(slug, name, earlier):
    page = AppTest.from_function(judge_the_task, args=(slug, name), default_timeout=60)
    page.query_params.update(earlier)
    assert page.run().session_state.verdict != RIGHT


def draw_every_picture_figure(pixels):
    import contextlib
    import io

    from PIL import Image

    from core import InputError
    from core.pictures.reading import open_picture
    from core.theory.bounds import QUANTITIES
    from lessons.best_approximation import figures
    from lessons.choosing_rank import uses
    from lessons.random_sketch import many_draws, one_draw
    from lessons.shared.cache import upload
    from lessons.shared.packing import pack
    from lessons.shared.visit import visit

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    own = upload(open_picture(file.getvalue()), "own", file.getvalue())
    visit().slug = "best_approximation"
    for draw in (figures.switches, figures.truncations, figures.norms):
        draw(own)
    visit().slug = "choosing_rank"
    pack(uses.denoised_picture(own, 40, uses.picture_ranks(own, 40)))
    visit().slug = "random_sketch"
    with contextlib.suppress(InputError):  # a picture of rank two or less has no error to show
        many_draws.luck(own, 2, 0)
        one_draw.curves(own, 2, 1, 0)
        one_draw.probes(own, 2, 10, 0, 0)
        for quantity in QUANTITIES:
            many_draws.against_bound(own, quantity, 2, 10, 0)
        many_draws.sweeps(own)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("shape", "levels"), [((1, 1), 256), ((1, 500), 256), ((40, 600), 256), ((30, 30), 1)]
)
def test_an_odd_picture_gives_figures_or_a_message(shape, levels):
    pixels = np.random.default_rng(0).integers(levels, size=shape, dtype=np.uint8)
    page = AppTest.from_function(
        draw_every_picture_figure, args=(pixels,), default_timeout=60
    ).run()
    assert [(problem.value, problem.stack_trace) for problem in page.exception] == []
