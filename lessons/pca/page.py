"""The lesson plan."""

from core import pca
from core.tables.table import Table
from lessons.shared import controls
from lessons.shared.cache import Data
from lessons.shared.downloads import offer_files
from lessons.shared.figures import figure, flipbook, still, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.snippet import snippet
from lessons.shared.tables import brief, choose_table, chosen_table, sample_data
from lessons.shared.text import fold, label, say, show

from . import cloud, digits, downloads, exercises, measurements, scores, stages
from .settings import (
    ANGLE,
    CENTRE,
    CENTRE_CLOUD,
    COLOUR_BY,
    EXAMPLES,
    FAR_POINTS,
    KEPT,
    POINTS,
    RANK,
    SAMPLES,
    SCORE,
    SETTINGS,
    STAGE,
    STANDARDISE,
    TABLE,
    WORKED,
)


def axes() -> None:
    say("opening")
    figure("points/axes", points=POINTS)
    controls.presets("presets", {name: {POINTS: text} for name, text in EXAMPLES.items()})
    say("names")


def shadows() -> None:
    say("shadows")
    figure("points/shadows", cloud.shadows(POINTS.array), angle=ANGLE)
    say("both")


def worked() -> None:
    say("worked")
    figure("working/sheets", stages.sheets(SAMPLES.value), stage=STAGE)
    with controls.row():
        controls.text_box(SAMPLES)
        controls.presets("worked", {name: {SAMPLES: text} for name, text in WORKED.items()})
    say("recipe")
    fold("why_svd")


def centring() -> None:
    say("centring")
    controls.switch(CENTRE_CLOUD)
    figure("points/axes", points=FAR_POINTS, centre=CENTRE_CLOUD)
    say("centred")


def penguins() -> None:
    say("loadings")
    table = choose_table(TABLE, beside=_render_table_controls)
    choices = table, CENTRE.value, STANDARDISE.value
    overview = measurements.overview(*choices, _get_category_column(table))
    still(overview, height=300, below_height=150)
    offer_files(downloads.list_downloads(table.value, measurements.analysis(*choices)))
    say("standardising")
    if not table.private and table.name == "penguins" and CENTRE.value:
        say("penguins")


def undoing() -> None:
    choices = chosen_table(TABLE), CENTRE.value, STANDARDISE.value
    say("undoing")
    show("rebuild")
    with controls.row():
        _switches()
    flipbook(measurements.rebuilding(*choices), KEPT, height=220)
    three_curves(measurements.curves(*choices), rank=KEPT, height=170)
    say("units")


def pictures() -> None:
    count, pixels = sample_data("digits").value.values.shape
    say("pictures", count=count, pixels=pixels)
    flipbook(digits.along_each_direction(), SCORE, height=130, below_height=130, play=True)
    say("strokes")


def rebuilding() -> None:
    say("rebuilding")
    flipbook(digits.rebuilding(), RANK, height=150, play=True)
    three_curves(digits.curves(), rank=RANK, height=190)
    say("zeros")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    found = pca(POINTS.array)
    x, y = POINTS.array.T
    snippet(x=x, y=y, variances=found.variances.round(12))


def _get_category_column(table: Data[Table]) -> int | None:
    if not 0 <= COLOUR_BY.value <= len(table.value.labels):
        return scores.find_category_column(table)
    return COLOUR_BY.value - 1 if COLOUR_BY.value else None


def _render_table_controls(table: Data[Table]) -> None:
    names = [brief(name) for name in scores.translate_labels(table, table.value.labels)]
    column = _get_category_column(table)
    with controls.only_if(bool(names), COLOUR_BY.name):
        titles = dict(enumerate([label("table.no_colour"), *names[: COLOUR_BY.high]]))
        controls.menu_of(COLOUR_BY, titles, 0 if column is None else column + 1, width=150)
    _switches()


def _switches() -> None:
    controls.switch(CENTRE)
    controls.switch(STANDARDISE)


LESSON = Lesson(
    [
        axes,
        shadows,
        worked,
        centring,
        exercises.which_column,
        penguins,
        undoing,
        pictures,
        rebuilding,
        remember,
        exercises.first_variance,
        exercises.enough_components,
        exercises.no_direction,
        in_numpy,
    ],
    SETTINGS,
)
