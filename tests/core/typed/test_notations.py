"""Random matrices, printed in each notation, are read back by every entry point."""

import itertools
import sys

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from core import InputError, parse_matrix, read_table
from core.typed.detection import is_matrix_notation
from core.typed.matrices import parse_float_matrix

SEEDS = range(25)


def make_matrix(seed):
    """Entries have three significant digits, so that every printer below is lossless."""
    generator = np.random.default_rng(seed)
    shape = generator.integers(2, 5), generator.integers(2, 24)
    return generator.integers(-999, 1000, shape) / 10.0 ** generator.integers(0, 4)


def join_rows(A, cell_separator, row_separator, format_cell="{:g}".format):
    return row_separator.join(cell_separator.join(map(format_cell, row)) for row in A)


def split_columns(A, block_width):
    return itertools.batched(range(A.shape[1]), block_width, strict=False)


def print_matlab(A):
    exponent = int(np.floor(np.log10(np.abs(A).max())))
    text = "A =\n\n" + (f"   1.0e{exponent:+03} *\n\n" if exponent else "")
    for block in split_columns(A, 7):
        if A.shape[1] > 7:
            span = f"s {block[0] + 1} through {block[-1] + 1}" if block[1:] else f" {block[0] + 1}"
            text += f"  Column{span}\n\n"
        text += join_rows(A[:, block] / 10.0**exponent, "", "\n", "{:10.4f}".format) + "\n\n"
    return text


def print_r(A):
    lines = []
    for block in split_columns(A, 9):
        lines.append("    " + "".join(f"[,{j + 1}]".rjust(8) for j in block))
        for i, row in enumerate(A[:, block], start=1):
            lines.append(f"[{i},]" + "".join(f"{x:8g}" for x in row))
    return "\n".join(lines)


def format_wolfram(x):
    mantissa, exponent = f"{x:.2e}".split("e")
    return f"{mantissa}*^{int(exponent)}"


def to_sympy(A):
    return sympy.Matrix(A).applyfunc(lambda x: sympy.Rational(f"{float(x):g}"))


PRINTERS = {
    "typed": lambda A: join_rows(A, " ", "; "),
    "spreadsheet": lambda A: join_rows(A, "\t", "\r\n"),
    "python": lambda A: repr(A.tolist()),
    "numpy_str": str,
    "numpy_repr": lambda A: repr(A.astype(np.float32)),
    "numpy_scientific": lambda A: np.array2string(A, formatter={"float": "{:.8e}".format}),
    "numpy_source": lambda A: f"A = np.array({A.T.tolist()}, dtype=np.float64).T",
    "pytorch": lambda A: (
        f"tensor({np.array2string(A, separator=', ', prefix='tensor(')}, dtype=torch.float64)"
    ),
    "sympy_str": lambda A: str(to_sympy(A)),
    "sympy_repr": lambda A: repr(to_sympy(A)),
    "sympy_pretty": lambda A: sympy.pretty(sympy.Matrix(A), use_unicode=True, wrap_line=False),
    "sympy_ascii": lambda A: sympy.pretty(sympy.Matrix(A), use_unicode=False, wrap_line=False),
    "matlab_source": lambda A: f"A = [{join_rows(A, ' ', ';\n     ')}];",
    "matlab_transposed": lambda A: f"[{join_rows(A.T, ',', '\n')}]'",
    "matlab_printed": print_matlab,
    "r_source": lambda A: f"A <- matrix(c({join_rows(A.T, ', ', ',\n')}), nrow = {len(A)})",
    "r_printed": print_r,
    "wolfram": lambda A: "{{" + join_rows(A, ", ", "},\n {", format_wolfram) + "}}",
    "latex": lambda A: sympy.latex(to_sympy(A)),
}
SYMBOLIC_PRINTERS = {
    "sympy": str,
    "latex": sympy.latex,
    "matlab": sympy.octave_code,
    "wolfram": sympy.mathematica_code,
}


def assert_read_back(text, expected):
    assert_allclose(np.array(parse_matrix(text), dtype=float), expected, rtol=1e-14, err_msg=text)
    assert_allclose(read_table(text.encode(), "a.txt").values, expected, rtol=1e-14, err_msg=text)


@pytest.mark.parametrize("notation", PRINTERS)
def test_decimal_matrix_is_read_back(notation):
    for seed in SEEDS:
        A = make_matrix(seed)
        assert_read_back(PRINTERS[notation](A), A)


@pytest.mark.parametrize("notation", SYMBOLIC_PRINTERS)
def test_matrix_of_radicals_is_read_back(notation):
    for seed in SEEDS:
        parts = np.random.default_rng(seed).integers([-9, 1, 1, 0], [10, 7, 13, 2], (6, 4))
        entries = [a * sympy.sqrt(c) / b + d * sympy.pi**2 for a, b, c, d in parts.tolist()]
        A = sympy.Matrix(2, 3, entries)
        assert_read_back(SYMBOLIC_PRINTERS[notation](A), np.array(A, dtype=float))


@pytest.mark.parametrize("notation", ["numpy_repr", "matlab_source", "r_source", "latex"])
@pytest.mark.parametrize("read", [parse_matrix, lambda text: read_table(text.encode(), "a.txt")])
def test_incomplete_or_extended_text_is_refused(notation, read):
    text = PRINTERS[notation](make_matrix(0))
    for damaged in (text[: len(text) // 2], text + " 7", "Here it is:\n" + text):
        with pytest.raises(InputError):
            read(damaged)


def test_missing_entries_are_nan_only_in_a_table():
    text = "[[nan  2.]\n [ 3. nan]]"
    assert_allclose(parse_float_matrix(text), [[np.nan, 2], [3, np.nan]])
    with pytest.raises(InputError, match="“nan” in row 1, column 1"):
        parse_matrix(text)


def test_large_printed_array_is_read_in_full_and_refused_when_abridged():
    A = np.random.default_rng(0).standard_normal((150, 100)).round(6)
    assert_allclose(parse_float_matrix(np.array2string(A, threshold=sys.maxsize)), A)
    for text in (str(A), repr(A), str(A.reshape(2, -1))):
        with pytest.raises(InputError, match="abridged"):
            read_table(text.encode(), "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n3,4",
        "1,5;2,5\n3,5;4,5",
        "1,5;\n2,5;3,5",
        "(3),4\n5,(6)",
        "[Fe],[Mg]\n1,2",
        "[0,10),5,6\n[10,20),7,8",
        "[2020] Rainfall\na,b\n1,2",
        "sep=;\na;b\n1;2",
        "range = [0, 10]\nx,y\n1,2",
        "area m²,r^2\n1,2",
        "t(s),c(1)\n1,2",
        "t(1),t(2)\n1,2",
        "epoch,loss\n1,tensor(0.5)",
        "# exported\n1 2\n3 4",
        "     x    y\n[1,] 1    2",
    ],
)
def test_delimited_table_is_not_taken_for_notation(text):
    assert not is_matrix_notation(text)


@pytest.mark.parametrize(
    "text", [r"1 & 2 \\ 3 & 4", "1 (2); 3 (4)", "(1,2),(3,4)", "t(matrix(1:4, 2))"]
)
def test_table_reader_uses_the_matrix_grammar(text):
    assert_read_back(text, [[1, 2], [3, 4]])


@pytest.mark.parametrize("text", ["1 2 | 5\n3 4 | 6", "1 2i\n3 4i"])
def test_table_reader_does_not_take_part_of_a_matrix_for_labels(text):
    with pytest.raises(InputError, match="not a number"):
        read_table(text.encode(), "a.txt")
