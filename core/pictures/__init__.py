"""Pictures as matrices: reading, colour, layers, the compressed file and its rivals."""
