"""Per-language tables of text, and the placeholders in them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


def fill(template: str, values: Mapping[str, object]) -> str:
    """The template with each ``{{name}}`` replaced by its value."""
    return PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)


def read_labels(path: Path) -> dict[str, str]:
    """A TOML file's strings, under dotted keys."""
    return _flatten(tomllib.loads(path.read_text(encoding="utf-8")))


def message(key: str, language: str = "en", /, **values: object) -> str:
    """A sentence or label from the ``messages.<language>.toml`` files under ``core``."""
    return fill(messages(language)[key], values)


@cache
def messages(language: str) -> dict[str, str]:
    paths = Path(__file__).parent.rglob(f"messages.{language}.toml")
    return {key: text for path in paths for key, text in read_labels(path).items()}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= _flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat
