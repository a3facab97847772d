"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.models.corpus import Corpus
from core.models.lsa import lsa
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import searches
from .settings import PRACTICE_RANK, PRACTICE_WORDS


@Exercise
def smaller_error(rng: Generator) -> Prediction:
    return Prediction(["svd", "nmf", "depends"], answer="svd")


@Exercise
def cosine(rng: Generator) -> Calculation:
    user, system, graph = rng.integers(1, 6, 3).tolist()
    # Two more documents give the table full rank, so that nothing is lost at k = 3.
    counts = np.array([[user, 0, 0], [system, 1, 0], [graph, 0, 1]], dtype=float)
    index = lsa(Corpus(counts, ("user", "system", "graph"), ("a", "b", "c")), weighted=False)
    answer = index.cosines(index.query("user system"), 3)[0]
    dot, squares = user + system, user**2 + system**2 + graph**2
    values = {"user": user, "system": system, "graph": graph, "dot": dot, "squares": squares}
    return Calculation(
        answer,
        values | {"answer": answer},
        mistakes={"dot": dot, "one_length": answer * 2**0.5, "no_roots": dot / (2 * squares)},
        tolerance=0.01,
    )


@Exercise
def reach_m1(rng: Generator) -> Task:
    def judge() -> str:
        index = searches.titles_index()
        query, m1 = index.query(PRACTICE_WORDS.value), index.corpus.titles.index("m1")
        if index.shared_terms(query)[m1]:
            return "shared"
        if PRACTICE_RANK.value == 1:
            return "one"
        return RIGHT if index.cosines(query, PRACTICE_RANK.value)[m1] > searches.FOUND else "far"

    def draw() -> None:
        figure(
            "topics/search",
            searches.search(PRACTICE_WORDS.value),
            rank=PRACTICE_RANK,
            query=PRACTICE_WORDS,
        )

    return Task(judge, {"level": searches.FOUND}, draw)


@Exercise
def word_order(rng: Generator) -> Prediction:
    return Prediction(["same", "opposite", "depends"], answer="same")
