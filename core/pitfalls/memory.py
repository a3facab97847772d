"""The size of an SVD, counted without making it."""


def megabytes(m: int, n: int, *, full: bool) -> float:
    """U, σ and Vᵀ of an m × n matrix, in float64."""
    r = min(m, n)
    return 8 * (r + (m * m + n * n if full else r * (m + n))) / 1e6
