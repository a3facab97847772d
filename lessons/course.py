"""The course in order. Each name is a folder here, and the address of its page."""

PARTS = {
    "opening": ("start",),
    "what": ("geometry", "by_hand", "best_approximation", "compression", "choosing_rank"),
    "computing": ("five_by_five", "error_split", "random_sketch", "algorithms", "pitfalls"),
    "using": ("least_squares", "pca", "topics", "missing_entries", "robust_pca", "own_matrix"),
    "closing": ("review",),
}
SLUGS = tuple(slug for slugs in PARTS.values() for slug in slugs)
CORE_LESSONS = ("geometry", "compression", "five_by_five", "error_split")
ROUTES = {
    "demonstration": ("geometry", "compression"),
    "class": ("geometry", "compression", "five_by_five", "error_split"),
    "study": SLUGS[1:],
}
