"""Finding the rows of a grid that name its columns."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from .grid import Index, Indices
from .key_columns import IDENTIFIER_NAME, LABEL_NAME, is_key_name
from .numeric_headers import (
    are_pivot_columns,
    are_years,
    counts_from,
    is_default_header,
    is_labelled_axis,
    is_ordered,
    is_periodic,
    is_scale,
    run_on,
)
from .profile import SEARCHED_ROWS, GridProfile
from .table import shorten
from .totals import SUMMARY

MAX_GROUP_ROWS = 3
BRACKETED = re.compile(r"[(\[].*[)\]]")
# The label of a header row that describes the columns.
DESCRIPTION_LABEL = re.compile(r"units?|type|label|description|text|单位|[(\[].*", re.I)
ABSENCE = re.compile(
    r"abs(ent)?|sick|ill|excused|exempt|refused|pending|dn[fs]|缺[考席勤]|请假", re.I
)


class Header(NamedTuple):
    rows: list[int]  # of the grid; empty if there is no header
    name_row: int | None  # the one of ``rows`` that has the column names
    data_start: int  # an index into ``GridProfile.rows``
    index_column_count: int = 0  # columns of a pandas index, named by the last of ``rows``


class HeaderSearch(GridProfile):
    def find_header(self, header: bool | None) -> Header:
        """Return the header. ``header`` says whether there is one; None infers that."""
        if header is not False and (found := self._find_pandas_header()):
            return found
        top, start = self._head(header)
        if top is None:
            return Header([], None, start)
        for is_header_row in (self._is_subheader, self._is_units):
            if start < len(self.rows) and is_header_row(self.rows[start]):
                start += 1
        return Header(self._find_header_rows(top, start), top, start)

    def _find_pandas_header(self) -> Header | None:
        """Return a header whose last row names the index and is blank above the values."""
        for index in range(1, min(len(self.rows) - 1, SEARCHED_ROWS)):
            row = int(self.rows[index])
            count = int(self.filled[row].sum())
            columns = self.used[self.used >= count]
            if not self.word[row, :count].all() or not len(columns):
                continue
            first = index
            while (
                first
                and self.grid.lines[self.rows[first]] == self.grid.lines[self.rows[first - 1]] + 1
            ):
                if self.separator != " " and not self.filled[self.rows[first - 1], columns[0]]:
                    break
                first -= 1
            levels = self.rows[first:index].tolist()
            if (
                not 0 < len(levels) <= MAX_GROUP_ROWS
                or self.number[self.rows[:first]].sum() > first
            ):
                continue
            if self.separator == " " and self._is_printed_level(levels, count):
                return Header([levels[-1], row], levels[-1], index + 1, count)
            if self.separator != " " and self._are_column_levels(levels, index, columns):
                return Header([*levels, row], levels[-1], index + 1, count)
        return None

    def _is_printed_level(self, levels: list[int], index_column_count: int) -> bool:
        """Return whether the last of ``levels`` names the columns of a printed data frame."""
        row, lengths = levels[-1], self.grid.lengths
        value_count = self.width - index_column_count
        if lengths[row] not in (value_count, value_count + 1) or index_column_count > 1:
            return False
        if self.number[levels[:-1]].any() or (lengths[levels[:-1]] >= self.width).any():
            return False
        columns = np.arange(lengths[row] - value_count, lengths[row])
        names = self.cells.rough(row, columns)
        is_sorted = is_ordered(names) or is_periodic(names.tolist())
        is_named = lengths[row] == value_count or self.word[row, 0]
        return bool(self.word[row, columns].all() or (is_sorted and is_named))

    def _are_column_levels(self, levels: list[int], index: int, columns: Indices) -> bool:
        """Return whether ``levels``, above ``rows[index]``, are those of a pandas MultiIndex."""
        if len(levels) < 2 or not self.filled[levels[-1], columns].all():
            return False
        names = [self.grid.text(level, columns) for level in levels]
        is_merged = ["" in level or len(set(level)) < len(level) for level in names]
        has_corner = self.filled[levels[0], : columns[0]].any()
        if is_merged[0] and (not has_corner or is_periodic(names[-1])):
            return True
        if not self.word[levels][:, columns].all():
            return False
        return not self.filled[levels, 0].any() or is_merged[0] or self._is_column_name(index, 0)

    def _is_column_name(self, index: int, column: Index) -> bool:
        """Return whether the label in ``rows[index]`` names ``column`` and is no value of it."""
        label, *below = self.grid.text(self.rows[index : index + SEARCHED_ROWS], column)
        if is_key_name(label) or LABEL_NAME.fullmatch(label) or DESCRIPTION_LABEL.fullmatch(label):
            return True
        digit_count = sum(text[:1].isdigit() for text in below)
        return not any(map(str.isdigit, label)) and 2 * digit_count > len(below)

    def _is_worded_data(self, index: int) -> bool:
        """Return whether ``rows[index]`` is labelled data with words in place of its numbers."""
        row, below = self.rows[index], self.rows[index + 1 : index + SEARCHED_ROWS]
        if not self.word[row, self.textual].any() or self._is_column_name(index, self.textual[0]):
            return False
        texts = self.grid.text(row, self.numeric)
        if any(map(BRACKETED.fullmatch, texts)):
            return False
        worded = below[self.word[below][:, self.numeric].any(axis=1)]
        is_recurring = any(set(texts) & set(self.grid.text(i, self.numeric)) - {""} for i in worded)
        is_uniform = len(texts) > 1 and len(set(texts)) == 1
        return is_uniform or is_recurring or any(map(ABSENCE.fullmatch, texts))

    def _find_header_rows(self, top: int, start: int) -> list[int]:
        """Return row ``top``, the rows of group names above it, and those before ``start``."""
        first = int(np.searchsorted(self.rows, top))
        if self.separator == " ":  # which columns a shorter row spans is unknown
            return [top]
        for _ in range(MAX_GROUP_ROWS):
            if not first or not self._is_group_row(self.rows[first - 1], self.rows[first]):
                break
            first -= 1
        return [int(row) for row in self.rows[first:start]]

    def _is_group_row(self, row: Index, next_row: Index) -> bool:
        """Return whether ``row`` names groups of the columns that ``next_row`` names."""
        filled = np.flatnonzero(self.filled[row])
        is_adjacent = self.grid.lines[next_row] - self.grid.lines[row] == 1
        is_aligned = self.separator is None or self.grid.lengths[row] == self.grid.lengths[next_row]
        if not is_adjacent or not is_aligned or filled[-1] <= self.used[0]:
            return False
        if len(filled) != 2 or filled[0] > self.used[0] or self._is_merged(next_row):
            return True
        key, value = self.grid.text(row, filled)  # an export detail, such as "Rows,150"
        return not (key.endswith((":", "：")) or any(map(str.isdigit, value)))

    def _is_merged(self, row: Index) -> bool:
        """Return whether ``row`` has blank or repeated names above the numeric columns."""
        names = self.grid.text(row, self.numeric[self.numeric > self.used[0]])
        return "" in names or len(set(names)) < len(names)

    def _has_years(self, row: Index) -> bool:
        """Return whether the numbers in ``row`` are years, unlike those below it."""
        columns = self.numeric[self.number[row, self.numeric]]
        below = self.rows[self.rows > row][:SEARCHED_ROWS]
        names, data = self.cells.rough(row, columns), self.cells.rough(below, columns)
        return len(columns) > 1 and are_years(names, data)

    def _is_subheader(self, row: Index) -> bool:
        """Return whether ``row`` holds years or repeated numbers under merged group names."""
        if not self._is_merged(self.rows[self.rows < row][-1]):
            return False
        is_unlabelled = len(self.textual) > 0 and not self.filled[row, self.textual].any()
        is_repeated = is_unlabelled and is_periodic(self.grid.text(row, self.numeric))
        return is_repeated or self._has_years(row)

    def _head(self, header: bool | None) -> tuple[int | None, int]:
        """The header's row, if there is one, and the place in ``rows`` where the data starts."""
        rows = self.rows[:SEARCHED_ROWS].tolist()
        first = next((i for i, row in enumerate(rows) if not self._is_title(row)), 0)
        if header is False:
            return None, self._first_of_data(first)
        for i in reversed(range(first, len(rows) - 1)):
            if self._is_worded(rows[i]) and self._is_preamble(rows[first:i], rows[i]):
                return self._best_header(rows, i)
        for i in range(first, len(rows)):
            if self._is_preamble(rows[first:i], rows[i]) and self._is_numeric_header(i, header):
                return rows[i], i + 1
        return (rows[first], first + 1) if header else (None, self._first_of_data(first))

    def _first_of_data(self, index: int) -> int:
        """With no header, a label with blanks beside it is a row like those just under it."""
        while index and self.word[self.rows[index - 1], self.textual].any():
            row = self.rows[index - 1]
            joined = self.grid.lines[self.rows[index]] - self.grid.lines[row] == 1
            if not joined or self.grid.lengths[row] != self.width:
                break
            index -= 1
        return index

    def _is_units(self, row: Index) -> bool:
        """Whether the row under the header has no label, and only units or dashes."""
        if self.number[row].any() or self.word[row, self.textual].any():
            return False
        return not any(text.upper() in ("NA", "NAN") for text in self.grid.text(row))

    def _is_title(self, row: Index) -> bool:
        """Words in the first cell alone, or a sentence that spaces have cut to pieces."""
        filled = np.flatnonzero(self.filled[row])
        if self.separator == " " and self.word[row, 0] and self.word[row, self.numeric].any():
            return int(self.grid.lengths[row]) not in (self.width - 1, self.width)
        alone = len(filled) == 1 and self.word[row, filled[0]] and len(self.used) > 1
        return bool(alone and (filled[0] <= self.used[0] or len(self.numeric) > 1))

    def _is_worded(self, row: Index) -> bool:
        """Whether words stand above most of the columns of numbers."""
        words, numbers = self.word[row, self.numeric].sum(), self.number[row, self.numeric].sum()
        mostly = words > numbers and 2 * (words + numbers) >= len(self.numeric)
        return bool(mostly and not self._is_title(row))

    def _is_preamble(self, rows: list[int], header: int) -> bool:
        """Whether none of these rows can be data: a line such as "Rows: 150" is narrow or apart."""
        for row in rows:
            apart = self.grid.lines[header] - self.grid.lines[row] > header - row or (
                not self.filled[row:header].any(axis=1).all()
            )
            count = self.filled[row].sum()
            narrow = count <= 2 and (count < len(self.used) or apart or not len(self.textual))
            detail = narrow and self.word[row, self.filled[row].argmax()]
            if self.number[row].any() and not (detail or self._is_title(row)):
                names = self.grid.text(header, self.numeric)
                is_group = header - row <= MAX_GROUP_ROWS and self._is_merged(row)
                if not (is_group and (is_periodic(names) or self._has_years(row))):
                    return False
        return True

    def _best_header(self, rows: list[int], last: int) -> tuple[int, int]:
        """Of a row of group names, one of names and one of units, the one with the names."""
        first = last
        lines = self.grid.lines
        while first and lines[rows[first]] - lines[rows[first - 1]] == 1:
            if not self._is_worded(rows[first - 1]):
                break
            first -= 1
        while last > first and not self._is_merged(rows[first]) and self._is_worded_data(last):
            last -= 1

        def variety(i: int) -> int:
            names = self.grid.text(rows[i])
            return len({name for name in names if name and not BRACKETED.fullmatch(name)})

        best = max(range(first, last + 1), key=variety)
        # A labelled row under the names may be data with a word where its number should be.
        labelled = len(self.numeric) == 1 and self.word[rows[last], self.textual].any()
        return rows[best], (best if labelled and variety(last) > 1 else last) + 1

    def _is_numeric_header(self, index: int, header: bool | None) -> bool:
        """Whether a row of years or of column numbers is a header. In doubt, this asks."""
        row, below = self.rows[index], self.rows[index + 1 : index + 1 + SEARCHED_ROWS]
        if self._is_short_header(row, below):
            return True
        columns = self.numeric[self.number[row, self.numeric]]
        if not len(columns):
            return False
        names, data = self.cells.rough(row, columns), self.cells.rough(below, columns)
        corner = self.used[0]
        open_corner = bool(not self.filled[row, corner] and self.filled[below, corner].all())
        if open_corner and (corner in self.textual or counts_from(0, names)):
            return True
        labelled = bool(self.word[row].any())
        years = are_years(names, data)
        is_series = run_on(names) or is_periodic(names.tolist())
        if years and (self.word[row, self.numeric].any() or (labelled and is_series)):
            return True
        margins = self.grid.text(row, self.numeric[self.word[row, self.numeric]][-1:])
        has_margin = any(SUMMARY.fullmatch(text) or text == "All" for text in margins)
        if has_margin and self.word[row, self.numeric[-1]] and is_ordered(names):
            return True
        is_sorted = len(names) > 3 and is_ordered(names) and names[0] < names[1]
        is_unlike_floats = (is_sorted or counts_from(0, names)) and self._is_float_formatted(
            row, below, columns
        )
        is_pivot = not labelled and are_pivot_columns(names, data)
        if is_pivot and is_unlike_floats:
            return True
        doubtful = (years and run_on(names)) or is_scale(names, data, labelled or open_corner)
        doubtful |= is_pivot or (is_unlike_floats and not labelled)
        if self.word[row, corner] and len(below) > 1:
            label, *labels = self.grid.text(self.rows[index : index + SEARCHED_ROWS], corner)
            is_percentage = self.cells.is_percentage
            has_quantiles = is_percentage[row, columns].all() and not is_percentage[below].any()
            doubtful |= bool(has_quantiles and is_ordered(names))
            doubtful |= is_labelled_axis(label, labels, names, data)
        # pandas numbers its columns from 0; so may the first row of a distance matrix.
        is_square = len(self.rows) - index == len(names)
        doubtful |= is_default_header(names, data) and not is_square
        if years and labelled and len(data) > 2:
            doubtful |= not (np.abs(np.log10(np.abs(data) / names + 1e-9)) < 1).any()
        if self.word[row, corner] and len(set(names.tolist())) == len(names):
            name = self.grid.text(row, corner)[0]
            if is_key_name(name) or LABEL_NAME.fullmatch(name):
                is_distinctive = len(names) > 1 and IDENTIFIER_NAME.fullmatch(name)
                is_unique = name not in self.grid.text(below, corner)
                if is_unique and (
                    doubtful or years or is_distinctive or is_sorted or corner in self.numeric
                ):
                    return True
        if doubtful and not header:
            line = self.grid.lines[row]
            raise InputError(
                "table.ambiguous_header", line=line, value=shorten(self.grid.quote_row(row))
            )
        return doubtful

    def _is_short_header(self, row: Index, below: Indices) -> bool:
        """Return whether ``row`` has numeric names and none for the row labels, as R prints."""
        lengths = self.grid.lengths
        if self.separator is None or len(below) < 2 or (lengths[below] != lengths[row] + 1).any():
            return False
        if self.word[row].any():
            return False
        index = self.cells.with_point[below, 0]
        is_default = counts_from(0, self.cells.with_point[row, : lengths[row]])
        has_labels = self.word[below, 0].all() or (is_default and counts_from(0, index))
        return bool(self.grid.has_quoted_row_names or (has_labels and self.separator != ","))

    def _is_float_formatted(self, row: Index, below: Indices, columns: Indices) -> bool:
        """Return whether every number in ``below`` has a decimal mark, and none in ``row`` has."""
        if len(below) < 2 or not all(map(str.isdigit, self.grid.text(row, columns))):
            return False
        block = np.ix_(below, columns)
        texts = self.grid.cells.take(self.grid.places[block][self.number[block]])
        return bool(len(texts) and texts.str.contains(r"[.,]\d").all())
