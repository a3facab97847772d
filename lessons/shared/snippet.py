"""The NumPy that reproduces a lesson's numbers."""

import numpy as np
import streamlit as st

from core.words import fill

from .text import LESSONS
from .visit import visit


def snippet(**values: object) -> None:
    """The lesson's ``snippet.txt``. Arrays become lists and numbers keep six digits."""
    template = (LESSONS / visit().slug / "snippet.txt").read_text(encoding="utf-8")
    st.code(fill(template, {name: _literal(value) for name, value in values.items()}), "python")


def _literal(value: object) -> str:
    if isinstance(value, np.ndarray | list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float | np.floating) else str(value)
