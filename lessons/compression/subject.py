"""The picture being compressed, at the working size or at full size."""

from collections.abc import Callable
from functools import partial

from core.pictures.colour import in_mode
from core.pictures.decomposing import compute_leading_layers
from core.pictures.layers import Layers
from core.pictures.previews import window_at
from core.pictures.reading import Picture, open_picture
from core.words import message
from lessons.shared.cache import Data, cached_large, heavy_work
from lessons.shared.figures import offer_parcel
from lessons.shared.picture_layers import Subject, at_working_size
from lessons.shared.pictures import chosen_picture, picture_title
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import FULL, MODE, PICTURE, RANK, SPOT_X, SPOT_Y, VIEW

FULL_RANK = 100
FULL_LENS = 200  # pixels of the full-size picture
LENS_SHARE = 0.22  # of the shorter side, at the working size
READING_SHARE = 0.25  # of the progress bar

# A picture, a colour mode and whether it is at full size: small enough to be a cache's key.
Chosen = tuple[Data[Picture], str, bool]


def chosen() -> Chosen:
    picture = chosen_picture(PICTURE)
    mode = MODE.value if picture.value.pixels.ndim == 3 else "grey"
    return picture, mode, picture.value.is_shrunk and FULL.value


def subject_of(
    picture: Data[Picture],
    mode: str,
    full: bool = False,
    progress: Callable[[float], object] = float,
) -> Subject:
    if not full:
        return at_working_size(picture, mode)
    return Subject(picture, mode, _full_layers(picture, mode, progress=progress))


def rank_of(subject: Subject) -> int:
    return min(RANK.value, subject.layers.top)


def size_text(subject: Subject) -> str:
    """Which size a figure or a download belongs to."""
    height, width = subject.layers.shape
    whole = subject.layers.shape == subject.picture.value.full_shape
    return label("size.full" if whole else "size.working", width=str(width), height=str(height))


def what_was_done(subject: Subject) -> str:
    picture = subject.picture.value
    notes = [message(f"picture.note.{note}", visit().language) for note in picture.notes]
    height, width = picture.full_shape
    if subject.layers.shape != picture.full_shape:
        notes.append(label("size.shrunk", size=size_text(subject)))
    elif picture.is_shrunk:
        notes.append(label("size.truncated", rank=subject.layers.top))
    return " · ".join([picture_title(subject.picture), f"{width} × {height}", *notes])


def magnifier(subject: Subject) -> dict[str, object]:
    """The lens's side on the screen and, at full size, the parcel that holds what is under it."""
    height, width = subject.picture.value.pixels.shape[:2]
    if subject.layers.shape == (height, width):
        return {"lens": max(8, LENS_SHARE * min(height, width))}
    lens = FULL_LENS * width / subject.layers.shape[1]
    if VIEW.value != "magnifier":
        return {"lens": lens}
    x, y = SPOT_X.value, SPOT_Y.value
    parcel = offer_parcel(
        "spot", f"{subject.name}-{x}-{y}", "", partial(_under_lens, subject, (y, x))
    )
    return {"lens": lens, "detail": {"parcel": parcel, "x": x, "y": y}}


@cached_large
def _full_layers(
    picture: Data[Picture], mode: str, *, progress: Callable[[float], object]
) -> Layers:
    def advance(share: float) -> None:
        progress(READING_SHARE + (1 - READING_SHARE) * share)

    progress(0)
    with heavy_work():
        pixels = open_picture(picture.value.file, shrink=False).pixels
        advance(0)
        return compute_leading_layers(pixels, mode, FULL_RANK, progress=advance)


def _under_lens(subject: Subject, spot: tuple[float, float]) -> dict[str, object]:
    layers = subject.layers
    window = window_at(layers.shape, spot, (FULL_LENS, FULL_LENS))
    # Reading the file again is quick, and spares holding every visitor's full-size pixels.
    with heavy_work():
        pixels = open_picture(subject.picture.value.file, shrink=False).pixels[window].copy()
    return {
        "stack": layers.stack(layers.top).window(*window).in_16_bits(),
        "original": in_mode(pixels, subject.mode)[0],
    }
