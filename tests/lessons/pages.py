"""Running a page without a browser."""

import json

from streamlit.testing.v1 import AppTest

SCRIPT = """
from lessons.shared.frame import show_lesson
show_lesson({slug!r})
"""


def run_page(slug, **query):
    """The page as the link with these settings opens it."""
    page = AppTest.from_string(SCRIPT.format(slug=slug), default_timeout=120)
    page.query_params.update({name: str(value) for name, value in query.items()})
    page.run()
    assert [problem.value for problem in page.exception] == []
    # The later steps wait for a browser, or for the next whole run.
    page.run()
    assert [problem.value for problem in page.exception] == []
    return page


def prose_of(page):
    return "\n".join(element.value for element in page.markdown)


def figures_of(page):
    """What each figure was sent, with a description in place of each array."""
    payloads = [element.proto.bytes for element in page.get("bidi_component")]
    headers = [json.loads(p[4 : 4 + int.from_bytes(p[:4], "little")]) for p in payloads]
    return [header for header in headers if header["module"] not in ("frame", "report", "menu")]
