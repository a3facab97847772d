"""Who rated what, taken from a wide table or from a list of user, item and rating."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..errors import InputError
from ..tables.missing_codes import Codes, detect_missing_codes, format_code, parse_codes
from ..tables.table import Note, Table, note_if, numbered, shorten
from .completion import held_out
from .rating_columns import RatingColumn, Role, get_column, list_columns
from .rating_lists import (
    ListColumns,
    are_designed_pairs,
    find_list_columns,
    find_named_columns,
    find_recurring_keys,
    find_text_ratings,
)
from .rating_tables import find_descriptive_columns, has_shared_scale
from .rating_times import select_latest

type Indices = NDArray[np.intp]
type Layout = Literal["auto", "list", "wide", "transposed"]

LAYOUTS: tuple[Layout, ...] = ("auto", "list", "wide", "transposed")
MAX_RATINGS = 1_100_000
LARGEST_RATING = 1e6
# With more numeric columns, a table is a list only if its names or its keys show that.
MAX_LIST_WIDTH = 4


@dataclass(frozen=True, eq=False)
class Ratings:
    """User ``users[t]`` gave item ``items[t]`` the rating ``values[t]``."""

    users: Indices
    items: Indices
    values: Array
    user_names: tuple[str, ...]
    item_names: tuple[str, ...]
    layout: Layout
    scale: tuple[float, float] = (1.0, 5.0)  # the lowest and the highest rating
    columns: tuple[str, ...] = ()  # of a list: those read as user, item and rating
    repeats: int = 0  # ratings replaced by a later one of the same user and item
    notes: tuple[Note, ...] = ()  # what was inferred or left out

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.user_names), len(self.item_names)

    def only(self, chosen: NDArray[np.bool_] | Indices) -> Ratings:
        return replace(
            self, users=self.users[chosen], items=self.items[chosen], values=self.values[chosen]
        )

    def split(self, seed: int = 0) -> tuple[Ratings, Ratings]:
        """Four fifths to fit, and a fifth to judge the fit by."""
        hidden = held_out(len(self.values), seed=seed)
        return self.only(~hidden), self.only(hidden)

    def most_rated(self, count: int) -> Indices:
        tally = np.bincount(self.items, minlength=self.shape[1])
        return np.sort(np.argsort(-tally, kind="stable")[:count])


def ratings_from(
    table: Table,
    layout: Layout = "auto",
    *,
    user_column: str | None = None,
    item_column: str | None = None,
    rating_column: str | None = None,
    time_column: str | Literal[False] | None = None,
    day_first: bool | None = None,
    unrated_codes: Codes | None = None,
    ignored_columns: Collection[str] | None = None,
) -> Ratings:
    """Return the ratings in ``table``. The options are those of ``read_ratings``."""
    for name, value, choices in [
        ("layout", layout, LAYOUTS),
        ("day_first", day_first, (None, True, False)),
    ]:
        if value not in choices:
            raise InputError("table.option", name=name, value=repr(value))
    codes = None if unrated_codes is None else parse_codes(unrated_codes, "unrated_codes")[0]
    if table.is_sparse:
        return _validate_ratings(_convert_sparse(table, layout, codes))
    columns = list_columns(table)
    names: dict[Role, str | None] = {
        "user": user_column,
        "item": item_column,
        "rating": rating_column,
        "time": time_column or None,
    }
    chosen = {role: get_column(columns, name) for role, name in names.items() if name is not None}
    if len(set(chosen.values())) < len(chosen):
        raise InputError("ratings.same_column")

    if list_roles := _infer_list_columns(table, columns, layout, chosen):
        ratings, rows = _convert_list(list_roles, codes)
    else:
        ratings, rows = _convert_wide(table, columns, layout, chosen, codes, ignored_columns)
    time_columns = [chosen["time"]] if "time" in chosen else []
    if time_column is None:
        time_columns = [c for c in columns if c.name not in ratings.columns and _holds_times(c)]
    return _validate_ratings(_keep_latest(ratings, rows, time_columns, day_first))


def _holds_times(column: RatingColumn) -> bool:
    if column.numbers is None or not column.score_name("time"):
        return column.has_time_values or bool(column.score_name("time"))
    # "Time Bandits" is an item, and "prep time" a duration.
    return column.has_time_values or " " not in column.normalized_name


def _infer_list_columns(
    table: Table, columns: list[RatingColumn], layout: Layout, chosen: Mapping[Role, RatingColumn]
) -> ListColumns | None:
    """Return the user, item and rating columns, or None if ``table`` is wide."""
    if layout in ("wide", "transposed"):
        return None
    known = find_named_columns(columns, chosen)
    if any(column.score_name("rating") > 1 for column in columns):
        _require_filled_keys(columns, known)
    is_required = layout == "list" or "rating" in chosen or {"user", "item"} <= set(chosen)
    if not is_required and _is_wide(table, columns, known):
        return None
    found = find_list_columns(columns, chosen)
    if found is None and is_required:
        raise InputError("ratings.not_a_list")
    return found


def _require_filled_keys(columns: list[RatingColumn], known: Mapping[Role, RatingColumn]) -> None:
    """Raise if one key is ``known``, and the column named for the other is often blank."""
    roles: tuple[Role, ...] = ("user", "item")
    missing_roles = [role for role in roles if role not in known]
    if len(missing_roles) != 1 or len(columns) != 3:
        return
    for column in columns:
        if column.score_name(missing_roles[0]) and column.blank_count:
            raise InputError("ratings.blank", column=shorten(column.name))


def _is_wide(table: Table, columns: list[RatingColumn], known: Mapping[Role, RatingColumn]) -> bool:
    """Return whether ``table`` is wide rather than a list; raise if it could be either."""
    numeric = [column for column in columns if column.numbers is not None]
    named_keys = [column for role, column in known.items() if role in ("user", "item")]
    name_count = len(named_keys) + any(column.score_name("rating") > 1 for column in numeric)
    if name_count == 3 or find_text_ratings(columns, known):
        return False
    descriptive = find_descriptive_columns(numeric, table.values, None)
    item_columns = [column for column in numeric if column.name not in descriptive]
    is_narrow = len(item_columns) <= MAX_LIST_WIDTH
    if not has_shared_scale(item_columns):
        return not (is_narrow or name_count > 1 or find_recurring_keys(columns, known))
    if any(key.is_unique for key in named_keys):
        return True
    keys = find_recurring_keys(columns, known)
    if name_count > 1:
        return not keys and len(named_keys) < 2
    if not keys:
        return True
    if are_designed_pairs(*keys):
        return False
    has_row_names = columns[0].is_unique and columns[0] not in item_columns
    are_text_keys = all(key.numbers is None for key in keys)
    if has_row_names or not (are_text_keys or (is_narrow and not table.missing)):
        return True
    raise InputError("ratings.which_layout")


def _convert_list(columns: ListColumns, codes: list[float] | None) -> tuple[Ratings, Indices]:
    """Return the ratings of a list, and the row of each."""
    user, item, rating = columns
    values = rating.parse_scores() if rating.numbers is None else rating.numbers
    is_rated, notes = _find_rated(values, codes, is_list=True)
    rows = np.flatnonzero(is_rated)
    for key in (user, item):
        if (key.codes[rows] < 0).any():
            raise InputError("ratings.blank", column=shorten(key.name))
    (user_names, users), (item_names, items) = user.encode_rows(rows), item.encode_rows(rows)
    ratings = Ratings(users, items, values[rows], user_names, item_names, "list")
    return replace(ratings, columns=tuple(c.name for c in columns), notes=tuple(notes)), rows


def _convert_wide(
    table: Table,
    columns: list[RatingColumn],
    layout: Layout,
    chosen: Mapping[Role, RatingColumn],
    codes: list[float] | None,
    ignored_columns: Collection[str] | None,
) -> tuple[Ratings, Indices]:
    """Return the ratings of a wide or transposed table, and the row of each."""
    numeric = [column for column in columns if column.numbers is not None]
    if ignored_columns is None:
        ignored_columns = find_descriptive_columns(numeric, table.values, codes)
    elif isinstance(ignored_columns, str):
        ignored_columns = [ignored_columns]
    ignored = {*(get_column(columns, name) for name in ignored_columns), *chosen.values()}
    descriptive = [column for column in columns if column.numbers is None or column in ignored]
    known = find_named_columns(descriptive, chosen)
    if layout == "auto":
        layout = "transposed" if "item" in known and "user" not in known else "wide"
    key = known.get("item" if layout == "transposed" else "user")
    if key is None and columns[0] in ignored and columns[0].is_unique and not table.labels:
        key = columns[0]

    indices = [index for index, column in enumerate(numeric) if column not in ignored]
    values = table.values[:, indices]
    is_rated, notes = _find_rated(values, codes, is_list=False)
    notes += note_if("ignored_columns", [c.name for c in numeric if c in ignored and c is not key])
    rows, column_indices = np.nonzero(is_rated)
    row_labels = (c.texts for c in columns if c.numbers is None and not _holds_times(c))
    row_names, row_indices = next(row_labels, numbered(len(values))), np.arange(len(values))
    if key and not key.blank_count and any(map(_holds_times, descriptive)):
        # A form that one user submitted twice has two rows for that user.
        row_names, row_indices = key.encode_rows(row_indices)
    elif key:
        row_names = tuple(map(key.get_text, range(len(values))))
    column_names = tuple(numeric[index].name for index in indices)
    ratings = Ratings(
        row_indices[rows], column_indices, values[is_rated], row_names, column_names, "wide"
    )
    return _apply_layout(replace(ratings, notes=tuple(notes)), layout), rows


def _convert_sparse(table: Table, layout: Layout, codes: list[float] | None) -> Ratings:
    if layout == "list":
        raise InputError("ratings.not_a_list")
    entries = table.values.tocoo()
    names = numbered(entries.shape[0]), table.column_labels
    is_rated, notes = _find_rated(entries.data, codes, is_list=True)
    ratings = Ratings(entries.row, entries.col, entries.data, *names, "wide", notes=tuple(notes))
    return _apply_layout(ratings.only(is_rated), layout)


def _apply_layout(wide: Ratings, layout: Layout) -> Ratings:
    if layout != "transposed":
        return wide
    names = wide.item_names, wide.user_names
    return Ratings(wide.items, wide.users, wide.values, *names, layout, notes=wide.notes)


def _find_rated(
    values: Array, codes: list[float] | None, *, is_list: bool
) -> tuple[NDArray[np.bool_], list[Note]]:
    """Return which ``values`` are ratings, and a note of the codes among them."""
    is_known = ~np.isnan(values)
    if codes is None and is_known.any():
        known = values[is_known]
        detected = detect_missing_codes(known[:, None])
        for code in detected:
            # A scale of ratings does not jump from a negative number to the positive ones.
            if not code.is_certain and code.value > 0:
                raise InputError("ratings.ambiguous_code", code=format_code(code.value))
        codes = [code.value for code in detected]
        if not codes and _has_ambiguous_zeros(known, is_full=not is_list and bool(is_known.all())):
            raise InputError("ratings.ambiguous_code", code="0")
    is_code = np.isin(values, codes or [])
    found = list(map(format_code, np.unique(values[is_code]).tolist()))
    return is_known & ~is_code, note_if("unrated_codes", found)


def _has_ambiguous_zeros(values: Array, *, is_full: bool) -> bool:
    """Return whether 0 could mean "not rated": it fills a table, or outnumbers each rating."""
    zero_count = np.count_nonzero(values == 0)
    if 10 * zero_count <= len(values):
        return False
    counts = np.unique(values[values != 0], return_counts=True)[1]
    is_commonest = len(counts) > 2 and values.min() == 0 and zero_count > 1.5 * counts.max()
    return bool(is_full or is_commonest)


def _keep_latest(
    ratings: Ratings, rows: Indices, time_columns: list[RatingColumn], day_first: bool | None
) -> Ratings:
    if not len(rows):
        return ratings
    pairs = ratings.users * ratings.shape[1] + ratings.items
    latest, names = select_latest(pairs, ratings.values, rows, time_columns, day_first)
    notes = (*ratings.notes, *note_if("time_columns", names))
    return replace(ratings.only(latest), repeats=len(pairs) - len(latest), notes=notes)


def _validate_ratings(ratings: Ratings) -> Ratings:
    """Return ``ratings`` with its scale, if they are within the limits."""
    count = len(ratings.values)
    if not 1 <= count <= MAX_RATINGS:
        raise InputError("ratings.count", count=f"{count:,}", low=1, high=f"{MAX_RATINGS:,}")
    if min(ratings.shape) < 2:
        raise InputError("ratings.one_line")
    if np.abs(ratings.values).max() > LARGEST_RATING:
        raise InputError("ratings.too_large", limit=f"{LARGEST_RATING:,.0f}")
    return replace(ratings, scale=(float(ratings.values.min()), float(ratings.values.max())))
