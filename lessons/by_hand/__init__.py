"""Where do U, Σ and V come from?"""
