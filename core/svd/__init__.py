"""Exact and randomized SVD, the error split and the three curves."""
