"""Latent semantic analysis: Deerwester, Dumais, Furnas, Landauer and Harshman, 1990."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..checks import Array, is_sparse
from ..svd.curves import Curves, spectrum_curves
from ..svd.exact import SVD, exact_svd
from ..svd.truncated import compute_truncated_svd
from .corpus import Corpus
from .terms import is_han, tokenize_text

MAX_RANK = 100
# Up to this many entries, the exact SVD takes a fraction of a second.
EXACT_ENTRIES = 1_000_000
# A vector that keeps less than this share of σ₁ has no direction, only rounding.
NEGLIGIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Index:
    """``matrix`` is the corpus's table as it was decomposed, and ``weights`` each term's."""

    corpus: Corpus
    weights: Array
    matrix: Any
    svd: SVD

    @cached_property
    def curves(self) -> Curves:
        s = self.svd.s
        if len(s) == min(self.matrix.shape):
            return spectrum_curves(s)
        return spectrum_curves(s, np.sqrt(max(0, (self.matrix**2).sum() - s @ s)))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term.casefold(): i for i, term in enumerate(self.corpus.terms)}

    def _match_terms(self, text: str) -> dict[str, list[int]]:
        """Return the rows that each term of the query ``text`` matches.

        A Chinese word that is typed on its own also matches the longer words that contain it.
        """
        matches = {
            term: [self._rows[term]] if term in self._rows else [] for term in tokenize_text(text)
        }
        for word in filter(is_han, matches.keys() & text.split()):
            matches[word] = [row for term, row in self._rows.items() if word in term]
        return matches

    def unknown_terms(self, text: str) -> list[str]:
        return [term for term, rows in self._match_terms(text).items() if not rows]

    def query(self, text: str) -> Array:
        """The text as one more column of the table."""
        rows = [row for rows in self._match_terms(text).values() for row in rows]
        return np.where(np.isin(np.arange(len(self.weights)), rows), self.weights, 0.0)

    def shared_terms(self, query: Array) -> Array:
        """How many of the query's terms each document contains."""
        return np.asarray((self.corpus.counts[np.flatnonzero(query)] > 0).sum(axis=0))

    def place(self, query: Array, rank: int) -> Array:
        """The query's coordinates U_kᵀq."""
        return np.asarray(query @ self.svd.U[:, :rank])

    def document_places(self, rank: int) -> Array:
        """A row for each document: U_kᵀa, which is its column of Σ_k V_kᵀ."""
        return self.svd.Vt[:rank].T * self.svd.s[:rank]

    def term_places(self, rank: int) -> Array:
        return self.svd.U[:, :rank] * self.svd.s[:rank]

    def cosines(self, query: Array, rank: int) -> Array:
        """Between the query and each document, in k dimensions; 0 where either has no length."""
        place, documents = self.place(query, rank), self.document_places(rank)
        lengths = np.linalg.norm(documents, axis=1) * np.linalg.norm(place)
        real = lengths > NEGLIGIBLE * self.svd.s[0] * np.linalg.norm(query)
        return np.asarray(np.where(real, documents @ place, 0) / np.where(real, lengths, 1))


def lsa(corpus: Corpus, *, weighted: bool = True) -> Index:
    """The SVD of a corpus: exact if it is small, otherwise ``MAX_RANK`` converged terms.

    ``weighted`` replaces each count c by log(1 + c) · log((1 + n)/d), where d of the n documents
    use the term, and then scales each document to length 1.
    """
    A, weights = corpus.counts, np.ones(len(corpus.terms))
    m, n = A.shape
    if is_sparse(A) and m * n <= EXACT_ENTRIES:
        A = A.toarray()
    if weighted:
        weights = np.log((1 + n) / np.maximum((A > 0).sum(axis=1), 1))
        A = (A.log1p() if is_sparse(A) else np.log1p(A)) * weights[:, None]
        A = A * (1 / np.maximum(np.sqrt((A**2).sum(axis=0)), NEGLIGIBLE))
    if m * n <= EXACT_ENTRIES:
        return Index(corpus, weights, A, exact_svd(A))
    A = A.tocsr() if is_sparse(A) else A
    return Index(corpus, weights, A, compute_truncated_svd(A, min(MAX_RANK, m, n)))
