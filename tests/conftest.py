import json
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """Published matrices and answers, each with its source."""
    return json.loads((ROOT / "tests" / "published.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def testdata():
    """A folder of public test files, kept beside the checkout and not in it."""
    folder = ROOT.parent / "shared" / "testdata"
    if not folder.is_dir():
        pytest.skip("the public test files are not beside this checkout")
    return folder
