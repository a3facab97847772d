"""The lesson plan."""

from core import spectrum_curves
from core.applications.fitting import fit_line
from core.errors import InputError
from core.tables.table import Table
from lessons.shared import controls
from lessons.shared.cache import Data
from lessons.shared.downloads import offer_files
from lessons.shared.figures import figure, flipbook, still, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.notation import percent
from lessons.shared.snippet import snippet
from lessons.shared.tables import choose_column, choose_table, chosen_column
from lessons.shared.text import fold, say, show

from . import exercises, filters, fits, regression, systems
from .settings import (
    ANGLE,
    CONDITION,
    EXAMPLES,
    INVERT_ALL,
    METHOD,
    PENALTY,
    POINTS,
    RANK,
    RIDGE_EXPONENT,
    SEED,
    SETTINGS,
    SHIFT,
    STANDARDISE,
    TABLE,
    TARGET,
    TERMS,
)


def lines() -> None:
    say("opening")
    figure("points/lines", points=POINTS)
    controls.presets("presets", {name: {POINTS: text} for name, text in EXAMPLES.items()})
    say("two_lines")


def solving() -> None:
    say("system")
    show("pseudoinverse")
    flipbook(systems.terms(POINTS.array), TERMS, height=230)
    say("perpendicular")


def shortest() -> None:
    say("many", A=systems.SINGULAR, b=systems.RIGHT_SIDE)
    flipbook(systems.family(), SHIFT, height=300)
    say("shortest")


def tolerance() -> None:
    say("tolerance")
    controls.switch(INVERT_ALL)
    still(systems.tolerance(INVERT_ALL.value), height=220)


def wobble() -> None:
    say("wobble", nudge=percent(systems.NUDGE))
    controls.buttons(CONDITION)
    flipbook(systems.wobbles(int(CONDITION.value)), ANGLE, height=290, play=True)
    say("condition")
    show("bound")


def truncation() -> None:
    say("blur", length=filters.LENGTH)
    flipbook(filters.truncation(SEED.value), RANK, height=250)
    three_curves(spectrum_curves(filters.problem(SEED.value).svd.s), rank=RANK, height=180)
    say("cut")


def ridge() -> None:
    say("ridge")
    show("filter")
    flipbook(filters.ridge(SEED.value), PENALTY, height=270)
    controls.new_draw(SEED)
    say("choosing")


def longley() -> None:
    say("longley")
    still(fits.longley())
    say("normal")


def pearson() -> None:
    say("total")
    still(fits.pearson(), height=300)
    say("pearson")
    fold("why_total")


def own_table() -> None:
    say("own")
    table = choose_table(TABLE, beside=_render_model_controls)
    is_ordinary, is_ridge = METHOD.value == "ordinary", METHOD.value == "ridge"
    target = chosen_column(TARGET, table)
    model = regression.Model(target, METHOD.value, STANDARDISE.value and not is_ordinary)
    frames = regression.draw_fits(table, model)
    flipbook(frames, RIDGE_EXPONENT, height=260, slider=is_ridge, key=f"fit-{is_ridge}")
    offer_files(regression.list_downloads(table, model, RIDGE_EXPONENT.value))


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    points = POINTS.array
    try:
        total = fit_line(points, total=True).slope
    except InputError:
        say("vertical")
    else:
        snippet(t=points[:, 0], y=points[:, 1], ordinary=fit_line(points).slope, total=total)


def _render_model_controls(table: Data[Table]) -> None:
    choose_column(TARGET, table)
    controls.buttons(METHOD)
    with controls.only_if(METHOD.value != "ordinary", STANDARDISE.name):
        controls.switch(STANDARDISE)


LESSON = Lesson(
    [
        lines,
        exercises.other_units,
        solving,
        shortest,
        tolerance,
        wobble,
        truncation,
        ridge,
        longley,
        pearson,
        own_table,
        remember,
        exercises.shortest_solution,
        exercises.ridge_gain,
        exercises.best_cut,
        in_numpy,
    ],
    SETTINGS,
)
