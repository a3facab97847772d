"""The grammar of a whole matrix: rows, brackets, constructors, transposes and scalar factors."""

import contextlib
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import InputError
from .arithmetic import Number, apply_operator
from .cells import is_array, is_nested_row, split_cells
from .constructors import (
    IGNORED_KEYWORDS,
    Entries,
    get_constructor,
    make_range,
    require_representable,
    reshape_entries,
)
from .expressions import AmbiguousDivisionError, ExpressionParser, get_base_name
from .tokens import Node, build_tree, has_separator, join_lines, quote_nodes, split_nodes

type Nodes = Sequence[Node]


class MatrixParser:
    """Evaluates nodes as an array of numbers, or raises ``InputError``.

    With ``exact``, entries are fractions and none may be missing. Otherwise they may be floats.
    """

    def __init__(self, *, exact: bool) -> None:
        self._exact = exact

    def parse(self, nodes: Nodes) -> Entries:
        """Parse one matrix with its scalar factors, or rows that are not in brackets."""
        if has_separator(nodes, "&"):  # the body of a LaTeX environment
            return self._parse_array(Node("environment", "", False, nodes), None)
        if sum(map(is_array, nodes)) == 1 and not has_separator(nodes, ",;"):
            return self._parse_scaled_array(join_lines(nodes))
        return self._parse_rows(split_nodes(nodes, ";\n"))

    def parse_cells(self, rows: Sequence[Sequence[Nodes]], first_row_number: int = 1) -> Entries:
        """Parse rows that are already split into one cell for each entry."""
        return _stack_rows(
            [
                [self._parse_entry(cell, i, j) for j, cell in enumerate(row, start=1)]
                for i, row in enumerate(rows, start=first_row_number)
            ]
        )

    def _parse_scaled_array(self, nodes: Nodes, row_number: int | None = None) -> Entries:
        index = next((i for i, node in enumerate(nodes) if is_array(node)), 0)
        prefix, suffix = list(nodes[:index]), list(nodes[index + 1 :])
        entries = self._parse_array(nodes[index], row_number)
        while suffix and (suffix[0].kind == "transpose" or suffix[0].text[0] == "."):
            entries = self._apply_method(entries, suffix.pop(0))
        if not prefix and not suffix:
            return entries
        # The factor is the value of the whole expression with 1 in the position of the matrix.
        has_sum = any(b.text in "+-" and a.kind != "operator" for a, b in pairwise(nodes))
        has_power = bool(prefix) and prefix[-1].text in ("/", "^", "**")
        if has_sum or has_power or (suffix and suffix[0].text not in ("*", "/")):
            raise InputError("typed.syntax", text=quote_nodes(suffix or prefix))
        if prefix and prefix[-1].kind != "operator":
            prefix.append(Node("operator", "*", follows_space=False))
        try:
            factor = ExpressionParser([*prefix, Node("number", "1", False), *suffix]).parse()
            if math.isnan(factor):
                raise ValueError("the factor is NaN")
            return np.array([_multiply(factor, entry) for entry in entries.flat], object).reshape(
                entries.shape
            )
        except ValueError, ArithmeticError:
            raise InputError("typed.syntax", text=quote_nodes(prefix + suffix)) from None

    def _apply_method(self, entries: Entries, node: Node) -> Entries:
        try:
            if node.kind == "transpose":
                return entries.T if node.text[:2].lower() == ".t" else np.atleast_2d(entries).T
            if node.text == ".reshape":
                sizes = split_nodes(join_lines(node.children), ",")
                return reshape_entries(entries, *map(self._parse_argument, sizes))
            if node.text == ".astype":
                require_representable(entries, quote_nodes(node.children))
                return entries
        except ValueError, ArithmeticError:
            pass
        raise InputError("typed.syntax", text=quote_nodes([node]))

    def _parse_array(self, node: Node, row_number: int | None) -> Entries:
        """``row_number`` is set if ``node`` is known to be a list, and not a MATLAB matrix."""
        if node.kind == "call":
            return self._parse_call(node)
        if node.kind == "list":
            if "\n" in node.text and not row_number:
                return self._parse_rows(split_nodes(build_tree(node.text[1:-1]), "\n"))
            decimals = node.text[1:-1].replace(",", " ").split()
            return np.array(list(map(Fraction if self._exact else float, decimals)), dtype=object)
        if node.kind == "environment":
            rows = filter(None, split_nodes(join_lines(node.children), ";"))
            return self.parse_cells([split_nodes(row, "&") for row in rows])
        # A line break ends a row in MATLAB's brackets, and wraps a long row in other lists.
        children, is_wolfram = node.children, node.text == "{"
        is_nested_list = any(map(is_array, children)) and has_separator(children, ",")
        if (row_number or is_wolfram or is_nested_list) and not has_separator(children, ";"):
            return self._parse_rows(
                [join_lines(children)], row_number or 1, spaces_separate=not is_wolfram
            )
        return self._parse_rows(split_nodes(children, ";\n"))

    def _parse_rows(
        self, rows: Sequence[Nodes], first_row_number: int = 1, *, spaces_separate: bool = True
    ) -> Entries:
        cell_rows = [split_cells(row, spaces_separate) for row in rows if row]
        if not cell_rows:
            raise InputError("typed.empty")
        if any(is_nested_row(cell) for row in cell_rows for cell in row):
            return self._parse_nested_rows(cell_rows)
        entries = self.parse_cells(cell_rows, first_row_number)
        return entries[0] if len(cell_rows) == 1 else entries

    def _parse_nested_rows(self, cell_rows: Sequence[Sequence[Nodes]]) -> Entries:
        cells = [cell for row in cell_rows for cell in row]
        for cell in cells:
            if not is_nested_row(cell):
                raise InputError("typed.syntax", text=quote_nodes(cell))
        rows = [self._parse_scaled_array(cell, i) for i, cell in enumerate(cells, start=1)]
        if len(rows) == 1:
            return np.atleast_2d(rows[0])
        is_block_matrix = len(cells) > len(cell_rows) > 1
        if is_block_matrix or any(row.ndim > 1 for row in rows):
            raise InputError("typed.dimensions")
        return _stack_rows(rows)

    def _parse_entry(self, cell: Nodes, row: int, column: int) -> Number:
        key = "typed.entry"
        try:
            decimal = None if self._exact else _parse_float(cell)
            value = ExpressionParser(cell).parse() if decimal is None else decimal
            if not (math.isinf(value) or (math.isnan(value) and self._exact)):
                if value and not float(value):
                    raise OverflowError("the value underflows")
                return value
        except InputError:
            raise
        except AmbiguousDivisionError:
            key = "typed.ambiguous_division"
        except ZeroDivisionError:
            key = "typed.zero_denominator"
        except OverflowError:
            key = "typed.overflow"
        except ValueError:
            pass
        raise InputError(key, text=quote_nodes(cell), row=row, column=column)

    def _parse_call(self, call: Node) -> Entries:
        positional: list[Nodes] = []
        keywords: dict[str, Nodes] = {}
        for argument in filter(None, split_nodes(join_lines(call.children), ",")):
            if len(argument) > 2 and argument[1].text == "=":
                keywords[get_base_name(argument[0])] = argument[2:]
            else:
                positional.append(argument)
        match positional:
            case [[Node("group" | "list")], [Node("name" | "string")]]:
                keywords["dtype"] = positional.pop()
        dtype = keywords.pop("dtype", None)
        is_r = any(node.text in ("c", ":") for node in call.children)
        constructor = get_constructor(call.text, is_r=is_r)
        arguments = [self._parse_argument(nodes) for nodes in positional]
        options = {
            name: self._parse_argument(nodes)
            for name, nodes in keywords.items()
            if name not in IGNORED_KEYWORDS
        }
        try:
            entries = constructor(*arguments, **options)
            if dtype:
                require_representable(entries, quote_nodes(dtype))
        except TypeError, ValueError, ArithmeticError:
            raise InputError("typed.call", name=call.text) from None
        return entries

    def _parse_argument(self, nodes: Nodes) -> Entries:
        texts = [node.text for node in nodes]
        if texts in (["T"], ["F"]):
            return np.array(Fraction(texts == ["T"]))
        if len(nodes) == 1 and nodes[0].kind == "string":
            return self._parse_rows(split_nodes(join_lines(build_tree(texts[0][1:-1])), ";"))
        if is_nested_row(nodes):
            is_list = any("," in node.text or has_separator(node.children, ",") for node in nodes)
            return self._parse_scaled_array(nodes, 1 if is_list else None)
        # R evaluates a range before the arithmetic around it, so only plain bounds are read.
        if re.fullmatch(r"-?\d+L?:-?\d+L?", "".join(texts)):
            index = texts.index(":")
            try:
                return make_range(*map(self._parse_argument, (nodes[:index], nodes[index + 1 :])))
            except ValueError:
                raise InputError("typed.syntax", text=quote_nodes(nodes)) from None
        return np.array(self._parse_entry(nodes, 1, 1), dtype=object)


def _multiply(factor: Number, entry: Number) -> Number:
    product = apply_operator("*", factor, entry) if entry else entry
    if math.isinf(product):
        raise OverflowError("the product overflows")
    return product


def _parse_float(cell: Nodes) -> float | None:
    """Convert a signed decimal directly, which is far faster than evaluating it."""
    match cell:
        case [Node("number")] | [Node("operator"), Node("number")]:
            with contextlib.suppress(ValueError):
                return float("".join([node.text for node in cell]))
    return None


def _stack_rows(rows: Sequence[Any]) -> Entries:
    if not rows:
        raise InputError("typed.empty")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError("typed.ragged", row=number, count=len(row), first=len(rows[0]))
    return np.array(rows, dtype=object)
