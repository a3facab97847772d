"""The manual's links and examples work."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.running import ROOT
from lessons.shared.lesson import load
from tests.lessons.pages import run_page

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "link", re.findall(r"\((http://localhost\S+)\)", read(ROOT / "docs" / "teaching.md"))
)
def test_each_link_of_the_teachers_guide_opens_its_step(link):
    address = urlsplit(link)
    slug, query = address.path.strip("/") or "start", dict(parse_qsl(address.query))
    assert not run_page(slug, **query).session_state.visit.link_was_mangled
    assert query.get("step", "") in ["", *(step.__name__ for step in load(slug).steps)]


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", read(page)):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def run_example(page_name):
    (code,) = re.findall(r"```python\n(.*?)```", read(ROOT / "docs" / page_name), re.DOTALL)
    names = {}
    exec(code.replace("svd_lab.core", "core"), names)
    return names


def test_the_examples_run():
    assert len(run_example("core.md")["figure"].axes) == 3
    assert run_example("analysis.md")["filled"][2, 1] == pytest.approx(6, rel=0.01)
    assert run_example("ratings.md")["ratings"].shape == (3, 2)
    assert "parse_matrix" in run_example("notation.md")  # the example has its own assertions
