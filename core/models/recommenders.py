"""FunkSVD, Bias-SVD and SVD++: factor models fitted to the known ratings. None is an SVD.

All are cases of  μ + b_user + b_item + q_itemᵀ(p_user + Σ y_j / √N),  where j runs over the
N items that the user rated (Koren, 2008). They are fitted by alternating least squares.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from ..checks import Array, as_count
from ..svd.randomized import randomized_svd
from .completion import rmse
from .convergence import Convergence, Progress, converge
from .ratings import Indices, Ratings
from .ridge import ridge_rows
from .shrinkage import as_penalty

Method = Literal["FunkSVD", "Bias-SVD", "SVD++"]
METHODS: tuple[Method, ...] = ("FunkSVD", "Bias-SVD", "SVD++")

RANK = 8
# A bias is held towards zero as if by this many ratings that were exactly average.
BIAS_PENALTY = 3.0
# The y's are shared by many users, so they need less holding back than the p's.
IMPLICIT_SHARE = 0.3
GRADIENT_STEPS = 4
WATCHED_RATINGS = 20_000


@dataclass(frozen=True, eq=False)
class Model:
    """Column 0 of ``users`` and of ``items`` holds the biases, and the rest the factors."""

    mean: float
    users: Array
    items: Array

    def at(self, users: Indices, items: Indices) -> Array:
        P, Q = self.users[users], self.items[items]
        return np.asarray(self.mean + P[..., 0] + Q[..., 0] + np.vecdot(P[..., 1:], Q[..., 1:]))

    def table(self) -> Array:
        """Every user's predicted rating of every item."""
        return self.at(*np.ix_(range(len(self.users)), range(len(self.items))))

    def partial_sums(self) -> list[Model]:
        """The mean alone, then with the users' biases, the items' biases and the factors."""
        users, items = self.users[:, :1], self.items[:, :1]
        sides = [(0 * users, 0 * items), (users, 0 * items), (users, items)]
        return [*(Model(self.mean, *pair) for pair in sides), self]

    def error(self, ratings: Ratings) -> float:
        """The RMSE, with each prediction first brought within the rating scale."""
        return rmse(np.clip(self.at(ratings.users, ratings.items), *ratings.scale), ratings.values)


@dataclass(frozen=True, eq=False)
class Recommender:
    model: Model
    penalty: float
    convergence: Convergence

    def for_newcomer(self, given: Mapping[int, float]) -> Array:
        """Bias-SVD's prediction of each item for a new user who gave these ratings, by item."""
        values, known = np.zeros((2, 1, len(self.model.items)))
        for item, rating in given.items():
            values[0, item], known[0, item] = (
                rating - self.model.mean - self.model.items[item, 0],
                1,
            )
        user = _side(values, known, self.model.items, self.penalty, biased=True)
        return np.asarray(Model(self.model.mean, user, self.model.items).table()[0])


def usual_penalty(ratings: Ratings) -> float:
    """About half the largest singular value that pure noise in the same places would have.

    Real ratings are roughly half noise, so factors weaker than this are not worth keeping.
    """
    # For a typical rating: how many its user gave, and how many its item got.
    company = (np.bincount(side)[side].mean() for side in (ratings.users, ratings.items))
    return float(ratings.values.std() * sum(map(np.sqrt, company)) / 2) or 1.0


def recommender(
    ratings: Ratings,
    method: Method = "Bias-SVD",
    rank: int = RANK,
    penalty: float | None = None,
    *,
    tolerance: float = 2e-3,
    max_steps: int = 150,
    progress: Progress = None,
) -> Recommender:
    """The model that minimises the squared error plus ``penalty`` times the squared factors.

    Bias-SVD of rank 0 is the biases alone.
    """
    penalty = usual_penalty(ratings) if penalty is None else as_penalty(penalty)
    steps = _steps(ratings, method, min(as_count(rank, "rank", 0), *ratings.shape), penalty)
    model, convergence = converge(method, steps, tolerance, max_steps, progress)
    return Recommender(model, penalty, convergence)


