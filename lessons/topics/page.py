"""The lesson plan."""

from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, still, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.notation import number, percent
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, factors, searches
from .documents import choose_documents, chosen_documents
from .settings import (
    CURVE_RANK,
    DIGIT,
    OWN_QUERY,
    PATTERN,
    PIECES,
    QUERIES,
    QUERY,
    RANK,
    SEARCH_RANK,
    SETTINGS,
    TOPIC,
    WORDS,
)


def search() -> None:
    say("opening")
    figure("topics/search", searches.search(WORDS.value), rank=RANK, query=WORDS)
    table = searches.titles_index().svd.reconstruct(2)
    say("borrowed", c3=number(table[0, 2], 2), m1=number(table[0, 5], 2))


def plane() -> None:
    say("plane")
    controls.presets("queries", {name: {WORDS: words} for name, words in QUERIES.items()})
    still(searches.plane(WORDS.value), height=350)
    say("score")
    show("cosine")
    fold("same_as_table")


def spectrum() -> None:
    curves = searches.titles_index().curves
    say("spectrum", kept=percent(curves.energy[2], 2), error=percent(curves.error[2], 2))
    three_curves(curves, rank=CURVE_RANK, height=260)


def patterns() -> None:
    say("patterns")
    documents = choose_documents()
    flipbook(factors.patterns(documents), PATTERN, height=190, below_height=170)
    if not documents.private:
        say("centuries")
    fold("weighting")


def find() -> None:
    documents = chosen_documents()
    query = OWN_QUERY if documents.private else QUERY
    say("find")
    controls.text_box(query, width=360)
    figure("topics/ranking", searches.ranking(documents, query.value), rank=SEARCH_RANK)
    say("breadth")


def topics() -> None:
    say("topics")
    say("nmf")
    flipbook(factors.topics(chosen_documents()), TOPIC, height=180, below_height=180)
    say("price")
    fold("how_nmf")


def digits() -> None:
    say("digits")
    controls.button("digit", lambda: DIGIT.set((DIGIT.peek() + 1) % (DIGIT.high + 1)))
    flipbook(factors.digit(DIGIT.value), PIECES, height=150, below_height=150, play=True)
    say("parts")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    index = searches.titles_index()
    cosines = index.cosines(index.query(WORDS.default), 2)
    snippet(s=index.svd.s.round(2), cosines=cosines.round(2))


LESSON = Lesson(
    [
        search,
        plane,
        spectrum,
        patterns,
        find,
        exercises.smaller_error,
        topics,
        digits,
        remember,
        exercises.cosine,
        exercises.reach_m1,
        exercises.word_order,
        in_numpy,
    ],
    SETTINGS,
)
