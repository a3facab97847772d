"""Finding the user, item and rating columns of a list with one rating in each row."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..tables.table import shorten
from .rating_columns import AGGREGATE_NAME, Indices, RatingColumn, Role

# Without names, keys are searched for among this many leading columns.
MAX_KEY_CANDIDATES = 6
# In a list, at least this share of the rows hold a pair of user and item that no other row has.
MIN_UNIQUE_PAIR_SHARE = 0.7
MIN_AVOIDED_REPEATS = 6
MAX_SCALE_VALUE = 10


class ListColumns(NamedTuple):
    user: RatingColumn
    item: RatingColumn
    rating: RatingColumn


def find_named_columns(
    columns: list[RatingColumn], chosen: Mapping[Role, RatingColumn]
) -> dict[Role, RatingColumn]:
    """Return ``chosen``, with the user and item columns whose names and values agree."""
    found = dict(chosen)
    roles: tuple[Role, ...] = ("user", "item")
    for role in roles:
        named = [c for c in columns if c not in found.values() and c.score_name(role)]
        named = [column for column in named if column.is_key_like]
        if role not in found and named:
            found[role] = max(named, key=lambda column: column.score_name(role))
    return found


def find_list_columns(
    columns: list[RatingColumn], chosen: Mapping[Role, RatingColumn]
) -> ListColumns | None:
    """Complete the ``chosen`` roles from names and values; return None if no columns fit them."""
    known = _check_named_keys(columns, chosen)
    keys = _find_keys(columns, known)
    if keys is None:
        return None
    user, item = keys
    if "rating" in known:
        return ListColumns(user, item, known["rating"])
    if text_ratings := find_text_ratings(columns, known):
        return ListColumns(user, item, text_ratings)
    candidates = _list_rating_candidates(columns, user, item, known.get("time"))
    if len(candidates) > 1:
        raise _make_ambiguity_error("rating", candidates)
    return ListColumns(user, item, candidates[0]) if candidates else None


def find_text_ratings(
    columns: list[RatingColumn], known: Mapping[Role, RatingColumn]
) -> RatingColumn | None:
    """Return a column of labels named as the rating, if the keys are named and no number is."""
    named = [column for column in columns if column.score_name("rating")]
    if {"user", "item"} <= set(known) and all(column.numbers is None for column in named):
        return next((column for column in named if column.score_name("rating") > 1), None)
    return None


def find_recurring_keys(
    columns: list[RatingColumn], known: Mapping[Role, RatingColumn]
) -> tuple[RatingColumn, RatingColumn] | None:
    """Return the first two columns that recur while their pairs hardly do, as a list's keys."""
    for keys, share in _rank_key_pairs(columns, known).items():
        if share >= MIN_UNIQUE_PAIR_SHARE and all(map(_is_recurring, keys)):
            return keys
    return None


def are_designed_pairs(user: RatingColumn, item: RatingColumn) -> bool:
    """Return whether pairs repeat far less often than those of two independent columns would."""
    row_count = len(user.codes)
    # Shuffling one column keeps both distributions, and gives the rate of chance repeats.
    shuffled = np.random.default_rng(0).permutation(item.codes)
    expected = row_count * (1 - _compute_unique_share(user.codes, shuffled))
    repeat_count = row_count * (1 - _compute_unique_share(user.codes, item.codes))
    is_grouped = np.count_nonzero(np.diff(user.codes)) < user.distinct_count and row_count >= 20
    return (is_grouped and 10 * repeat_count <= row_count) or (
        4 * repeat_count <= expected and expected - repeat_count >= MIN_AVOIDED_REPEATS
    )


def _compute_unique_share(users: Indices, items: Indices) -> float:
    """Return the number of distinct pairs of ``users`` and ``items``, over the number of rows."""
    pairs = np.sort((users + 1) * (items.max() + 2) + items)
    return (1 + int(np.count_nonzero(np.diff(pairs)))) / len(pairs)


def _check_named_keys(
    columns: list[RatingColumn], chosen: Mapping[Role, RatingColumn]
) -> dict[Role, RatingColumn]:
    """Return the named keys, corrected where the values contradict the best name."""
    known = find_named_columns(columns, chosen)
    if "item" in chosen or not {"user", "item"} <= set(known):
        return known
    user, item = known["user"], known["item"]
    others = [c for c in columns if c not in known.values() and c.is_key_like and _is_recurring(c)]
    if item.is_unique and item.score_name("item") == 1 and any(c.numbers is None for c in others):
        del known["item"]  # the title of each review, and not of an item
        return known
    # Of restaurant and dish, or artist and song, the item is the one that a user rates once.
    threshold = _compute_unique_share(user.codes, item.codes) + 0.1
    for rival in (column for column in others if column.score_name("item")):
        if (share := _compute_unique_share(user.codes, rival.codes)) > threshold:
            known["item"], threshold = rival, share
    return known


