"""Methods that are wrong on purpose, and experiments that show how. Never use them for work."""
