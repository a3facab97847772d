"""Runs the named benchmarks, or all of them."""

import argparse
import importlib
import os
import platform
from importlib.metadata import version

NAMES = ("randomized", "pictures", "pages", "models", "tables", "classroom")

parser = argparse.ArgumentParser(prog="python run.py benchmark")
parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(NAMES)}")
names = parser.parse_args().names or NAMES
if not set(names) <= set(NAMES):
    parser.error(f"the benchmarks are {', '.join(NAMES)}")

libraries = ", ".join(f"{name} {version(name)}" for name in ("streamlit", "numpy", "scipy"))
print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}"
)
for name in names:
    importlib.import_module(f"benchmarks.{name}").main()
