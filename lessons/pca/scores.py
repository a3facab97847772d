"""The scatter plot of a table's first two scores, coloured by category and with named points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal
from unicodedata import east_asian_width

import numpy as np

from core.charts.marks import Axis, Chart, Dots, Mark, Note
from core.checks import Array
from core.palette import Role
from core.tables.table import Table, spread_rows
from lessons.shared.cache import Data, cached
from lessons.shared.notation import subscript
from lessons.shared.tables import brief, row_names
from lessons.shared.text import label, label_group

DRAWN_ROWS = 1500
MAX_NAMED_POINTS = 15
MAX_NAME_CANDIDATES = 300
MAX_NAME_LENGTH = 14
# The size of one character of a name, as fractions of the plot's width and height.
CHARACTER_WIDTH, CHARACTER_HEIGHT = 0.026, 0.09
AXIS_MARGIN = 0.12
CATEGORY_STYLES: list[tuple[Role, Literal["circle", "triangle", "square", "ring", "cross"]]] = [
    ("accent", "circle"),
    ("rival", "triangle"),
    ("ink", "square"),
    ("exact", "ring"),
    ("randomized", "cross"),
    ("outside", "circle"),
    ("inside", "triangle"),
    ("exact", "square"),
    ("accent", "ring"),
    ("sigma", "cross"),
    ("ink", "ring"),
    ("muted", "circle"),
]


@cached
def count_categories(table: Data[Table]) -> list[int]:
    """Return the number of distinct values in each label column."""
    return [len(set(column)) for column in table.value.labels.values()]


def find_category_column(table: Data[Table]) -> int | None:
    """Return the index of the first label column that divides the rows into a few groups."""
    limit = min(len(CATEGORY_STYLES), table.value.values.shape[0] - 1)
    return next((i for i, count in enumerate(count_categories(table)) if 1 < count <= limit), None)


def translate_labels(table: Data[Table], labels: Iterable[str]) -> list[str]:
    """Return a sample's ``labels`` in the page's language, and an upload's unchanged."""
    translations = {} if table.private else label_group("table.sample")
    return [translations.get(text, text) for text in labels]


def draw_scores(
    table: Data[Table], rows: np.ndarray, scores: Array, category_column: int | None
) -> Chart:
    """``scores`` has a row for each of ``rows`` of ``table``, and two columns."""
    lows, spans = scores.min(axis=0), np.ptp(scores, axis=0)
    # Scores that are only roundoff would otherwise be stretched over the whole axis.
    spans = np.where(spans > 1e-9 * spans.max(), spans, spans.max() or 1)
    lows, spans = lows - AXIS_MARGIN * spans, (1 + 2 * AXIS_MARGIN) * spans
    positions = (scores - lows) / spans
    outermost = np.argsort(-np.square(positions - positions.mean(axis=0)).sum(axis=1))
    shown = np.union1d(spread_rows(len(rows), DRAWN_ROWS), outermost[:MAX_NAME_CANDIDATES])
    marks = _draw_categories(_get_labels(table, category_column, rows[shown]), scores[shown])

    counts = count_categories(table)
    if 2 * max(counts, default=0) > len(rows):
        candidates = outermost[:MAX_NAME_CANDIDATES]
        names = _get_labels(table, counts.index(max(counts)), rows[candidates])
        if not table.private:
            # Only some of a sample's row names are translated.
            translated = set(label_group(f"tables.rows.{table.name}").values())
            names = [name if name in translated else "" for name in names]
        centres = _place_names(names, positions[candidates])
        for index, centre in centres.items():
            note_x, note_y = (lows + spans * centre).tolist()
            marks.append(Note(note_x, note_y, brief(names[index], MAX_NAME_LENGTH)))
        named = scores[candidates[list(centres)]]
        marks.append(Dots(named[:, 0], named[:, 1], shape="ring", size=5))
    x, y = (
        Axis(label("table.score", v=f"v{subscript(i + 1)}"), (float(low), float(low + span)))
        for i, (low, span) in enumerate(zip(lows, spans, strict=True))
    )
    return Chart(x, y, marks, weight=7)


def _get_labels(table: Data[Table], column_index: int | None, rows: np.ndarray) -> Sequence[str]:
    if column_index is None:
        return []
    if column_index == 0:
        return row_names(table, rows)
    column = list(table.value.labels.values())[column_index]
    return translate_labels(table, (column[i] for i in rows))


def _draw_categories(categories: Sequence[str], scores: Array) -> list[Mark]:
    """Return one mark for each category. The least frequent ones share the last style."""
    if not categories:
        return [Dots(scores[:, 0], scores[:, 1], "u", size=3, opacity=0.7)]
    counts = Counter(categories)
    names = list(counts)
    if len(names) > len(CATEGORY_STYLES):
        names = [name for name, _ in counts.most_common(len(CATEGORY_STYLES) - 1)]
    titles = [brief(name) or label("table.blank") for name in names]
    if len(names) < len(counts):
        titles.append(label("table.other", count=len(counts) - len(names)))
    indices = {name: index for index, name in enumerate(names)}
    groups = np.array([indices.get(name, len(names)) for name in categories])
    return [
        Dots(x, y, role, label=title, shape=shape, size=3, opacity=0.75)
        for index, (title, (role, shape)) in enumerate(zip(titles, CATEGORY_STYLES, strict=False))
        for x, y in [scores[groups == index].T]
    ]


def _place_names(names: Sequence[str], positions: Array) -> dict[int, Array]:
    """Return, by index, the centre of each name that fits above or below its point.

    Positions are fractions of the plot's width and height. Earlier names take priority.
    """
    centres: dict[int, Array] = {}
    boxes: list[tuple[Array, Array]] = []
    for index, (name, point) in enumerate(zip(names, positions, strict=True)):
        length = sum(1 + (east_asian_width(char) == "W") for char in name[:MAX_NAME_LENGTH])
        half_size = np.array([CHARACTER_WIDTH * length, CHARACTER_HEIGHT]) / 2
        offset = np.array([0, np.copysign(0.7 * CHARACTER_HEIGHT, point[1] - 0.5)])
        for centre in np.clip([point + offset, point - offset], half_size, 1 - half_size):
            # The box includes the point, so that no other name stands next to it.
            box = (centre + np.array([centre[0], point[1]])) / 2, half_size + np.abs(offset) / 2
            if name and not any((abs(box[0] - c) < box[1] + size).all() for c, size in boxes):
                centres[index] = centre
                boxes.append(box)
                break
        if len(centres) == MAX_NAMED_POINTS:
            break
    return centres
