"""Numbers and matrices as people type them. Nothing typed is ever executed."""
