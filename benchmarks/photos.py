"""Photographs to measure on."""

from PIL import Image

from .running import ROOT

PUBLIC_PHOTOS = ROOT.parent / "shared" / "testdata" / "photos"
LARGE_SAMPLE = ROOT / "assets" / "samples" / "pictures" / "mountains.jpg"


def photo(width: int, height: int) -> Image.Image:
    """The largest public test photo beside the checkout, or else our own sample, at this size."""
    photos = [Image.open(path) for path in PUBLIC_PHOTOS.glob("*.jpg")] or [
        Image.open(LARGE_SAMPLE)
    ]
    largest = max(photos, key=lambda picture: picture.width * picture.height)
    return largest.convert("RGB").resize((width, height), Image.Resampling.LANCZOS)
