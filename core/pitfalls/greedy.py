"""The tempting short cut to a diagonal matrix, which never arrives."""

from collections.abc import Iterator

from ..algorithms.reduction import Move, Reduction

ROUNDS = 4


def clear_whole_lines(work: Reduction) -> Iterator[Move]:
    """Clear the first column and the whole first row in turn. Each undoes the other."""
    for _ in range(ROUNDS):
        yield work.reflect("rows", first=0, across=0)
        yield work.reflect("columns", first=0, across=0)
