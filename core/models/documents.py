"""From text files to a table of counts."""

import html
import re
from collections import Counter
from collections.abc import Sequence

import chardet
import numpy as np
from scipy.sparse import csr_array

from ..errors import InputError
from .corpus import Corpus
from .terms import is_han, split_han_term, tokenize_text

MAX_MEGABYTES = 10
MIN_DOCUMENTS, MAX_DOCUMENTS = 3, 20_000
MAX_TERMS = 10_000
TITLE_LENGTH = 48
_BLANK_LINES = re.compile(r"\n\s*\n")
# The start of an RTF, PDF, PostScript, HTML or XML file, or the end of an HTML page.
_FORMATTED_DOCUMENT = re.compile(
    r"\A\s*(\{\\rtf|%PDF-|%!PS|<\?xml|<!doctype|<(html|head|body|meta)\b)|</(html|body)>",
    re.IGNORECASE,
)
# HTML that turns up in plain text, as in Markdown or text copied from a page's source.
_HIDDEN_ELEMENT = re.compile(r"<(script|style)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:(?P<inline>a|b|code|em|font|i|span|strong|sub|sup|u)|(?P<block>article|blockquote|div"
    r"|h[1-6]|li|ol|p|pre|section|table|tbody|thead|tr|ul)|br|hr|img|td|th)"
    r"(?:\s+[\w-]+=[^<>]*+)?\s*/?>",
    re.IGNORECASE,
)
_CHARACTER_REFERENCE = re.compile(r"&#?\w{1,8};")


def read_documents(files: Sequence[tuple[str, bytes]]) -> Corpus:
    """The counts in these named text files, of the terms that two or more documents use.

    Each file is a document, unless there are too few: then each of their paragraphs is one,
    or failing that each line.
    """
    if sum(len(data) for _, data in files) > MAX_MEGABYTES * 10**6:
        raise InputError("documents.too_many_bytes", limit=MAX_MEGABYTES)
    texts = [_decoded(name, data) for name, data in files]
    titles = [name for name, _ in files]
    if len(files) < MIN_DOCUMENTS:
        titles = texts = _pieces("\n\n".join(texts))
    if not MIN_DOCUMENTS <= len(texts) <= MAX_DOCUMENTS:
        limits = {"low": MIN_DOCUMENTS, "high": f"{MAX_DOCUMENTS:,}"}
        raise InputError("documents.count", count=f"{len(texts):,}", **limits)
    return _counted(texts, titles)


def _decoded(name: str, data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    text = data.decode(encoding or "ascii", "replace")
    if not encoding or _FORMATTED_DOCUMENT.search(text):
        raise InputError("documents.not_text", name=name)
    return _strip_html("\n".join(text.splitlines()))


def _strip_html(text: str) -> str:
    def replace_tag(tag: re.Match[str]) -> str:
        return "" if tag["inline"] else "\n" if tag["block"] else " "

    untagged = _TAG.sub(replace_tag, _HIDDEN_ELEMENT.sub("", text))
    return _CHARACTER_REFERENCE.sub(lambda reference: html.unescape(reference[0]), untagged)


def _pieces(text: str) -> list[str]:
    paragraphs = [piece for piece in _BLANK_LINES.split(text) if piece.strip()]
    if len(paragraphs) >= MIN_DOCUMENTS:
        return paragraphs
    return [line for line in text.splitlines() if line.strip()]


def _counted(texts: list[str], titles: list[str]) -> Corpus:
    documents = [Counter(tokenize_text(text)) for text in texts]
    _split_unshared_han_terms(documents)
    indices: dict[str, int] = {}
    row_indices = [indices.setdefault(term, len(indices)) for terms in documents for term in terms]
    column_indices = np.repeat(np.arange(len(texts)), [len(terms) for terms in documents])
    values = np.array([count for terms in documents for count in terms.values()], float)
    counts = csr_array((values, (row_indices, column_indices)), shape=(len(indices), len(texts)))
    names, spread = list(indices), np.diff(counts.indptr)
    widest = np.argsort(-spread, kind="stable")[:MAX_TERMS]
    rows = sorted(widest[spread[widest] > 1].tolist(), key=names.__getitem__)
    counts = counts[np.array(rows, int)]
    kept = np.flatnonzero(counts.sum(axis=0))
    if len(rows) < 2 or len(kept) < MIN_DOCUMENTS:
        raise InputError("documents.nothing_shared")
    terms, shown = tuple(names[i] for i in rows), tuple(_title(titles[j]) for j in kept.tolist())
    return Corpus(counts[:, kept], terms, shown, left_out=len(texts) - len(kept))


def _split_unshared_han_terms(documents: list[Counter[str]]) -> None:
    """Count a Chinese word that only one document uses as its characters, so that 小猫 has 猫."""
    document_counts = Counter(term for terms in documents for term in terms)
    for terms in documents:
        for term in [term for term in terms if document_counts[term] == 1 and is_han(term)]:
            terms.update(split_han_term(term) * terms.pop(term))


def _title(text: str) -> str:
    line = " ".join(text[: 4 * TITLE_LENGTH].split())
    return line if len(line) <= TITLE_LENGTH else line[: TITLE_LENGTH - 1] + "…"
