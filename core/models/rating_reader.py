"""``read_ratings``: from the bytes of a file to who rated what."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

from ..tables.missing_codes import Codes, parse_codes
from ..tables.reading import read_table
from .ratings import Layout, Ratings, ratings_from


def read_ratings(
    data: bytes,
    name: str,
    *,
    layout: Layout = "auto",
    user_column: str | None = None,
    item_column: str | None = None,
    rating_column: str | None = None,
    time_column: str | Literal[False] | None = None,
    day_first: bool | None = None,
    unrated_codes: Codes | None = None,
    ignored_columns: Collection[str] | None = None,
    **table_options: Any,
) -> Ratings:
    """Read ratings from a list of user, item and rating, or from a wide table.

    An option left at None is inferred from the names and the values of the columns.

    Parameters
    ----------
    data : bytes
        The content of any file that ``read_table`` reads.
    name : str
        The file's name.
    layout : {"auto", "list", "wide", "transposed"}
        A list has one rating in each row. A wide table has a row for each user and a column
        for each item; a transposed one has a row for each item.
    user_column, item_column, rating_column : str, optional
        The columns of a list, by name. Without a header they are named "1", "2", and so on.
    time_column : str or False, optional
        The column that orders two ratings of one item by one user; the later one wins. With
        False, or with no times in the file, the later row wins.
    day_first : bool, optional
        Whether 01/02/2024 is the first of February.
    unrated_codes : number, str or a collection of them, optional
        Values that mean "not rated", such as 0 or 99; ``()`` means that none does.
    ignored_columns : collection of str, optional
        The numeric columns of a wide table that hold no ratings.
    **table_options
        Keywords of ``read_table``, such as ``separator`` or ``header``.

    Returns
    -------
    Ratings
        User ``users[t]`` gave item ``items[t]`` the rating ``values[t]``. ``shape`` is users ×
        items, and the indices refer to ``user_names`` and ``item_names``.

    Raises
    ------
    InputError
        If the file holds no ratings, or has two readings. The message names the option to set.

    Examples
    --------
    >>> text = "student,dish,rating\\n1,soup,4\\n1,rice,2\\n2,soup,5\\n3,rice,3"
    >>> ratings = read_ratings(text.encode(), "lunch.csv")
    >>> ratings.shape, ratings.item_names
    ((3, 2), ('soup', 'rice'))
    >>> ratings.users.tolist(), ratings.items.tolist(), ratings.values.tolist()
    ([0, 0, 1, 2], [0, 1, 0, 1], [4.0, 2.0, 5.0, 3.0])
    """
    # Numeric codes are applied to the ratings alone, since 99 may also be a user's number.
    words = [] if unrated_codes is None else parse_codes(unrated_codes, "unrated_codes")[1]
    table = read_table(data, name, **{"missing_codes": words, **table_options})
    ratings = ratings_from(
        table,
        layout,
        user_column=user_column,
        item_column=item_column,
        rating_column=rating_column,
        time_column=time_column,
        day_first=day_first,
        unrated_codes=unrated_codes,
        ignored_columns=ignored_columns,
    )
    return replace(ratings, notes=(*table.notes, *ratings.notes))
