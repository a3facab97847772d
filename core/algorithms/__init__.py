"""Other ways to an SVD, each written to be read beside a textbook."""
