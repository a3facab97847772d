"""Pictures to take away. They are made from bare pixels, so none carries an upload's metadata."""

import io

import numpy as np
from PIL import Image, ImageDraw

from .layers import Layers
from .pixels import Pixels
from .previews import fitted

ANIMATION_SIDE = 640
ANIMATION_FRAMES = 24
FRAME_MILLISECONDS = 350


def as_png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=2)
    return file.getvalue()


def climb_animation(layers: Layers, rank: int) -> bytes:
    """A looping GIF of the rank climbing from 1 to ``rank``, which any slide program plays."""
    height, width = layers.shape
    shape = fitted(layers.shape, ANIMATION_SIDE)
    frames = []
    for k in np.unique(np.geomspace(1, rank, ANIMATION_FRAMES).round().astype(int)):
        frame = Image.fromarray(layers.stack(k).shrunk(*shape).pixels()).convert("RGB")
        caption = f"k = {k}   ({width} x {height})"
        ImageDraw.Draw(frame).text(
            (10, 8), caption, "white", font_size=20, stroke_width=2, stroke_fill="black"
        )
        frames.append(frame)
    # Choosing a palette is slow, so one is chosen from a sample of all the frames.
    palette = Image.fromarray(
        np.vstack([np.asarray(frame)[::9, ::9] for frame in frames])
    ).quantize()
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    durations = [FRAME_MILLISECONDS] * (len(frames) - 1) + [6 * FRAME_MILLISECONDS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
