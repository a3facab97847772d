"""The figures about ratings."""

from typing import Any, NamedTuple

import numpy as np

from core.charts.marks import Axis, Chart, Line, Mark, Rule
from core.checks import Array
from core.errors import InputError
from core.models.convergence import Convergence
from core.models.generated_ratings import FILMS_A_GENRE, GENRES, generated_ratings
from core.models.ratings import MAX_RATINGS, Ratings, ratings_from
from core.models.recommenders import (
    METHODS,
    Method,
    Model,
    Recommender,
    baselines,
    recommender,
    usual_penalty,
)
from core.palette import Role
from core.tables.table import Table
from lessons.shared.cache import Data, cached, cached_large, drawing, heavy_work
from lessons.shared.figures import Frame
from lessons.shared.fitting import fitting, verdict
from lessons.shared.notation import number, percent
from lessons.shared.panels import Cells, Heatmap
from lessons.shared.tables import brief
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import RATED_ITEMS

# Multiples of the usual penalty, by the most ratings for which there is time to try them all.
SWEEPS = {30_000: (1 / 8, 1 / 4, 1 / 2, 1, 2, 4), 120_000: (1 / 2, 1, 2), np.inf: (1,)}
ROLES: dict[Method, Role] = {"FunkSVD": "rival", "Bias-SVD": "accent", "SVD++": "exact"}
# With fewer, the hidden fifth is too small to compare the methods on.
MIN_RATINGS = 20
SUGGESTIONS = 3
USERS_SHOWN = 20
TERMS = ("μ", "μ + bᵢ", "μ + bᵢ + cⱼ", "μ + bᵢ + cⱼ + qⱼᵀpᵢ")

type RatingOptions = dict[str, Any]  # keywords of ``ratings_from``
Errors = tuple[float, float]  # on the known ratings, and on the hidden ones


class Contest(NamedTuple):
    plain: dict[str, Errors]
    usual: float
    fitted: dict[float, dict[Method, tuple[Errors, Convergence]]]  # by multiple of ``usual``


@cached_large
def ratings_of(table: Data[Table], options: RatingOptions) -> Ratings:
    with heavy_work():
        ratings = ratings_from(table.value, **options)
    if (count := len(ratings.values)) < MIN_RATINGS:
        raise InputError("ratings.count", count=count, low=MIN_RATINGS, high=f"{MAX_RATINGS:,}")
    return ratings


@cached
def contest(table: Data[Table], options: RatingOptions) -> Contest:
    ratings = ratings_of(table, options)
    known, hidden = ratings.split()
    usual = usual_penalty(known)

    def errors(model: Model) -> Errors:
        return model.error(known), model.error(hidden)

    def entry(method: Method, multiple: float) -> tuple[Errors, Convergence]:
        with fitting() as progress:
            fit = recommender(known, method, penalty=multiple * usual, progress=progress)
        return errors(fit.model), fit.convergence

    with heavy_work():
        plain = {name: errors(model) for name, model in baselines(known).items()}
    sweep = next(multiples for most, multiples in SWEEPS.items() if len(ratings.values) <= most)
    return Contest(plain, usual, {x: {name: entry(name, x) for name in METHODS} for x in sweep})


@cached_large
def fitted_to_all(table: Data[Table], options: RatingOptions) -> Recommender:
    ratings = ratings_of(table, options)
    with fitting() as progress:
        return recommender(ratings, progress=progress)


@drawing
def term_by_term() -> list[Frame]:
    ratings = ratings_from(generated_ratings(), "wide")
    known, hidden = ratings.split()
    with fitting() as progress:
        model = recommender(known, progress=progress).model
    middle, reach = np.mean(ratings.scale), np.ptp(ratings.scale) / 2

    def stars(table: Array, title: str) -> Heatmap:
        return Heatmap((table[:USERS_SHOWN] - middle).astype(np.float32), reach, title)

    given = stars(generated_ratings().values, label("terms.given", users=USERS_SHOWN))
    return [
        Frame(
            [given, stars(so_far.table(), label("terms.predicted", terms=terms))],
            stop=count,
            readouts={label("ratings.error"): f"{so_far.error(hidden):.3f}"},
            caption=" ".join(
                [label(f"terms.after{count}", mean=number(model.mean, 3)), label("terms.key")]
            ),
        )
        for count, (terms, so_far) in enumerate(zip(TERMS, model.partial_sums(), strict=True), 1)
    ]