def baselines(ratings: Ratings, rank: int = RANK) -> dict[str, Model]:
    """What a recommender has to beat, and the true SVD of the table with zeros in its gaps."""
    (m, n), mean = ratings.shape, float(ratings.values.mean())
    sums = np.bincount(ratings.items, ratings.values - mean, n)
    item_means = sums / np.maximum(np.bincount(ratings.items, minlength=n), 1)
    table = csr_array((ratings.values, (ratings.users, ratings.items)), shape=(m, n))
    svd = randomized_svd(table, min(rank, m, n), power_steps=6)
    factors = (np.pad(side, [(0, 0), (1, 0)]) for side in (svd.U * svd.s, svd.Vt.T))
    return {
        "zeros": Model(0, *factors),
        "mean": Model(mean, np.zeros((m, 1)), np.zeros((n, 1))),
        "item_means": Model(mean, np.zeros((m, 1)), item_means[:, None]),
        "biases": recommender(ratings, "Bias-SVD", 0).model,
    }


def _steps(
    ratings: Ratings, method: Method, rank: int, penalty: float
) -> Iterator[tuple[Model, float]]:
    """Each model, and how far its predictions moved as a share of the ratings' spread."""
    u, i, biased = ratings.users, ratings.items, method != "FunkSVD"
    mean = float(ratings.values.mean()) if biased else 0.0
    values, spread = ratings.values - mean, float(ratings.values.std()) or 1.0

    def by_user(entries: Array) -> Any:
        return csr_array((entries, (u, i)), shape=ratings.shape)

    known, table = by_user(np.ones(len(u))), by_user(values)
    known_t, table_t = known.T.tocsr(), table.T.tocsr()
    rated = by_user(np.bincount(u)[u] ** -0.5)
    items: Array = np.zeros((ratings.shape[1], 1 + rank))
    if rank:
        start = randomized_svd(table, rank)
        items[:, 1 : 1 + len(start.s)] = start.Vt.T * np.sqrt(start.s)
    Y: Array = np.zeros((len(items), rank))
    prior = np.zeros((ratings.shape[0], 1 + rank))
    watched = slice(None, None, len(u) // WATCHED_RATINGS + 1)
    predicted: Array = np.zeros(1)
    while True:
        users = _side(table - known * items[:, 0], known, items, penalty, biased, prior)
        items = _side(table_t - known_t * users[:, 0], known_t, users, penalty, biased)
        if method == "SVD++":
            # The users' factors are p + Σy/√N, and the y's take over what they can of them.
            Y = _towards_ridge_solution(rated, users[:, 1:], Y)
            prior[:, 1:] = rated @ Y
        model = Model(mean, users, items)
        last, predicted = predicted, model.at(u[watched], i[watched])
        yield model, rmse(predicted, last) / spread


def _side(
    values: Any, known: Any, other: Array, penalty: float, biased: bool, prior: Array | None = None
) -> Array:
    """The best biases and factors of the users, given the items', or the other way round."""
    Q = np.column_stack([np.full(len(other), float(biased)), other[:, 1:]])
    return ridge_rows(values, known, Q, [BIAS_PENALTY, *[penalty] * (Q.shape[1] - 1)], prior)


def _towards_ridge_solution(N: Any, Z: Array, Y: Array) -> Array:
    """A few conjugate-gradient steps from Y on ‖Z − NY‖² + IMPLICIT_SHARE · ‖Y‖²."""

    def normal(flat: Array) -> Array:
        X = flat.reshape(Y.shape)
        return np.asarray(N.T @ (N @ X) + IMPLICIT_SHARE * X).ravel()

    operator = LinearOperator((Y.size, Y.size), normal, dtype=float)
    solution, _ = cg(operator, (N.T @ Z).ravel(), Y.ravel(), rtol=1e-12, maxiter=GRADIENT_STEPS)
    return np.asarray(solution).reshape(Y.shape)
