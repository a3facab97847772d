"""PCA and NMF beside scikit-learn's, robust PCA beside full SVDs, and the lessons' own fits."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.decomposition import NMF, PCA
from sklearn.exceptions import ConvergenceWarning

from core import exact_svd, pca, randomized_svd, robust_pca
from core.checks import Array
from core.models import completion
from core.models.convergence import converge
from core.models.corpus import addresses
from core.models.erasing import erased, square_grey
from core.models.generated_ratings import generated_ratings
from core.models.lsa import lsa
from core.models.nmf import nmf
from core.models.ratings import ratings_from
from core.models.recommenders import METHODS, recommender
from core.models.robust_pca import admm_steps, textbook_penalty
from core.models.shrinkage import shrink
from core.models.staging import balloon_scene, shadow_scene
from core.pictures.gallery import sample_file
from core.pictures.reading import open_picture
from core.spectra import spectrum, with_spectrum
from core.tables.samples import sample_table
from core.theory.draws import draws

from .harness import milliseconds, print_table

ROBUST_TARGET = 3
FIT_TARGET_MILLISECONDS = 2000


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    rng = np.random.default_rng(0)
    time_pca(rng)
    time_nmf(rng)
    time_robust_pca(rng)
    time_lesson_fits()
    time_draws()


def time_pca(rng: np.random.Generator) -> None:
    tables = [sample_table("digits").values]
    tables += [rng.normal(size=shape) for shape in [(50_000, 100), (2000, 1000), (200, 10_000)]]
    rows = []
    for X in tables:
        ours, theirs = (milliseconds(partial(fit, X), 3) for fit in (pca, PCA().fit_transform))
        rows.append([_size(X), ours, theirs, theirs / ours])
    print_table("pca, with scores", ["Table", "Ours (ms)", "scikit-learn (ms)", "Ratio"], rows)


def time_nmf(rng: np.random.Generator) -> None:
    mixture = rng.random((2000, 20)) ** 4 @ rng.random((20, 1000)) ** 4
    problems = [
        ("Digits", sample_table("digits").values.T, 16),
        ("Addresses", lsa(addresses()).matrix, 6),
        ("Noisy mixture", mixture + 0.3 * rng.random(mixture.shape), 20),
    ]
    rows = []
    for name, A, k in problems:
        rival = NMF(k, random_state=0)
        ours, theirs = milliseconds(partial(nmf, A, k), 3), milliseconds(partial(rival.fit, A), 3)
        errors = nmf(A, k).error, rival.reconstruction_err_ / np.linalg.norm(A)
        row = [f"{name}, {_size(A)}, rank {k}", ours, theirs, theirs / ours]
        rows.append([*row, *(f"{error:.4f}" for error in errors)])
    headings = ["Matrix", "Ours (ms)", "scikit-learn (ms)", "Ratio", "Our error", "Its error"]
    print_table("NMF, each at its default stopping rule", headings, rows)


def time_robust_pca(rng: np.random.Generator) -> None:
    def corrupted(n: int, share: float) -> Array:
        L = rng.normal(size=(n, n // 20)) @ rng.normal(size=(n // 20, n)) / n
        return np.asarray(L + (rng.random((n, n)) < share) * rng.choice([-1, 1], (n, n)))

    problems = [
        ("5% corrupted", corrupted(500, 0.05), 1e-7),
        ("10% corrupted", corrupted(500, 0.10), 1e-7),
        ("10% corrupted", corrupted(800, 0.10), 1e-7),
        ("Staged clip", balloon_scene().clip.matrix(), 1e-3),
    ]
    rows = []
    for name, M, tolerance in problems:
        ours = milliseconds(partial(robust_pca, M, tolerance=tolerance), 3)
        theirs = milliseconds(partial(_on_full_svds, M, tolerance), 1)
        rows.append([f"{name}, {_size(M)}", ours, theirs, theirs / ours, ROBUST_TARGET])
    print_table("robust_pca", ["Matrix", "Ours (ms)", "On full SVDs (ms)", "Ratio", "Target"], rows)


def time_lesson_fits() -> None:
    picture = square_grey(open_picture(sample_file("camera")).pixels)
    seen, fertility = np.where(erased("most"), np.nan, picture), sample_table("fertility").values
    ratings = ratings_from(generated_ratings())
    clips = {"balloon": balloon_scene().clip.matrix(), "shadows": shadow_scene().clip.matrix()}
    fits: dict[str, Callable[[], object]] = {
        "LSA, addresses": partial(lsa, addresses()),
        "NMF, addresses": partial(nmf, lsa(addresses()).matrix, 6),
        "NMF, digits": partial(nmf, sample_table("digits").values.T, 16),
        "ALS, picture 80% erased": partial(completion.als, seen, 12, 80),
        "Soft-Impute, picture 80% erased": partial(completion.soft_impute, seen, 40),
        "ALS, fertility": partial(completion.als, fertility, 4, 0.2),
        "Soft-Impute, fertility": partial(completion.soft_impute, fertility, 0.2),
        **{f"{name}, generated ratings": partial(recommender, ratings, name) for name in METHODS},
        **{f"ADMM, {name}": partial(robust_pca, M, tolerance=1e-3) for name, M in clips.items()},
    }
    rows = [[name, milliseconds(fit, 3), FIT_TARGET_MILLISECONDS] for name, fit in fits.items()]
    print_table("The lessons' fits", ["Fit", "Time (ms)", "Target (ms)"], rows)


def time_draws() -> None:
    A = with_spectrum(spectrum("gapped"))
    batch = milliseconds(lambda: draws(exact_svd(A), 20, 0, 500).total(10, 5), 3)
    single = partial(randomized_svd, A, 5, oversample=5, power_steps=0)
    singly = milliseconds(lambda: [single(seed=seed) for seed in range(500)], 3)
    headings = ["Matrix", "As one batch (ms)", "One by one (ms)"]
    print_table("500 draws for the histogram", headings, [[_size(A), batch, singly]])


def _on_full_svds(M: Array, tolerance: float) -> None:
    def shrink_spectrum(A: Array, threshold: float) -> Array:
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        kept = np.count_nonzero(s > threshold)
        return np.asarray(U[:, :kept] * shrink(s[:kept], threshold) @ Vt[:kept])

    steps = admm_steps(M, textbook_penalty(M.shape), tolerance, shrink_spectrum)
    converge("ADMM", steps, tolerance, 500, None)


def _size(A: Any) -> str:
    return " × ".join(f"{side:,}" for side in A.shape)


if __name__ == "__main__":
    main()