def account(table: Data[Table], options: RatingOptions) -> str:
    ratings = ratings_of(table, options)
    (users, items), count = ratings.shape, len(ratings.values)
    share = percent(count / (users * items), 2)
    sentences = [label("ratings.size", count=count, users=users, items=items, share=share)]
    if not table.private:
        sentences.append(label("ratings.generated"))
    elif ratings.columns:
        user, item, rating = map(brief, ratings.columns)
        sentences.append(label("ratings.list", user=user, item=item, rating=rating))
    else:
        sentences.append(label(f"ratings.{ratings.layout}"))
    if ratings.repeats:
        sentences.append(label("ratings.repeats", count=ratings.repeats))
    sentences += [note.text(visit().language) for note in ratings.notes]
    return " ".join(sentences)


@drawing
def scores(table: Data[Table], options: RatingOptions) -> list[Frame]:
    plain, usual, fitted = contest(table, options)
    penalties = [usual * multiple for multiple in fitted]
    hidden = {name: [fits[name][0][1] for fits in fitted.values()] for name in METHODS}
    marks: list[Mark] = [Rule(y=plain["biases"][1], text=label("method.biases"), along=0.45)]
    marks += [
        Line(
            penalties,
            hidden[name],
            role,
            label=name,
            dashed=name == "FunkSVD",
            dotted=name != "SVD++",
        )
        for name, role in ROLES.items()
    ]
    axes = Axis(label("control.penalty"), log=True), Axis(label("ratings.error"))
    names = [*(label(f"method.{name}") for name in plain), *METHODS]

    def frame(multiple: float) -> Frame:
        fits = fitted[multiple].values()
        errors = np.array([*plain.values(), *(pair for pair, _ in fits)])
        board = Cells(
            [[f"{error:.3f}" for error in pair] for pair in errors],
            label("ratings.board"),
            row_names=names,
            column_names=[label("ratings.known"), label("ratings.hidden")],
            lit=[(int(errors[:, 1].argmin()), 1, "accent")],
            weight=0,
        )
        return Frame(
            [Chart(*axes, [*marks, Rule(x=usual * multiple, role="ink")]), board],
            stop=multiple,
            name=number(usual * multiple, 3),
            caption=verdict(*(convergence for _, convergence in fits)),
        )

    return [frame(multiple) for multiple in fitted]


def newcomer(table: Data[Table], options: RatingOptions, stars: str) -> object:
    ratings, fit = ratings_of(table, options), fitted_to_all(table, options)
    shown = ratings.most_rated(RATED_ITEMS)
    if not table.private:
        shown = np.flatnonzero(
            np.arange(ratings.shape[1]) % FILMS_A_GENRE < RATED_ITEMS / len(GENRES)
        )
    levels = np.linspace(*ratings.scale, 5)
    given = {int(j): levels[int(n) - 1] for j, n in zip(shown, stars, strict=False) if n != "0"}
    unclipped = fit.for_newcomer(given)
    predicted = np.clip(unclipped[shown], *ratings.scale)
    best = [j for j in np.argsort(-unclipped)[: len(given) + SUGGESTIONS] if j not in given]

    def name(item: int) -> str:
        if table.private:
            return brief(ratings.item_names[item], 30)
        genre, place = ratings.item_names[item].split()
        return label(f"film.{genre}", number=place)

    suggestions = label("comma").join(map(name, best[:SUGGESTIONS]))
    return {
        "names": [name(item) for item in shown],
        "levels": levels,
        "predicted": predicted,
        "shares": np.interp(predicted, ratings.scale, (0, 1)),
        "usual_shares": np.interp(fit.for_newcomer({})[shown], ratings.scale, (0, 1)),
        "caption": label("ratings.suggested", items=suggestions) if best else "",
    }
