"""The one exception that bad input raises."""

from .words import message


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def text(self, language: str) -> str:
        return message(self.key, language, **self.values)

    def __str__(self) -> str:
        return self.text("en")
