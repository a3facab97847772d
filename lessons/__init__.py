"""The pages of the course: a folder for each lesson, and ``shared`` for what they all use."""
