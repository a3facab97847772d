"""Signs that a first row of numbers names the columns, judged against the ``data`` below it."""

import re
from collections.abc import Sequence

import numpy as np

from ..checks import Array

YEARS = (1800, 2100)
LONGEST_STEP_IN_YEARS = 10


def counts_from(start: int, names: Array) -> bool:
    return len(names) > 1 and bool((names == start + np.arange(len(names))).all())


def are_years(names: Array, data: Array) -> bool:
    def within(values: Array) -> np.ndarray:
        return (values >= YEARS[0]) & (values <= YEARS[1])

    return bool(
        _whole(names) and within(names).all() and 2 * within(data).sum() < max(1, data.size)
    )


def run_on(years: Array) -> bool:
    return is_ordered(years) and bool(np.abs(np.diff(years)).min() <= LONGEST_STEP_IN_YEARS)


def is_periodic(names: Sequence[object]) -> bool:
    """Return whether two or more distinct ``names`` repeat in order, as under merged groups."""
    period = list(dict.fromkeys(names))
    return 1 < len(period) < len(names) and list(names) == period * (len(names) // len(period))


def are_item_numbers(names: Array, data: Array) -> bool:
    """Return whether ``names`` are sorted identifiers above unsorted ``data``, as in a pivot."""
    known = data[np.isfinite(data)]
    if (
        len(names) < 4
        or len(data) < 3
        or not len(known)
        or not (_whole(names) and is_ordered(names))
    ):
        return False
    is_sorted = any(is_ordered(row[np.isfinite(row)]) for row in data if np.isfinite(row).sum() > 4)
    return bool(not is_sorted and np.sort(names)[-2] > known.max() + np.ptp(known))


def are_pivot_columns(names: Array, data: Array) -> bool:
    """Return whether ``names`` are the sorted identifiers of a pivot saved without its index."""
    known = data[np.isfinite(data)]
    if len(names) < 4 or len(data) < 3 or not 0 < len(known) < data.size:
        return False
    is_off_scale = counts_from(1, names) and names[-1] > known.max()
    is_sparse = counts_from(1, names) and 10 * len(known) < 9 * data.size
    return bool(is_off_scale or is_sparse or are_item_numbers(names, data))


def is_labelled_axis(label: str, labels: Sequence[str], names: Array, data: Array) -> bool:
    """Return whether ``names`` could be sizes or hours, with ``label`` naming the ``labels``."""
    if len(names) < 3 or not is_ordered(names) or label in labels:
        return False
    form, forms = _get_label_form(label), set(map(_get_label_form, labels))
    if form in forms and form in ("letter", "numbered"):  # one series, as a, b, c or r1, r2, r3
        return False
    is_distinctive = len(names) > 3 or form not in forms or names[0] >= 10
    if _evenly_spaced(names) and names[0] < names[1] and is_distinctive:
        return not any(map(_evenly_spaced, data[:2])) or (form not in forms and form == "lower")
    is_heading = form == "lower" or (form == "other" and forms <= {"letter", "numbered"})
    return is_heading and form not in forms and _whole(names) and not all(map(is_ordered, data))


def _get_label_form(label: str) -> str:
    if re.search(r"\d", label):
        return "numbered"
    if len(label) == 1:
        return "letter"
    return "lower" if label.islower() else "other"


def is_default_header(names: Array, data: Array) -> bool:
    """Return whether ``names`` count from 0 above ``data`` that follows no such pattern."""
    return (
        len(names) > 3 and len(data) > 1 and counts_from(0, names) and not _evenly_spaced(data[0])
    )


def is_scale(names: Array, data: Array, labelled: bool) -> bool:
    """Column numbers, wavelengths or the like: in order, and unlike what stands under them."""
    known = data[np.isfinite(data)]
    if not is_ordered(names) or not len(known) or _evenly_spaced(data[0]):
        return False
    fractional = _whole(names) and np.mean(known % 1 > 0) > 0.5
    if counts_from(0, names) and fractional:
        return True
    counting = len(names) > 3 and (counts_from(0, names) or counts_from(1, names))
    far = len(data) > 1 and names.min() > known.max() + np.ptp(known)
    if labelled:
        is_axis = _evenly_spaced(names) and fractional
        return bool(counting or far or is_axis or are_item_numbers(names, data))
    outside = not ((data >= names).any(axis=0) & (data <= names).any(axis=0)).any()
    return bool(len(data) > 2 and len(names) > 4 and (far or (_evenly_spaced(names) and outside)))


def _whole(names: Array) -> bool:
    return bool((names == np.rint(names)).all())


def is_ordered(names: Array) -> bool:
    steps = np.diff(names)
    return len(names) > 1 and bool((steps > 0).all() or (steps < 0).all())


def _evenly_spaced(values: Array) -> bool:
    return len(values) > 2 and bool(np.allclose(np.diff(values), values[1] - values[0]))
