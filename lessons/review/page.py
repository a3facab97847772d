"""The page's plan."""

from lessons.shared.figures import flipbook, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.text import say

from . import exercises, figures
from .settings import RANK, SETTINGS


def one_picture() -> None:
    say("opening")
    flipbook(figures.factors(), RANK, height=150, play=True)
    three_curves(figures.curves(), rank=RANK, height=170)
    say("quiz")


def notation() -> None:
    say("notation")


def sketch_notation() -> None:
    say("sketch_notation")


def words_what() -> None:
    say("words_what")


def words_computing() -> None:
    say("words_computing")


def words_using() -> None:
    say("words_using")


def reading() -> None:
    say("reading")


def reading_uses() -> None:
    say("reading_uses")


LESSON = Lesson(
    [
        one_picture,
        exercises.always_exists,
        exercises.best_error,
        exercises.keep_energy,
        exercises.twice_the_size,
        exercises.first_variance,
        exercises.symmetric_stretch,
        exercises.settled_by_truncation,
        exercises.total_error,
        exercises.bound_the_stretch,
        exercises.ridge_gain,
        exercises.not_an_svd,
        exercises.predicted_rating,
        exercises.what_was_rated,
        notation,
        sketch_notation,
        words_what,
        words_computing,
        words_using,
        reading,
        reading_uses,
    ],
    SETTINGS,
)
