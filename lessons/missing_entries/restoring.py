"""The figures that restore a picture."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from core import exact_svd, spectrum_curves
from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.models import completion
from core.models.completion import Completion, Mask, rmse
from core.models.erasing import BRUSH, DAMAGES, erased
from core.palette import Role
from core.pictures.gallery import SAMPLES
from core.pictures.pixels import Pixels, to_pixels
from core.pictures.reading import Picture as Photo
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.fitting import fitting, shortfalls, verdict
from lessons.shared.notation import number, percent
from lessons.shared.panels import Picture
from lessons.shared.pictures import grey_square, sample_picture
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import DAMAGE, PICTURE, STEP, STROKES

ALS_RANK, ALS_PENALTY, SOFT_PENALTY = 12, 80.0, 40.0
# Small enough that too high a rank is free to go wrong.
LIGHT_PENALTY = 10.0
# A change this small is about a tenth of a grey level.
TOLERANCE = 2e-3
RANKS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20)
SHRINKAGES = (10, 20, 50, 100, 200, 300, 500, 1000, 2000, 4000)
STEPS = (1, 2, 3, 4, 6, 8, 10, 14, STEP.high)
SHOWN_VALUES = 20
ERASED_COLOUR = (214, 60, 170)
ROLES: dict[str, Role] = {"ALS": "accent", "Soft-Impute": "rival"}


class Damaged(NamedTuple):
    truth: Array
    gaps: Mask

    @property
    def seen(self) -> Array:
        return np.where(self.gaps, np.nan, self.truth)

    def errors(self, model: Array) -> tuple[float, float]:
        """On the known pixels, and on the erased ones."""
        return rmse(model, self.truth, ~self.gaps), rmse(model, self.truth, self.gaps)

    def marked(self) -> Pixels:
        return to_pixels(np.where(self.gaps[..., None], ERASED_COLOUR, self.truth[..., None]))


def scattered(photo: Data[Photo]) -> Damaged:
    return Damaged(grey_square(photo), erased("scattered"))


@cached
def by_rank(photo: Data[Photo]) -> list[Completion]:
    seen = scattered(photo).seen
    with fitting() as progress:
        return [
            completion.als(seen, k, LIGHT_PENALTY, tolerance=TOLERANCE, progress=progress)
            for k in RANKS
        ]


@cached
def by_shrinkage(photo: Data[Photo]) -> list[Completion]:
    seen = scattered(photo).seen
    with fitting() as progress:
        return [
            completion.soft_impute(seen, penalty, centre=False, tolerance=1e-4, progress=progress)
            for penalty in SHRINKAGES
        ]


def prepare_samples() -> None:
    """Fits that take longer than a click may, and are the same for every visitor."""
    for damage in DAMAGES:
        restorations(sample_picture(PICTURE.default), damage, "")
    for photo in map(sample_picture, SAMPLES):
        restorations(photo, DAMAGE.default, "")
        by_step(photo)


@cached
def restorations(photo: Data[Photo], damage: str, strokes: str) -> tuple[Damaged, list[Completion]]:
    picture = Damaged(grey_square(photo), erased(damage, strokes))
    # With nothing left to fit, one pixel is spared so that the page can still be mended.
    picture.gaps[0, 0] &= not picture.gaps.all()
    return picture, [
        completion.als(picture.seen, ALS_RANK, ALS_PENALTY, tolerance=TOLERANCE),
        completion.soft_impute(picture.seen, SOFT_PENALTY, tolerance=TOLERANCE),
    ]


@cached
def by_step(photo: Data[Photo]) -> dict[str, list[tuple[Pixels, float]]]:
    """Each method's picture after each step, with its error on the erased pixels."""
    picture = scattered(photo)
    runs = {
        "ALS": completion.als_steps(picture.seen, ALS_RANK, ALS_PENALTY),
        "Soft-Impute": completion.soft_impute_steps(picture.seen, SOFT_PENALTY),
    }
    return {
        name: [(to_pixels(X), picture.errors(X)[1]) for X, _ in islice(run, STEP.high)]
        for name, run in runs.items()
    }


@drawing
def eraser(photo: Data[Photo], damage: str, strokes: str) -> object:
    picture, fits = restorations(photo, damage, strokes)
    seen = picture.seen
    filled = {label("method.means"): completion.mean_fill(seen)}
    filled |= {fit.convergence.method: fit.filled for fit in fits}
    errors = {
        label("erase.error", method=name): number(picture.errors(matrix)[1], 3)
        for name, matrix in filled.items()
    }
    along_rows = number(picture.errors(completion.interpolate_rows(seen))[1], 3)
    account = label("erase.caption", error=along_rows)
    return {
        "pictures": [
            Picture(picture.marked(), label("erase.here")),
            *(Picture(to_pixels(matrix), name) for name, matrix in filled.items()),
        ],
        "readouts": {label("erase.share"): percent(picture.gaps.mean(), 2), **errors},
        "caption": f"{account} {shortfalls(*(fit.convergence for fit in fits))}",
        "brush": BRUSH,
        "colour": f"rgb{ERASED_COLOUR}",
        "longest": STROKES.longest,
    }


