"""The grammar of one value: numbers, fractions, radicals, powers and arithmetic on them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from ..errors import InputError
from .arithmetic import (
    FUNCTIONS,
    Number,
    apply_function,
    apply_operator,
    compute_root,
    make_irrational,
    negate_number,
)
from .tokens import MAX_DEPTH, Node, join_lines, split_nodes

# The bounds on digits keep exact arithmetic fast: 1e999999999 would take minutes to expand.
_BOUNDED_LITERAL = re.compile(r"\d{0,40}(\.\d{0,40})?([eE][-+]?\d{1,3})?")
_CONSTANTS: dict[str, Number] = {
    **dict.fromkeys(["pi", "π", "\\pi"], make_irrational(math.pi, "π")),
    **dict.fromkeys(["nan", "na", "none", "null", "indeterminate"], math.nan),
    "true": Fraction(1),
    "false": Fraction(0),
}
_IDENTITY_FUNCTIONS = ("s", "integer", "float", "float32", "float64", "int64")
_END = Node("end", "", follows_space=False)


class AmbiguousDivisionError(ValueError):
    """A product without a sign follows a division, as in 1/3√2."""


def parse_literal(text: str) -> Fraction:
    """Convert a number token, which may have Wolfram's ` and *^ or R's L."""
    text = re.sub(r"`[\d.]*|L", "", text).replace("*^", "e")
    if not _BOUNDED_LITERAL.fullmatch(text):
        raise ValueError(f"{text} has too many digits")
    return Fraction(text)


def get_base_name(node: Node) -> str:
    """Return a name without its module, in lower case: ``sqrt`` for ``np.sqrt`` or ``Sqrt``."""
    return node.text.rpartition(".")[2].lower()


class ExpressionParser:
    """A recursive-descent evaluator that must consume all of ``nodes``.

    ``parse`` raises ``ValueError`` or ``ArithmeticError`` for anything that is not a real number.
    ``extend_denominator`` selects 1/(3√2) or (1/3)√2 for 1/3√2; if None, that is an error.
    """

    def __init__(self, nodes: Sequence[Node], extend_denominator: bool | None = None) -> None:
        self._nodes, self._index, self._depth = join_lines(nodes), 0, 0
        self._extend_denominator = extend_denominator

    def parse(self) -> Number:
        value = self._parse_product()
        while self._peek().text in ("+", "-"):
            value = apply_operator(self._advance().text, value, self._parse_product())
        if self._peek() is not _END:
            raise ValueError(f"unexpected {self._peek().text}")
        return value

    def _peek(self, offset: int = 0) -> Node:
        index = self._index + offset
        return self._nodes[index] if index < len(self._nodes) else _END

    def _advance(self) -> Node:
        self._index += 1
        return self._peek(-1)

    def _parse_nested(self, nodes: Sequence[Node]) -> Number:
        parser = ExpressionParser(nodes, self._extend_denominator)
        parser._depth = self._depth
        return parser.parse()

    def _starts_implicit_factor(self) -> bool:
        return self._peek().kind in ("radical", "name", "call") or self._peek().text == "("

    def _parse_product(self) -> Number:
        value = self._parse_factor()
        while self._peek().text in ("*", "/") or self._starts_implicit_factor():
            symbol = "*" if self._starts_implicit_factor() else self._advance().text
            operand = self._parse_denominator() if symbol == "/" else self._parse_factor()
            value = apply_operator(symbol, value, operand)
        return value

    def _parse_denominator(self) -> Number:
        value = self._parse_factor()
        while self._starts_implicit_factor():
            # After a space, as in Wolfram's 1/2 Sqrt[3], the factor is not in the denominator.
            if self._extend_denominator is None and not self._peek().follows_space:
                raise AmbiguousDivisionError
            if not self._extend_denominator:
                break
            value = apply_operator("*", value, self._parse_factor())
        return value

    def _parse_factor(self) -> Number:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError("typed.depth", limit=MAX_DEPTH)
        if self._peek().text in ("+", "-"):
            is_negative, value = self._advance().text == "-", self._parse_factor()
            value = negate_number(value) if is_negative else value
        elif self._peek().kind == "radical":
            value = self._parse_radical()
        else:
            value = self._parse_power()
        self._depth -= 1
        return value

    def _parse_radical(self) -> Number:
        degree = Fraction(re.sub(r"\D", "", self._advance().text.replace("∛", "3")) or 2)
        if self._peek().kind == "group":
            return self._raise_to_power(compute_root(self._parse_primary(), degree))
        return compute_root(self._parse_factor(), degree)

    def _parse_power(self) -> Number:
        mixed_number = self._parse_mixed_number()
        return self._raise_to_power(self._parse_primary() if mixed_number is None else mixed_number)

    def _raise_to_power(self, base: Number) -> Number:
        if self._peek().kind == "superscript":
            exponent = unicodedata.normalize("NFKC", self._advance().text).replace("−", "-")
            return apply_operator("^", base, Fraction(exponent))
        if self._peek().text in ("^", "**"):
            self._advance()
            return apply_operator("^", base, self._parse_factor())
        if self._peek().text == "%":
            self._advance()
            return apply_operator("/", base, Fraction(100))
        return base

    def _parse_mixed_number(self) -> Number | None:
        """Parse 1½, 1 1/2 or 1\\frac{1}{2}, if that is what follows."""
        whole, *rest = (self._peek(offset) for offset in range(4))
        if whole.kind != "number" or not whole.text.isdigit():
            return None
        if rest[0].kind == "fraction":
            self._advance()
            return apply_operator("+", parse_literal(whole.text), self._parse_primary())
        if rest[0].text == "\\frac":
            parts = ["".join(x.text for x in node.children or [node]) for node in rest[1:]]
        elif rest[1].text == "/":
            parts = [rest[0].text, rest[2].text]
        else:
            return None
        if not all(part.isascii() and part.isdigit() for part in parts):
            return None
        fraction = parse_literal(parts[0]) / parse_literal(parts[1])
        if fraction >= 1:
            return None
        self._index += 4
        return parse_literal(whole.text) + fraction

    def _parse_primary(self) -> Number:
        node = self._advance()
        match node.kind, get_base_name(node):
            case "number", _:
                return parse_literal(node.text)
            case "fraction", _:
                return Fraction(unicodedata.normalize("NFKC", node.text).replace("⁄", "/"))
            case "group", "(" | "{":
                return self._parse_nested(node.children)
            case "name", "\\frac":
                return apply_operator("/", self._parse_primary(), self._parse_primary())
            case "name", name if name in _CONSTANTS:
                return _CONSTANTS[name]
            case "call", name:
                return self._parse_call(name, node.children)
        raise ValueError(f"unexpected {node.text}")

    def _parse_call(self, name: str, nodes: Sequence[Node]) -> Number:
        if name in ("sin", "cos") and nodes and nodes[-1].text == "°":
            half_turns = apply_operator("/", self._parse_nested(nodes[:-1]), Fraction(180))
            return apply_function(name, apply_operator("*", half_turns, _CONSTANTS["pi"]))
        match name, [self._parse_nested(argument) for argument in split_nodes(nodes, ",")]:
            case "sqrt", [value]:
                return compute_root(value)
            case "rational" | "fraction", [numerator, denominator]:
                return apply_operator("/", numerator, denominator)
            case _, [value] if name in FUNCTIONS:
                return apply_function(name, value)
            case _, [value] if name in _IDENTITY_FUNCTIONS:
                return value
        raise ValueError(f"unknown function {name}")
