"""The figures that set the SVD's factors beside NMF's."""

from collections.abc import Sequence

import numpy as np

from core import exact_svd, spectrum_curves
from core.charts.marks import Axis, Chart, Dots, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.models.corpus import Corpus
from core.models.nmf import NMF, nmf
from core.models.pieces import pieces_of
from core.palette import Role
from core.svd.exact import SVD
from core.tables.samples import DIGIT_INK, DIGIT_SHAPE, sample_table
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.fitting import fitting, verdict
from lessons.shared.notation import percent, subscript
from lessons.shared.panels import Cells, Heatmap, Panel
from lessons.shared.text import label
from lessons.shared.visit import visit

from .searches import index_of
from .settings import PATTERN, PIECES, TOPIC

LISTED_TERMS = 5
TILES_ACROSS = 8


@cached
def topics_of(documents: Data[Corpus]) -> NMF:
    matrix = index_of(documents).matrix
    with fitting() as progress:
        return nmf(matrix, min(TOPIC.high, min(matrix.shape) // 2), progress=progress)


@cached
def digit_factors() -> tuple[SVD, NMF]:
    A = sample_table("digits").values.T
    with fitting() as progress:
        return exact_svd(A), nmf(A, PIECES.high, progress=progress)


@drawing
def patterns(documents: Data[Corpus]) -> list[Frame]:
    index = index_of(documents)
    return [
        Frame(
            _pattern(documents.value, index.svd, j),
            stop=j + 1,
            below=curve_charts(index.curves, rank=j + 1, language=visit().language),
            caption=_strongest(documents.value, index.svd.Vt[j]),
        )
        for j in range(min(PATTERN.high, len(index.svd.s)))
    ]


@drawing
def topics(documents: Data[Corpus]) -> list[Frame]:
    corpus, index, fit = documents.value, index_of(documents), topics_of(documents)
    k = len(fit.H)
    errors = {"svd": percent(index.curves.error[k], 4), "nmf": percent(fit.error, 4)}
    caption = f"{label('topics.errors', k=k, **errors)} {verdict(fit.convergence)}"

    def topic(j: int) -> list[Panel]:
        words = _leading_terms(corpus, fit.W[:, j], 2 * LISTED_TERMS)
        columns = words[:LISTED_TERMS], words[LISTED_TERMS:]
        title = label("topics.nmf", j=j + 1)
        return [
            _word_table(columns, title, [label("topics.most"), label("topics.next")], "accent"),
            _by_document(corpus, fit.H[j], label("topics.amount"), "accent"),
        ]

    return [
        Frame(topic(j), stop=j + 1, below=_pattern(corpus, index.svd, j), caption=caption)
        for j in range(k)
    ]


@drawing
def digit(which: int) -> list[Frame]:
    svd, fit = digit_factors()
    k, target = PIECES.high, sample_table("digits").values[which]
    pieces = {"svd": pieces_of(svd.truncate(k), which), "nmf": pieces_of(fit, which)}
    errors = {"svd": percent(spectrum_curves(svd.s).error[k]), "nmf": percent(fit.error)}
    caption = f"{label('topics.errors', k=k, **errors)} {verdict(fit.convergence)}"

    def row(method: str, count: int) -> list[Panel]:
        added = np.pad(pieces[method].weighted[:count], [(0, k - count), (0, 0)])
        total = pieces[method].sums[count - 1].reshape(DIGIT_SHAPE)
        return [
            Heatmap(_tiled(added), DIGIT_INK / 3, label(f"digit.{method}"), weight=3.8),
            Heatmap(total, DIGIT_INK, label("digit.total")),
            Heatmap(target.reshape(DIGIT_SHAPE), DIGIT_INK, label("digit.target")),
        ]

    return [
        Frame(row("svd", count), stop=count, below=row("nmf", count), caption=caption)
        for count in range(1, k + 1)
    ]


def _pattern(corpus: Corpus, svd: SVD, j: int) -> list[Panel]:
    columns = [_leading_terms(corpus, sign * svd.U[:, j], LISTED_TERMS) for sign in (1, -1)]
    title, ends = label("pattern.terms", j=subscript(j + 1)), ["pattern.plus", "pattern.minus"]
    return [
        _word_table(columns, title, [label(end) for end in ends], "u"),
        _by_document(corpus, svd.Vt[j], label("pattern.weight", j=subscript(j + 1)), "v"),
    ]


def _leading_terms(corpus: Corpus, weights: Array, count: int) -> list[str]:
    """Blank where no more terms have a positive weight."""
    words = [corpus.terms[i] for i in np.argsort(-weights)[:count] if weights[i] > 1e-9]
    return words + [""] * (count - len(words))


def _word_table(columns: Sequence[list[str]], title: str, names: list[str], role: Role) -> Cells:
    return Cells(list(zip(*columns, strict=True)), title, role=role, column_names=names, weight=0)


def _by_document(corpus: Corpus, weights: Array, name: str, role: Role) -> Chart:
    places = np.array(corpus.years or range(1, len(weights) + 1), np.float32)
    across = Axis(label("pattern.year" if corpus.years else "pattern.document"), whole=True)
    dots = Dots(places, weights.astype(np.float32), role, size=3 if len(places) > 30 else 5)
    return Chart(across, Axis(name), [Rule(y=0), dots], weight=2)


def _strongest(corpus: Corpus, weights: Array) -> str:
    high, low = corpus.titles[weights.argmax()], corpus.titles[weights.argmin()]
    return label("pattern.ends", high=high, low=low)


def _tiled(pictures: Array) -> Array:
    """Side by side in rows, with a line between them."""
    tiles = pictures.reshape(-1, TILES_ACROSS, *DIGIT_SHAPE).astype(np.float32)
    padded = np.pad(tiles, [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=np.nan)
    return np.block([list(row) for row in padded])[:-1, :-1]
