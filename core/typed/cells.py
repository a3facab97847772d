"""Splitting a row of nodes into cells, each of which is an entry or a nested row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from .constructors import CONSTRUCTOR_NAMES
from .tokens import Node, has_separator, quote_nodes, split_nodes

# After 1, or 1 and a space, this is the rest of a number such as 1,050.
_THOUSANDS_GROUP = re.compile(r"0\d\d(\.\d*)?")


def is_array(node: Node) -> bool:
    """Whether ``node`` is certain to be a list or a matrix, and not a scalar."""
    match node.kind:
        case "call":
            return node.text.rpartition(".")[2] in CONSTRUCTOR_NAMES
        case "group":
            children = node.children
            return node.text == "[" or has_separator(children, ",;") or any(map(is_array, children))
    return node.kind in ("environment", "list")


def is_nested_row(cell: Sequence[Node]) -> bool:
    """Whether ``cell`` is a list. Alone in a cell, {1} and (1 2) are lists, and (1 + 2) is not."""
    if len(cell) == 1 and cell[0].kind == "group":
        children = cell[0].children
        if cell[0].text == "{" or has_separator(children, "\n") or _split_at_spaces(children)[1:]:
            return True
    return any(map(is_array, cell))


def split_cells(row: Sequence[Node], spaces_separate: bool) -> list[list[Node]]:
    """Split ``row`` at its commas or, if it has none and ``spaces_separate``, at its spaces."""
    if spaces_separate and not has_separator(row, ","):
        cells = _split_at_spaces(row)
    else:
        cells = split_nodes(row, ",")
        if not cells[-1]:
            cells.pop()
        for cell in cells:
            # Other spaces belong to one value: 1 1/2, 2 Sqrt[3] or 1 - 2.
            for part in _split_at_spaces(cell)[1:] if len(cell) > 1 else ():
                if part[0].kind == "operator" or [node.kind for node in part] == ["number"]:
                    raise InputError("typed.comma", text=quote_nodes(row))
    for left, right in pairwise(filter(None, cells)):
        if _THOUSANDS_GROUP.fullmatch(right[0].text) and left[-1].text[0] != "0":
            raise InputError("typed.thousands", text=quote_nodes(row))
    return cells


def _split_at_spaces(nodes: Sequence[Node]) -> list[list[Node]]:
    """MATLAB's rule: ``1 -2`` is two cells, and ``1 - 2`` and ``1-2`` are one."""
    cells: list[list[Node]] = []
    for index, node in enumerate(nodes):
        starts_cell = node.follows_space and nodes[index - 1].kind not in ("operator", "radical")
        if starts_cell and node.kind == "operator":
            is_attached = index + 1 < len(nodes) and not nodes[index + 1].follows_space
            starts_cell = node.text in "+-" and is_attached
        if starts_cell or not cells:
            cells.append([])
        cells[-1].append(node)
    return cells
