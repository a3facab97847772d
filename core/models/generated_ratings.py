"""Made-up ratings of made-up films. No real person gave them."""

from functools import cache

import numpy as np

from ..tables.table import Table

GENRES = ("comedy", "horror", "romance", "documentary")
VIEWERS, FILMS_A_GENRE = 300, 10


@cache
def generated_ratings() -> Table:
    """Whole stars from 1 to 5, in columns named by genre and number.

    A rating is a viewer's generosity, plus the film's quality, plus taste, plus noise. Viewers
    mostly watch what suits their taste, so which films they rated says something too.
    """
    rng = np.random.default_rng(0)
    genre = np.repeat(np.arange(len(GENRES)), FILMS_A_GENRE)
    shape = VIEWERS, len(genre)
    films = np.eye(len(GENRES))[genre] + rng.normal(0, 0.15, (len(genre), len(GENRES)))
    taste = rng.normal(0, 1, (VIEWERS, len(GENRES))) @ films.T
    generosity, quality = rng.normal(0, 0.45, (VIEWERS, 1)), rng.normal(0, 0.25, len(genre))
    stars = np.clip(np.rint(2.8 + generosity + quality + taste + rng.normal(0, 0.5, shape)), 1, 5)
    watched = rng.random(shape) < 1 / (1 + np.exp(0.6 - 0.7 * taste))
    names = tuple(f"{name} {j + 1}" for name in GENRES for j in range(FILMS_A_GENRE))
    return Table(np.where(watched, stars, np.nan), names)
