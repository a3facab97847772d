"""Installs SVD Lab into ``.venv`` beside this file, then runs it. Needs only Python 3.15.

python run.py [svd-lab's options]     open the app
python run.py test [pytest's options] run all tests
python run.py benchmark [names]       measure it
python run.py constraints             pin the latest release of each library in constraints.txt
"""

# This file avoids recent syntax, so that an older Python reaches the version check.
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

REQUIRED_PYTHON = (3, 15)
ROOT = Path(__file__).resolve().parent
CONSTRAINTS = ROOT / "constraints.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: list[str]) -> int:
    if sys.version_info < REQUIRED_PYTHON:
        required = ".".join(map(str, REQUIRED_PYTHON))
        sys.exit(f"SVD Lab needs Python {required} or newer, not {sys.version.split()[0]}.")
    task = arguments[0] if arguments else ""
    if task == "constraints":
        return refresh_constraints()
    if task not in ("test", "benchmark"):
        install_package(".")
        return run_python("launch.py", *arguments)
    install_package(f".[{task}]")
    ensure_browser()
    return run_python("-m", "pytest" if task == "test" else "benchmarks", *arguments[1:])


def ensure_environment() -> None:
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if run_python("-c", f"import sys; sys.exit(sys.version_info < {REQUIRED_PYTHON})"):
        sys.exit(f"{ENVIRONMENT} was made by an older Python. Delete it, and run this again.")


def install_package(target: str) -> None:
    """Does nothing once done, so that the app starts at once and without a network."""
    ensure_environment()
    files = (ROOT / "requirements.txt", ROOT / "pyproject.toml", CONSTRAINTS)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    marker = ENVIRONMENT / ("installed" + re.sub(r"\W", "-", target))
    if marker.exists() and marker.read_text(encoding="ascii") == digest:
        return
    print("Installing into .venv. This takes a minute or two, the first time only.", flush=True)
    options = ("--quiet", "--constraint", CONSTRAINTS.name, "--editable", target)
    if run_python("-m", "pip", "install", *options):
        sys.exit("The installation failed. See pip's message above.")
    marker.write_text(digest, encoding="ascii")


def refresh_constraints() -> int:
    """Write the name and version of every library that an unconstrained install would choose."""
    ensure_environment()
    report = ENVIRONMENT / "report.json"
    options = ("--quiet", "--dry-run", "--ignore-installed", "--report", str(report))
    if run_python("-m", "pip", "install", *options, "--editable", ".[test,lint,benchmark]"):
        return 1
    pins = sorted(
        f"{re.sub(r'[-_.]+', '-', item['metadata']['name']).lower()}=={item['metadata']['version']}"
        for item in json.loads(report.read_bytes())["install"]
        if not item["is_direct"]
    )
    header = "# The tested versions. To refresh them, run: python run.py constraints"
    CONSTRAINTS.write_text("\n".join([header, *pins, ""]), encoding="utf-8", newline="\n")
    print(f"Pinned {len(pins)} libraries. Run .ci/run before committing {CONSTRAINTS.name}.")
    return 0


def ensure_browser() -> None:
    if run_python("-m", "benchmarks.running") == 0:
        return
    print("Installing Chromium for the browser tests.", flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"])
        if run_python("-m", "benchmarks.running") == 0:
            return
    if run_python("-m", "playwright", "install", "chromium"):
        sys.exit("Install Chromium or Chrome, or set SVD_LAB_BROWSER to its path.")


def run_python(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
