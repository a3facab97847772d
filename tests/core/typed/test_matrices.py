import contextlib
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import InputError, parse_matrix
from core.typed.matrices import format_matrix, parse_float_matrix
from tests.core.typed.cases import INPUT_CASES

FRAGMENTS = (
    "0|1|2.5|1e308|nan|-|+|*|/|^|√|²|½|,|;|:|=|'|%|&|(|)|)|[|]|]|{|}| | |\n|\t|[1,2]|[[1],[2]]|"
    "(1,2)|array(|matrix(|Matrix(|c(|t(|diag(|rbind(|.T|.reshape(|exp(|nrow=|'1'|[,1]|[1,] |"
    r"\frac|\\|\begin{matrix}|\end{matrix}"
)


@pytest.mark.parametrize(
    "text",
    [
        "1 0.5; -2 3",
        "1,1/2;-2,3;",
        "1, .5\n-2, 3\n\n",
        "1 1 / 2\r\n-2 3",
        "[1 5e-1; -2 +3]",
        "A = [1, 0.5;\n     -2, 3];",
        "[[1, 0.5], [-2, 3]]",
        "np.array([[ 1. ,  0.5],\n       [-2. ,  3. ]])",
        "[[ 1.   0.5]\n [-2.   3. ]]",
        "{{1, 1/2}, {-2, 3}}",
        "1\t0,5\n-2\t3",
        "1;0,5\n-2;3",
        "１，½；−２，３",
        "(1 1/2; -2 3)",
        "((1, 0.5), (-2, 3))",
        "(1 0.5)\n(-2 3)",
        "[1, 0.5], [-2, 3]",
        "[1, 1/2]\n[-2, 3]",
        "[[1 0.5]; [-2 3]]",
        "1\u00a050%\n–2\u00a03",
        "[1 -2; 0.5 3].'",
        "[1 -2; 0.5 3]ᵀ",
        "[2 1; -4 6] / 2",
        "½ [2 1; -4 6]",
        "[3 - 2, 2^-1; -√4, ∛27]",
        "[1 ...\n 0.5 % first row\n -2 3]",
        ">> A\n\nA =\n\n    1.0000    0.5000\n   -2.0000    3.0000\n",
        "A = 2×2\n    1.0000    0.5000\n   -2.0000    3.0000",
        "import numpy as np\n\nA = np.array([\n    [1, 0.5],  # first row\n    [-2, 3],\n])",
        "```python\nnp.asarray([[1, 0.5], [-2, 3]], np.float32)\n```",
        ">>> A = np.array([[1, 0.5],\n...               [-2, 3]])",
        "Out[3]: \narray([[ 1. ,  0.5],\n       [-2. ,  3. ]])",
        "np.array([1, -2, 0.5, 3]).reshape(2, -1).T",
        "0.5 * np.array([[2, 1], [-4, 6]]).astype(float)",
        "[[np.float64(1.0), np.float64(0.5)], [np.float64(-2.0), np.float64(3.0)]]",
        "Parameter containing:\ntensor([[ 1.0000,  0.5000],\n [-2., 3.]], requires_grad=True)",
        "tensor([[1., .5], [-2., 3.]], device='cuda:0', grad_fn=<AddBackward0>)",
        "sp.Matrix([[1, sp.Rational(1, 2)], [-2, S(6)/2]])",
        "Matrix(2, 2, [1, 0.5, -2, 3])",
        "A <- matrix(c(1, -2, 0.5, 3), 2)",
        "matrix(data = c(1, 0.5,\n  -2, 3), ncol = 2, byrow = TRUE)",
        "t(matrix(c(1, 0.5, -2, 3), 2, 2))",
        "rbind(c(1, 0.5), c(-2, 3))",
        "cbind(c(1, -2), c(0.5, 3))",
        "structure(c(1, -2, 0.5, 3), dim = c(2L, 2L))",
        "> A\n     [,1] [,2]\n[1,]    1  0.5\n[2,]   -2  3.0",
        "##      [,1] [,2]\n## [1,]    1  0.5\n## [2,]   -2  3.0",
        "Out[1]= {{1, 5.`*^-1}, {-Sqrt[4], 3/2 Sqrt[4]}} // MatrixForm",
        "      x   y\n[1,]  1 0.5\n[2,] -2 3.0",
        "  [,1]\na    1\nb   -2\n  [,2]\na  0.5\nb  3.0",
        "1\t0.5\t\r\n-2\t3\t\r\n",
        "\t1 0.5\n\t-2 3",
        ">> A = [1 0.5; -2 3]\n\nA =\n\n    1.0000    0.5000\n   -2.0000    3.0000\n",
        "A = np.array([[1, 0.5], [-2, 3]])\nprint(A)",
        "cbind(a = c(1, -2), b = c(0.5, 3))",
        r"1 & 0.5 \\ -2 & 3",
        "Transpose[{{1, -2}, {1/2, 3}}]",
        r"$$\mathbf{A} = \begin{pmatrix} 1 & \tfrac12\\[2pt] -2 & \phantom{-}3 \\ \end{pmatrix}.$$",
        r"\[ \frac{1}{2}\left(\begin{array}{r|r} 2 & -4 \\ 1 & 6 \end{array}\right)^{\top} \]",
        r"\begin{bmatrix}1&5\times10^{-1}\\-\sqrt[3]{8}&\;3\end{bmatrix}",
    ],
)
def test_ways_of_typing_one_matrix(text):
    assert parse_matrix(text) == ((1, Fraction(1, 2)), (-2, 3))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" [] ", "Nothing was typed"),
        ("1 2; 3", "Row 2 has 1 entries"),
        ("1 2; 3 x", "“x” in row 2, column 2"),
        ("1,,2", "row 1, column 2"),
        ("nan inf", "“nan”"),
        ("1/0", "divides by zero"),
        ("1,5 2,5; 3,5 4,5", "more than one way"),
        ("1,500\t2\n3\t4", "more than one way"),
        ("1e999999999", "not a number"),
        ("sqrt(-2) 1", "“sqrt"),
        ("1e999 1", "too large or too small"),
        ("9^9^9^9 1", "too large or too small"),
        ("2^-9999 1", "too large or too small"),
        ("1/3√2 1", "more than one way"),
        ("1,2;3,4\n5,6;7,8", "more than one way"),
        ("[1 -2, 3 -4]", "more than one way"),
        ("{{1 -2}, {3 -4}}", "more than one way"),
        ("1,050; 2,000", "thousands separator"),
        ("1 000 2; 3 000 4", "thousands separator"),
        ("1\t\t2\n3\t4\t5", "row 1, column 2"),
        ("[[1, 2], [3, 4]", "no matching bracket"),
        ("[1 2; 3 4)", "no matching bracket"),
        ("[1 2; 3 4] 5", "“5”"),
        ("[1 2; 3 4] + 1", "could not be read"),
        ("1 + [1 2; 3 4]", "could not be read"),
        ("[1 2; 3 4]^2", "could not be read"),
        ("[1 2; 3 4]^{-1}", "could not be read"),
        ("1/[1 2; 3 4]", "could not be read"),
        ("[1 2; 3 4] * [5 6; 7 8]", "could not be read"),
        ("inv([1 2; 3 4])", "“inv"),
        ("np.array([[1, 2], [3, 4]]).sum()", "“.sum"),
        ("np.array([[1, 2], [3, 4]])[0]", "could not be read"),
        ("np.array([[1.5, 2]], dtype=int)", "arguments of np.array"),
        ("A = [1 2]\nB = [3 4]", "could not be read"),
        ("[[1, 2], 3]", "“3”"),
        ("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "two-dimensional"),
        ("[[1; 2] [3; 4]]", "two-dimensional"),
        ("[[1 2] [3 4]; [5 6] [7 8]]", "two-dimensional"),
        ("[[1 2 ... 8 9]\n [1 2 ... 8 9]]", "abridged"),
        ("[[1 2 ...\n  8 9]\n [1 2 ...\n  8 9]]", "abridged"),
        ("A = 3×2\n 1 2\n 3 4", "abridged"),
        ("matrix(c(1, 2, 3), nrow = 2)", "arguments of matrix"),
        ("matrix(1:4*2, 2)", "“1:4\\*2”"),
        ("\t2\t3\n4\t5\t", "row 1, column 1"),
        ("1+2i 3", "“1\\+2i”"),
        ("1₂ 3", "“1₂”"),
        ("① 2", "“①”"),
        ("1 #N/A; 2 #N/A", "“#N/A”"),
        ("1.2.3 4", "“1.2.3”"),
        ("⎡√2   ⎤\n⎢──  1⎥\n⎣2    ⎦", "could not be read|not a number"),
        ("__import__('os') 1", "not a number"),
        ("[" * 100 + "1" + "]" * 100, "nested more than"),
        ("-" * 5000 + "1", "nested more than"),
        ("1 " * 20_000, "longer than"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_matrix(text)


@given(st.lists(st.tuples(*[st.fractions(-99, 99, max_denominator=999)] * 2), min_size=1))
def test_formatting_loses_nothing(rows):
    assert parse_matrix(format_matrix(rows)) == tuple(rows)


@pytest.mark.parametrize("case", INPUT_CASES["matrices"], ids=lambda case: case["name"])
def test_ordinary_input_has_its_expected_value(case):
    assert [list(map(float, row)) for row in parse_matrix(case["text"])] == case["expected"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 1/2, -2 3/4", [[1.5, -2.75]]),
        ("1 1/2\t2\n3\t4 1/4", [[1.5, 2], [3, 4.25]]),
        ("1 1/2", [[1, 0.5]]),
        ("1 ½ -1½ 1¹⁄₄", [[1, 0.5, -1.5, 1.25]]),
        ("-2² 2^3^2 1.5×10⁻³ 4^½", [[-4, 512, 0.0015, 2]]),
        ("2√3 √3/2 (1+√5)/2 ∛-8", [[math.sqrt(12), math.sqrt(0.75), (1 + math.sqrt(5)) / 2, -2]]),
        ("{{1/(2 Sqrt[3])}, {2 Pi}}", [[1 / math.sqrt(12)], [math.tau]]),
        ("[cos(pi/2) -sin(π/6)]", [[0, -0.5]]),
        ("1/√2 [1 0; 1 -1]", [[0.5**0.5, 0], [0.5**0.5, -(0.5**0.5)]]),
        (r"\begin{matrix} 1\frac{1}{2} & 2\frac{\sqrt2}{2} \end{matrix}", [[1.5, math.sqrt(2)]]),
        ("Matrix([1, 2])", [[1], [2]]),
        ("[1 2]'", [[1], [2]]),
        ("matrix(1:6, nrow = 2)", [[1, 3, 5], [2, 4, 6]]),
        ("A =\n\nDiagonal Matrix\n\n   1   0\n   0   2\n", [[1, 0], [0, 2]]),
        ("np.eye(2)", [[1, 0], [0, 1]]),
        ("np.arange(1, 5).reshape(2, 2)", [[1, 2], [3, 4]]),
        ("cbind(1, c(2, 3))", [[1, 2], [1, 3]]),
        ("[cos(60°) sin(180°)]", [[0.5, 0]]),
        ("diag(4, 1/2)", [[4, 0], [0, 0.5]]),
    ],
)
def test_expressions_have_their_value_and_survive_formatting(text, expected):
    rows = parse_matrix(text)
    assert_allclose(np.array(rows, dtype=float), expected, rtol=1e-15)
    assert parse_matrix(format_matrix(rows)) == rows


def test_radicals_are_formatted_as_radicals_and_perfect_powers_are_exact():
    assert format_matrix(parse_matrix("sqrt(3) -1/sqrt(2) sqrt(1/9)")) == "√3 -1/√2 1/3"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=12).map("".join))
def test_any_text_gives_finite_rows_or_an_input_error(text):
    for parse in (parse_matrix, parse_float_matrix):
        with contextlib.suppress(InputError):
            matrix = np.array(parse(text), dtype=float)
            assert matrix.ndim == 2
            assert matrix.size
            assert not np.isinf(matrix).any()
