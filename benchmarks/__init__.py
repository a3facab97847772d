"""Measurements beside baselines. Run them with ``python run.py benchmark``."""
