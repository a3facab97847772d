"""The address of a page in its present state, and the state that an address asks for."""

from collections.abc import Mapping
from urllib.parse import urlencode

from core.errors import InputError
from core.words import LANGUAGES

from .visit import visit

# The browser alone acts on these: they name the slide being presented, or the step to show.
_BROWSER_KEYS = ("present", "step")


def query_string() -> str:
    now = visit()
    changed = {
        name: setting.format(setting.peek())
        for name, setting in now.settings.items()
        if setting.linked and setting.peek() != setting.default
    }
    return urlencode({"lang": now.language, **changed})


def follow_link(query: Mapping[str, str]) -> bool:
    """Take the state that a link describes. False if any part of it had to be left at default."""
    now = visit()
    linked = {name: setting for name, setting in now.settings.items() if setting.linked}
    for name in linked:
        now.values.pop((now.slug, name), None)
    understood = True
    for name, text in query.items():
        if name in linked:
            try:
                linked[name].set(text)
            except InputError:
                understood = False
        elif name == "lang":
            understood &= text in LANGUAGES
        else:
            understood &= name in _BROWSER_KEYS
    return understood
