"""``constraints.txt`` pins every dependency, and names no package index."""

import re
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.running import ROOT

LINES = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]


def test_every_line_is_an_exact_version_without_an_address():
    assert LINES
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []


def test_every_direct_dependency_is_pinned_within_its_range():
    pins = dict(line.split("==") for line in LINES)
    for requirement in map(Requirement, requires("svd-lab")):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
