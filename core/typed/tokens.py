"""Tokenization of mathematical notation into a tree whose branches are bracketed groups."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import InputError

MAX_DEPTH = 24
MAX_TOKENS = 2_000_000
MAX_QUOTED_CHARACTERS = 30
CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}

_CHARACTERS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | str.maketrans("−–—‐⁄∕÷×·⋅∗。、【】′’‘“”", "----///****.,[]'''\"\"")
    | dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f"))
)
_LATEX_REWRITES = (
    (r"(?<!\\)\\;", " "),
    (r"\\\\(\s*\[-?[\d.]+\s*(pt|em|ex|mm|cm)\])?", ";"),
    (r"\\(left|right|big[lr]?|Big[lr]?|displaystyle|hline)\b|\\h?phantom\{[^{}]*\}", ""),
    (r"\\[,:! ]|\\q?quad\b|~", " "),
    (r"\\(cdot|times)(?![a-z])", "*"),
    (r"\\[dt]?frac\s*+", r"\\frac"),
    (r"\\frac(\d)\s*+(\d)", r"\\frac{\1}{\2}"),
    (r"(?<=\d)\{,\}(?=\d{3}(?!\d))", ""),
)
_DECIMAL = r"-?(?:0|[1-9][0-9]{0,39}+)(?:\.[0-9]{0,40}+)?+(?:[eE][-+]?[0-9]{1,2}+)?+"
# A list of plain decimals is a single token, which makes large printed arrays fast to read.
_LIST = rf"\[\s*+{_DECIMAL}(?:(?:,\s*+{_DECIMAL})++|(?:\s++{_DECIMAL})++)\s*+\]"
_TOKEN = re.compile(
    rf"(?P<space>[^\S\n]*+)(?:(?P<list>{_LIST})"
    r"""
    | (?P<number>(?:[0-9]++(?:\.(?!\.)[0-9]*+)?|\.[0-9]++)
          (?:`[0-9.]*+)?(?:(?:[eE]|\*\^)[-+]?[0-9]++)?(?:L\b)?)
    | (?P<separator>[,;&\n])
    | (?P<open>[(\[{]|\\begin\{array\}\s*+\{[lcr| ]*+\}
          |\\begin\{[pbBvV]?(?:small)?matrix\*?\}(?:\[[lcr]\])?)
    | (?P<close>[)\]}]|\\end\{\w+\*?\})
    | (?P<string>(?<![\])}\w.'])'[^']*+'|"[^"]*+")
    | (?P<transpose>\.?'|ᵀ|\.(?:T\b|t\(\)|transpose\(\))
          |\^(?P<brace>\{)?(?:T\b|\\top|\\intercal|\\(?:mathsf|mathrm|text)(?:\ T|\{T\}))
          (?(brace)\}))
    | (?P<ellipsis>\.\.\.|[…⋯⋮⋱]|\\[lcvd]?dots)
    | (?P<fraction>[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]++/[₀-₉]++)
    | (?P<superscript>[⁺⁻]?[⁰¹²³⁴-⁹]++)
    | (?P<radical>[√∛]|根号|\\sqrt(?:\[[0-9]{1,2}\])?|(?i:sqrt)(?![(\[a-z]))
    | (?P<name>π|\\[a-zA-Z]++|\.?[a-zA-Z_][a-zA-Z0-9_]*+(?:\.[a-zA-Z_][a-zA-Z0-9_]*+)*+)
    | (?P<operator>\*\*|[-+*/^])
    | (?P<other>.)
    )""",
    re.VERBOSE,
)


class Node(NamedTuple):
    """A token, or a ``group``, ``call`` or ``environment`` with the nodes inside its brackets."""

    kind: str
    text: str  # for a branch: the opening bracket, or the name of the function
    follows_space: bool
    children: Sequence[Node] = ()


def normalize_characters(text: str) -> str:
    """Replace full-width characters and typographic operators with their ASCII equivalents."""
    return "\n".join((text if text.isascii() else text.translate(_CHARACTERS)).splitlines())


def build_tree(text: str) -> list[Node]:
    """Return the top-level nodes of ``text``. Every character belongs to a node."""
    if "\\" in text:
        for pattern, replacement in _LATEX_REWRITES:
            text = re.sub(pattern, replacement, text)
    nodes: list[Node] = []
    stack: list[tuple[list[Node], Node]] = []
    for count, match in enumerate(_TOKEN.finditer(text.strip())):
        if count > MAX_TOKENS:
            raise InputError("typed.too_many_entries")
        kind = match.lastgroup or ""
        node = Node(kind, match[kind], bool(match["space"]))
        if kind == "open":
            if len(stack) == MAX_DEPTH:
                raise InputError("typed.depth", limit=MAX_DEPTH)
            stack.append((nodes, node))
            nodes = []
        elif kind == "close":
            if not stack or node.text != _get_closing_bracket(stack[-1][1].text):
                raise InputError("typed.bracket", text=node.text)
            children, (nodes, opener) = nodes, stack.pop()
            nodes.append(_make_branch(opener, children, nodes))
        elif kind == "ellipsis":
            raise InputError("typed.abridged")
        else:
            nodes.append(node)
    if stack:
        raise InputError("typed.bracket", text=stack[-1][1].text)
    return nodes


def split_nodes(nodes: Iterable[Node], separators: str) -> list[list[Node]]:
    """Split ``nodes`` at each separator token that is one of the characters in ``separators``."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind == "separator" and node.text in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def has_separator(nodes: Iterable[Node], separators: str) -> bool:
    return any(node.kind == "separator" and node.text in separators for node in nodes)


def join_lines(nodes: Iterable[Node]) -> list[Node]:
    """Return ``nodes`` with each line break turned into a space."""
    joined: list[Node] = []
    for line in filter(None, split_nodes(nodes, "\n")):
        joined += [line[0]._replace(follows_space=True), *line[1:]]
    return joined


def quote_nodes(nodes: Sequence[Node]) -> str:
    """Return the start of the source text of ``nodes``, for an error message."""
    text = ""
    for node in nodes:
        text += " " * node.follows_space + node.text
        if node.kind in ("call", "group"):
            opener = "(" if node.kind == "call" else ""
            text += opener + quote_nodes(node.children) + CLOSING_BRACKETS[opener or node.text]
        if len(text) > MAX_QUOTED_CHARACTERS:
            break
    return text.strip()[:MAX_QUOTED_CHARACTERS]


def _get_closing_bracket(opener: str) -> str:
    return CLOSING_BRACKETS.get(opener) or opener[: opener.index("}") + 1].replace("begin", "end")


def _make_branch(opener: Node, children: list[Node], siblings: list[Node]) -> Node:
    """Return the node for a closed bracket. A function's name is removed from ``siblings``."""
    if opener.text not in CLOSING_BRACKETS:
        return opener._replace(kind="environment", children=children)
    previous = siblings[-1] if siblings else opener
    is_function = previous.kind == "name" and previous.text[0] not in "\\π"
    if is_function and not opener.follows_space and opener.text != "{":
        return siblings.pop()._replace(kind="call", children=children)
    return opener._replace(kind="group", children=children)
