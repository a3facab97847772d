"""The figures about queries."""

from functools import cache

import numpy as np

from core.charts.marks import Arrow, Axis, Chart, Dots, Line, Mark, Note
from core.checks import Array
from core.models.corpus import Corpus, deerwester
from core.models.lsa import Index, lsa
from core.palette import Role
from lessons.shared.cache import Data, cached_large, drawing, heavy_work
from lessons.shared.figures import Frame
from lessons.shared.text import label

FOUND = 0.9
LISTED_DOCUMENTS = 8
SEARCH_RANKS = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100)


@cache
def titles_index() -> Index:
    return lsa(deerwester(), weighted=False)


@cached_large
def index_of(documents: Data[Corpus]) -> Index:
    with heavy_work():
        return lsa(documents.value)


@drawing
def search(words: str) -> object:
    index = titles_index()
    corpus, query = index.corpus, index.query(words)
    shares = index.shared_terms(query) > 0

    def at(rank: int) -> dict[str, object]:
        cosines = index.cosines(query, rank)
        found = [corpus.titles[j] for j in np.flatnonzero((cosines > FOUND) & ~shares)]
        cases = {
            "empty": not query.any(),
            "whole": rank == len(index.svd.s),
            "one": rank == 1,
            "found": bool(found),
            "blending": True,
        }
        case = next(name for name, holds in cases.items() if holds)
        caption = label(f"search.{case}", found=label("comma").join(found), level=FOUND)
        return {"table": index.svd.reconstruct(rank), "cosines": cosines, "caption": caption}

    names = _term_names()
    return {
        "terms": corpus.terms,
        "names": names,
        "titles": corpus.titles,
        "notes": [" ".join(np.repeat(names, column.astype(int))) for column in corpus.counts.T],
        "shares": shares.tolist(),
        "ranks": [at(rank) for rank in range(1, len(index.svd.s) + 1)],
    }


@drawing
def plane(words: str) -> Frame:
    index = titles_index()
    terms = _named_dots(index.term_places(2), _term_names(), "u")
    documents = _named_dots(index.document_places(2), index.corpus.titles, "v")
    x, y = index.place(index.query(words), 2)
    if x or y:
        edges = np.arctan2(y, x) + np.arccos(FOUND) * np.linspace(-1, 1, 9)
        wedge = np.append(0, 9 * np.cos(edges)), np.append(0, 9 * np.sin(edges))
        near = Line(
            *wedge, "accent", filled=True, width=0.5, label=label("plane.near", level=FOUND)
        )
        documents = [near, *documents, Arrow(x, y, "accent")]
    axes = Axis(label("plane.first"), (-0.6, 2.8)), Axis(label("plane.second"), (-0.8, 1.8))
    sides = {"terms": terms, "documents": documents}
    return Frame([Chart(*axes, sides[s], title=label(f"plane.{s}"), equal=True) for s in sides])


def ranking(documents: Data[Corpus], text: str) -> object:
    index = index_of(documents)
    query, titles = index.query(text), index.corpus.titles
    shares, most = index.shared_terms(query) > 0, len(index.svd.s)
    stops = sorted({min(rank, most) for rank in SEARCH_RANKS})

    def best(rank: int) -> list[dict[str, object]]:
        cosines = index.cosines(query, rank)
        order = np.argsort(-cosines.round(9), kind="stable")[: LISTED_DOCUMENTS * query.any()]
        return [
            {"title": titles[j], "note": "", "cosine": cosines[j], "shares": shares[j]}
            for j in order
        ]

    caption = label("ranking.matches", count=shares.sum(), all=len(titles))
    if not query.any():
        caption = label("ranking.nothing", example=index.corpus.commonest_term())
    elif unknown := index.unknown_terms(text):
        caption += " " + label("ranking.unknown", terms=label("comma").join(unknown))
    return {"stops": stops, "scores": [best(rank) for rank in stops], "caption": caption}


def _term_names() -> tuple[str, ...]:
    return tuple(label(f"word.{term}") for term in titles_index().corpus.terms)


def _named_dots(places: Array, names: tuple[str, ...], role: Role) -> list[Mark]:
    """Each name takes the first spot beside its dot that covers no dot and no earlier name."""
    letter, line = 0.08, 0.17
    taken = [(x, y, 0.04) for x, y in places]
    notes: list[Mark] = []
    together: dict[tuple[float, float], list[str]] = {}
    for (x, y), name in zip(places.round(6), names, strict=True):
        together.setdefault((x, y), []).append(name)
    for (x, y), group in together.items():
        name = label("comma").join(group)
        half = letter * sum(1 if x.isascii() else 1.7 for x in name) / 2
        beside = half + 0.08
        spots = [(x + beside, y), (x - beside, y), (x, y - line), (x, y + line)]
        spots += [(x + side * beside, y + up * line) for side in (1, -1) for up in (1, -1)]
        left, top = min(
            spots,
            key=lambda spot: sum(
                abs(spot[0] - a) < half + reach and abs(spot[1] - b) < 0.9 * min(line, 3 * reach)
                for a, b, reach in taken
            ),
        )
        taken.append((left, top, half))
        notes.append(Note(left, top, name, role))
    return [Dots(places[:, 0], places[:, 1], role), *notes]
