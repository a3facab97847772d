"""The sample pictures that ship with the course."""

from pathlib import Path

FOLDER = Path(__file__).parents[2] / "assets" / "samples" / "pictures"
SAMPLES = (
    "astronaut",
    "coffee",
    "cat",
    "rocket",
    "mountains",
    "camera",
    "brick",
    "grass",
    "galaxies",
    "text",
    "tartan",
)


def sample_file(name: str) -> bytes:
    """The bytes of one of ``SAMPLES``. Its title is the message ``picture.sample.<name>``."""
    return next(FOLDER.glob(f"{name}.*")).read_bytes()
