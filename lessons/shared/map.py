"""The map of the course, with its routes and the learner's progress."""

from lessons.course import CORE_LESSONS, PARTS, ROUTES, SLUGS

from .figures import figure
from .settings import Choice
from .text import label, labels, sections
from .visit import visit

ROUTE = Choice("route", "study", tuple(ROUTES))


def course_map() -> None:
    language = visit().language
    parts = [
        {"name": label(f"part.{part}"), "lessons": [_card(slug, language) for slug in slugs]}
        for part, slugs in list(PARTS.items())[1:]
    ]
    figure("map", {"parts": parts, "routes": ROUTES}, route=ROUTE)


def lesson_after(slug: str) -> str | None:
    """The next on the route chosen on the map or, off that route, in the course."""
    chosen = ROUTES[visit().values.get((SLUGS[0], ROUTE.name), ROUTE.default)]
    order = chosen if slug in chosen[:-1] else SLUGS
    return next(iter(order[order.index(slug) + 1 :]), None)


def _card(slug: str, language: str) -> dict[str, object]:
    words = labels(slug, language)
    questions = [name for name in sections(slug, language) if name.endswith(".question")]
    return {
        "slug": slug,
        "title": words["title"],
        "question": words["question"],
        "starred": slug in CORE_LESSONS,
        "exercises": [f"{slug}/{name.removesuffix('.question')}" for name in questions],
    }
