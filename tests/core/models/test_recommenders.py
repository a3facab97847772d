import numpy as np
import pytest

from core import read_ratings
from core.models import recommenders
from core.models.generated_ratings import generated_ratings
from core.models.ratings import ratings_from
from core.models.recommenders import METHODS, baselines, recommender

STARS = generated_ratings().values[:30, :6]
STARS = STARS[np.isfinite(STARS).any(axis=1)]
TRIPLES = [(u + 1, i + 101, int(STARS[u, i])) for u, i in np.argwhere(np.isfinite(STARS))]


def read(text):
    return read_ratings(text.encode(), "ratings.csv")


def listing(header, pattern):
    return "\n".join([header, *(pattern.format(u=u, i=i, r=r) for u, i, r in TRIPLES)]).strip()


def wide(blank):
    rows = [",".join(blank if np.isnan(x) else f"{x:g}" for x in row) for row in STARS]
    return "\n".join(
        ["who,f101,f102,f103,f104,f105,f106", *(f"u{u},{row}" for u, row in enumerate(rows))]
    )


@pytest.mark.parametrize("method", METHODS)
def test_each_fit_is_a_stationary_point_of_its_stated_objective(method):
    ratings, penalty = read(wide("")), 1.5
    model = recommender(ratings, method, 2, penalty, tolerance=1e-9, max_steps=3000).model
    errors, rated = np.zeros((2, *ratings.shape))
    errors[ratings.users, ratings.items] = ratings.values - model.at(ratings.users, ratings.items)
    Z, Q = model.users[:, 1:], model.items[:, 1:]
    np.testing.assert_allclose(errors.T @ Z, penalty * Q, atol=1e-4)
    if method == "SVD++":
        rated[ratings.users, ratings.items] = np.bincount(ratings.users)[ratings.users] ** -0.5
        P = errors @ Q / penalty
        np.testing.assert_allclose(
            P + rated @ rated.T @ P / recommenders.IMPLICIT_SHARE, Z, atol=1e-4
        )
    else:
        np.testing.assert_allclose(errors @ Q, penalty * Z, atol=1e-4)
    if method == "FunkSVD":
        assert not np.any([model.mean, *model.users[:, 0], *model.items[:, 0]])
    else:
        biases = recommenders.BIAS_PENALTY * model.items[:, 0]
        np.testing.assert_allclose(errors.sum(axis=0), biases, atol=1e-4)


def test_a_newcomer_who_copies_a_user_gets_that_users_predictions():
    ratings = ratings_from(generated_ratings())
    fit, own = (
        recommender(ratings, tolerance=1e-6, max_steps=1000),
        ratings.only(ratings.users == 0),
    )
    items = np.arange(ratings.shape[1])
    copied = fit.for_newcomer(dict(zip(own.items, own.values, strict=True)))
    np.testing.assert_allclose(copied, fit.model.at(0 * items, items), atol=1e-3)


def test_identical_ratings_are_predicted_exactly():
    known, hidden = read(listing("user,item,rating", "{u},{i},1")).split()
    assert [recommender(known, method).model.error(hidden) for method in METHODS] == [0, 0, 0]


def test_bias_svd_reaches_077_on_the_cuisines(testdata):
    ratings = read((testdata / "tables" / "cuisines.csv").read_text(encoding="utf-8"))
    assert ratings.shape == (1213, 40)
    errors = [
        [baselines(known)["biases"].error(hidden), recommender(known).model.error(hidden)]
        for known, hidden in map(ratings.split, range(5))
    ]
    biases, bias_svd = np.mean(errors, axis=0)
    assert biases == pytest.approx(0.80, abs=0.01)
    assert bias_svd <= 0.77
