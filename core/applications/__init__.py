"""What the SVD is used for."""
