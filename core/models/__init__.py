"""Low-rank models that are fitted: topics, missing entries, recommenders and robust PCA."""
