"""A lesson's words: prose from ``<language>.md`` and labels from ``<language>.toml``."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import streamlit as st

from core.errors import InputError
from core.formatting import format_values, mark_approximations
from core.palette import PALETTE
from core.words import PLACEHOLDER, fill, read_labels

from .notation import as_text, latex
from .visit import visit, widget_key

LESSONS = Path(__file__).parents[1]
_SECTION = re.compile(r"^::: *([\w.]+) *$", re.MULTILINE)
_FORMULA = re.compile(r"(\$\$.+?\$\$|\$.+?\$)", re.DOTALL)
_COLOUR = re.compile(rf"\\c({'|'.join(PALETTE)})(?=\{{)")


def say(section: str, /, **values: object) -> None:
    """Prose for reading. It is hidden while presenting."""
    st.markdown(prose(section, **values), anchors=False)


def show(section: str, /, **values: object) -> None:
    """A formula or result that stays on the screen while presenting."""
    with st.container(key=f"shown-{widget_key(section)}"):
        say(section, **values)


def fold(section: str, /, **values: object) -> None:
    """A proof or an aside, folded under the label ``fold.<section>``."""
    with st.expander(label(f"fold.{section}")):
        say(section, **values)


def complain(error: InputError) -> None:
    st.error(as_text(error.text(visit().language)))


def prose(section: str, /, **values: object) -> str:
    """A section as Markdown. Values become LaTeX inside a formula and plain text outside."""
    now = visit()
    return markdown(sections(now.slug, now.language)[section], **values)


def markdown(template: str, /, **values: object) -> str:
    pieces = _FORMULA.split(template)
    pieces[::2] = [_fill_prose(text, values) for text in pieces[::2]]
    pieces[1::2] = [_fill_formula(formula, values) for formula in pieces[1::2]]
    return "".join(pieces)


def label(key: str, /, **values: object) -> str:
    """Plain text from this lesson's table or the shared ones."""
    now = visit()
    template = labels(now.slug, now.language)[key]
    texts = format_values(template, values)
    return fill(mark_approximations(template, texts), texts)


def label_group(prefix: str) -> dict[str, str]:
    """The labels of one table, unfilled, for a figure to fill as it moves."""
    now = visit()
    return {
        key.removeprefix(f"{prefix}."): text
        for key, text in labels(now.slug, now.language).items()
        if key.startswith(f"{prefix}.")
    }


@cache
def labels(slug: str, language: str) -> dict[str, str]:
    return _shared_labels(language) | read_labels(LESSONS / slug / f"{language}.toml")


@cache
def sections(slug: str, language: str) -> dict[str, str]:
    _, *pieces = _SECTION.split((LESSONS / slug / f"{language}.md").read_text(encoding="utf-8"))
    return {name: body.strip() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}


@cache
def _shared_labels(language: str) -> dict[str, str]:
    paths = (LESSONS / "shared").glob(f"*{language}.toml")
    return {key: text for path in paths for key, text in read_labels(path).items()}


def _coloured(formula: str) -> str:
    colours = {str(role): colour.light for role, colour in PALETTE.items()}
    return _COLOUR.sub(lambda macro: rf"\textcolor{{{colours[macro[1]]}}}", formula)


def _fill_prose(template: str, values: Mapping[str, object]) -> str:
    texts = format_values(template, values)
    escaped = {name: as_text(text) for name, text in texts.items()}
    return fill(mark_approximations(template, texts), escaped)


def _fill_formula(template: str, values: Mapping[str, object]) -> str:
    texts = {name: latex(values[name]) for name in PLACEHOLDER.findall(template)}
    return _coloured(fill(mark_approximations(template, texts, r"\approx"), texts))
