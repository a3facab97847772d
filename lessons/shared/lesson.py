"""What a lesson's ``page.py`` declares."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from .exercises import Exercise
from .settings import Setting

# Two threads importing one large library can each see it half made.
_importing = threading.Lock()


@dataclass(frozen=True)
class Lesson:
    """Each step is a section of the page and a slide, and is redrawn on its own."""

    steps: Sequence[Callable[[], None] | Exercise]
    settings: Sequence[Setting[Any]] = ()
    prepare: Callable[[], None] = lambda: None  # fills caches soon after the server starts


@cache
def load(slug: str) -> Lesson:
    with _importing:
        lesson: Lesson = import_module(f"lessons.{slug}.page").LESSON
    return lesson