@drawing
def steps(photo: Data[Photo]) -> list[Frame]:
    picture, runs = scattered(photo), by_step(photo)
    errors = {name: np.array([error for _, error in run]) for name, run in runs.items()}
    counts, means = np.arange(1, STEP.high + 1), completion.mean_fill(picture.seen)
    marks: list[Mark] = [
        Line(counts, errors[name], role, label=name, dashed=name == "ALS")
        for name, role in ROLES.items()
    ]
    marks.append(Rule(y=picture.errors(means)[1], text=label("method.means")))
    axes = Axis(label("fitting.step"), log=True, whole=True), Axis(label("error.erased"))

    def frame(step: int) -> Frame:
        pictures = [Picture(run[step - 1][0], name) for name, run in runs.items()]
        rings = [_ring(step, errors[name][step - 1], role) for name, role in ROLES.items()]
        return Frame([*pictures, Chart(*axes, [*marks, *rings], weight=1.3)], stop=step)

    return [frame(step) for step in STEPS]


@drawing
def ranks(photo: Data[Photo], with_curves: bool) -> list[Frame]:
    picture, fits = scattered(photo), by_rank(photo)
    curves = spectrum_curves(exact_svd(picture.truth).s)
    errors = np.array([picture.errors(fit.model) for fit in fits])
    return [
        Frame(
            [
                Picture(to_pixels(fit.model), "ALS"),
                _error_chart(Axis(label("control.rank"), whole=True), RANKS, errors, place),
            ],
            stop=k,
            caption=f"{_in_words(errors[place])} {verdict(fit.convergence)}",
            below=curve_charts(curves, rank=k, language=visit().language) if with_curves else (),
        )
        for place, (k, fit) in enumerate(zip(RANKS, fits, strict=True))
    ]


@drawing
def shrinkages(photo: Data[Photo]) -> list[Frame]:
    picture, fits = scattered(photo), by_shrinkage(photo)
    errors = np.array([picture.errors(fit.model) for fit in fits])
    spectra = [(exact_svd(fit.filled).s, exact_svd(fit.model).s) for fit in fits]
    # The first value is mostly brightness, and would dwarf the rest.
    top = 1.15 * max(1, *(before[1] for before, _ in spectra))
    places = np.arange(1, SHOWN_VALUES + 1)

    def frame(place: int) -> Frame:
        fit, (before, after) = fits[place], spectra[place]
        bars = [
            Bars(places, before[:SHOWN_VALUES], "muted", label=label("nuclear.taken")),
            Bars(places, after[:SHOWN_VALUES], "sigma", label=label("nuclear.kept")),
        ]
        rank = int((after > 1e-6 * before[0]).sum())
        return Frame(
            [
                Picture(to_pixels(fit.model), "Soft-Impute"),
                Chart(Axis(label("nuclear.index"), whole=True), Axis("σⱼ", (0, top)), bars),
                _error_chart(Axis("λ", log=True), SHRINKAGES, errors, place, weight=1),
            ],
            stop=SHRINKAGES[place],
            caption=" ".join(
                [
                    label("nuclear.rank", rank=rank),
                    _in_words(errors[place]),
                    verdict(fit.convergence),
                ]
            ),
        )

    return [frame(place) for place in range(len(fits))]


def _error_chart(
    axis: Axis, stops: tuple[int, ...], errors: Array, place: int, weight: float = 2
) -> Chart:
    known, hidden = np.array(errors.T)
    marks: list[Mark] = [
        Line(stops, known, "muted", label=label("error.on_known"), dashed=True),
        Line(stops, hidden, "accent", label=label("error.on_erased")),
        _ring(stops[place], known[place], "muted"),
        _ring(stops[place], hidden[place], "accent"),
    ]
    return Chart(
        axis, Axis(label("error.levels"), (0, 1.1 * float(errors.max()) + 1)), marks, weight=weight
    )


def _ring(x: float, y: float, role: Role) -> Dots:
    return Dots([x], [y], role, shape="ring", size=7)


def _in_words(errors: Array) -> str:
    return label("error.both", known=number(errors[0], 3), erased=number(errors[1], 3))
