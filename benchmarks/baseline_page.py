"""The page to beat: image compression in careful, plain Streamlit."""

import io
from pathlib import Path

import numpy as np
import streamlit as st
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image, ImageOps

WORKING_SIZE = (1024, 768)
SAMPLES = Path(__file__).parents[1] / "assets" / "samples" / "pictures"


@st.cache_resource(max_entries=16)
def decompose(data: bytes) -> tuple[NDArray[np.float32], ...]:
    picture = Image.open(io.BytesIO(data))
    picture.draft("RGB", WORKING_SIZE)
    upright = ImageOps.exif_transpose(picture).convert("RGB")
    upright.thumbnail(WORKING_SIZE, Image.Resampling.LANCZOS)
    channels = np.asarray(upright, dtype=np.float32).transpose(2, 0, 1)
    return tuple(np.linalg.svd(channels, full_matrices=False))


uploaded = st.file_uploader("Picture")
sample = max(SAMPLES.iterdir(), key=lambda path: path.stat().st_size)
U, s, Vt = decompose(uploaded.getvalue() if uploaded else sample.read_bytes())
k = st.slider("Rank", 1, s.shape[1], min(20, s.shape[1]))

approximation = (U[:, :, :k] * s[:, None, :k]) @ Vt[:, :k]
st.image(approximation.clip(0, 255).round().astype(np.uint8).transpose(1, 2, 0))

squares = (s.astype(float) ** 2).sum(axis=0)
energy = squares.cumsum() / squares.sum()
curves = {"singular value": squares**0.5, "energy": energy, "error": (1 - energy).clip(0) ** 0.5}
for column, (name, curve) in zip(st.columns(3), curves.items(), strict=True):
    figure = Figure(figsize=(4, 3))
    scale = "log" if name == "singular value" else "linear"
    axes = figure.add_subplot(xlabel="rank", ylabel=name, yscale=scale)
    axes.plot(np.arange(1, len(curve) + 1), curve)
    axes.axvline(k, color="black")
    figure.savefig(plot := io.BytesIO(), format="png", dpi=100, bbox_inches="tight")
    column.image(plot, output_format="PNG")
st.text(f"{uploaded.name if uploaded else 'sample'} at rank {k}")
