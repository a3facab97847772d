import doctest
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

import core
from core.words import PLACEHOLDER, messages

MODULES = [module.name for module in pkgutil.walk_packages(core.__path__, "core.")]


def test_messages_match_across_languages():
    english, chinese = messages("en"), messages("zh")
    assert english.keys() == chinese.keys()
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(chinese[key])), key


def test_docstring_examples_run():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_core_never_imports_streamlit():
    check = f"import sys, {', '.join(MODULES)}; print('streamlit' in sys.modules)"
    folder = Path(core.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", check], cwd=folder).strip() == b"False"