def _is_recurring(column: RatingColumn) -> bool:
    return 1.25 * column.distinct_count <= len(column.codes)


def _is_time(column: RatingColumn, columns: list[RatingColumn]) -> bool:
    """Large numbers in the first two columns are more likely identifiers than Unix times."""
    is_leading_number = column.numbers is not None and column in columns[:2] and len(columns) < 4
    return bool(column.score_name("time")) or (column.has_time_values and not is_leading_number)


def _rank_key_pairs(
    columns: list[RatingColumn], known: Mapping[Role, RatingColumn]
) -> dict[tuple[RatingColumn, RatingColumn], float]:
    """Return each possible pair of user and item, in the file's order, with its unique share."""
    best_score = max(c.score_name("rating") if c.numbers is not None else 0 for c in columns)
    candidates = [
        column
        for column in columns[: 3 * MAX_KEY_CANDIDATES]
        if column not in known.values()
        and not ("rating" not in known and 0 < best_score == column.score_name("rating"))
        and not _is_time(column, columns)
        and column.is_key_like
        and column.distinct_count > 1
    ]
    # A column without repeats numbers the rows, unless nothing else could be a key.
    repeating = [c for c in candidates if c.distinct_count + c.blank_count < len(c.codes)]
    for keys in (repeating[:MAX_KEY_CANDIDATES], candidates[:MAX_KEY_CANDIDATES]):
        if "user" in known or "item" in known:
            pairs = [(known.get("user", key), known.get("item", key)) for key in keys]
        else:
            pairs = list(combinations(keys, 2))
        shares = {
            pair: _compute_unique_share(pair[0].codes, pair[1].codes)
            for pair in pairs
            if "rating" in known or _list_numeric_columns(columns, *pair, known.get("time"))
        }
        if shares:
            return shares
    return {}


def _find_keys(
    columns: list[RatingColumn], known: Mapping[Role, RatingColumn]
) -> tuple[RatingColumn, RatingColumn] | None:
    if "user" in known and "item" in known:
        return known["user"], known["item"]
    shares = _rank_key_pairs(columns, known)
    if not shares:
        return None
    # Ratings that were given twice lower the share of the true pair a little.
    threshold = 0.85 * max(shares.values())
    best, *rivals = (pair for pair, share in shares.items() if share >= threshold)
    for rival in rivals:
        old, new = ([c for c in a if c not in b] for a, b in ((best, rival), (rival, best)))
        ratings = _list_rating_candidates(columns, *best, known.get("time"))
        if "rating" not in known and any(column in ratings for column in new):
            continue
        # A title or a genre repeats what an identifier says, and is no rival to it.
        keys = [key for key in best if 2 * key.distinct_count <= len(key.codes)]
        is_equivalent = all(any(map(column.is_determined_by, keys)) for column in new)
        if not is_equivalent and shares[rival] >= shares[best]:
            role: Role = "user" if best[0] in old and "user" not in known else "item"
            raise _make_ambiguity_error(role, [old[0], new[-1]])
    return best


def _list_numeric_columns(
    columns: list[RatingColumn], user: RatingColumn, item: RatingColumn, time: RatingColumn | None
) -> list[RatingColumn]:
    return [
        column
        for column in columns
        if column.numbers is not None
        and column not in (user, item, time)
        and (column.score_name("rating") or not _is_time(column, columns))
    ]


def _list_rating_candidates(
    columns: list[RatingColumn], user: RatingColumn, item: RatingColumn, time: RatingColumn | None
) -> list[RatingColumn]:
    """Return the numeric columns that pass each test which at least one of them passes."""
    candidates = _list_numeric_columns(columns, user, item, time)
    if len(candidates) < 2:
        return candidates

    def is_attribute(column: RatingColumn) -> bool:
        """An item's average or a user's age is constant for that item or user."""
        keys = filter(_is_recurring, (user, item))
        return column.distinct_count < 2 or any(map(column.is_determined_by, keys))

    def is_on_scale(column: RatingColumn) -> bool:
        assert column.numbers is not None
        return bool(np.nanmedian(np.abs(column.numbers)) <= MAX_SCALE_VALUE)

    candidates = [c for c in candidates if not is_attribute(c)] or candidates
    best_score = max(column.score_name("rating") for column in candidates)
    candidates = [c for c in candidates if c.score_name("rating") == best_score]
    individual = [c for c in candidates if not AGGREGATE_NAME.fullmatch(c.normalized_name)]
    candidates = individual or candidates
    return list(filter(is_on_scale, candidates)) or candidates


def _make_ambiguity_error(role: Role, columns: list[RatingColumn]) -> InputError:
    first, second = (shorten(column.name) for column in columns[:2])
    return InputError(f"ratings.ambiguous_{role}", first=first, second=second)
