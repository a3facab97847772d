"""What is best, which rank to keep, and how far a random sketch can be trusted."""
