import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from core import InputError, compress_image, decompress_image, read_image
from core.pictures.codec import encode, rank_for_size
from core.pictures.colour import MODES
from core.pictures.decomposing import exact_layers, randomized_layers
from core.pictures.gallery import sample_file
from core.pictures.pixels import psnr_between

ROOT = Path(__file__).parents[3]
CAT = read_image(sample_file("cat"))[::2, ::2]
FILE = compress_image(CAT[:30, :40], 4)


def screenshot():
    image = Image.new("RGB", (200, 120), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 200, 16), "navy")
    pen.multiline_text((8, 24), "File  Edit  View\nU, s, Vt = svd(A)\nprint(s)", "black")
    return np.asarray(image)


PICTURES = {
    "photo": CAT,
    "grey": CAT[..., 0],
    "screenshot": screenshot(),
    "noise": np.random.default_rng(0).integers(256, size=(40, 30, 3), dtype=np.uint8),
    "tiny": np.array([[255, 255], [255, 0]], np.uint8),
    "dot": np.array([[[9, 200, 77]]], np.uint8),
    "row": np.arange(5000).astype(np.uint8)[None],
    "flat": np.full((20, 30, 3), (200, 30, 90), np.uint8),
    "black": np.zeros((20, 30, 3), np.uint8),
}


def rewritten(**changes):
    arrays = dict(np.load(io.BytesIO(FILE))) | changes
    file = io.BytesIO()
    np.savez(file, **{name: array for name, array in arrays.items() if array is not None})
    return file.getvalue()


def with_member(name, content):
    file = io.BytesIO(rewritten(**{name: None}))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(f"{name}.npy", content)
    return file.getvalue()


def claiming(name, shape):
    """A file whose header promises an array that is not there."""
    header = io.BytesIO()
    description = {"descr": "<i2", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, description)
    return with_member(name, header.getvalue())


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", PICTURES)
def test_file_is_within_a_quarter_decibel_of_the_picture_shown(name, mode):
    layers = exact_layers(PICTURES[name], mode)
    for rank in {min(k, layers.top) for k in (1, 3, 20, 70, 150)}:
        pixels = decompress_image(compress_image(PICTURES[name], rank, mode=mode))
        assert pixels.shape == layers.probe.shape
        shown, decoded = (
            psnr_between(p, layers.probe) for p in (layers.stack(rank).pixels(), pixels)
        )
        assert min(decoded, 50) == pytest.approx(min(shown, 50), abs=0.25)


def test_a_large_picture_is_as_close_though_only_part_of_it_is_measured():
    pixels = np.asarray(Image.fromarray(CAT).resize((1500, 1100)))
    shown = randomized_layers(pixels, "brightness", 20).stack(20).pixels()
    decoded = decompress_image(compress_image(pixels, 20))
    assert psnr_between(decoded, pixels) == pytest.approx(psnr_between(shown, pixels), abs=0.25)


def test_kodak_files_are_many_times_smaller_than_float16_factors(testdata):
    results = {20: [], 100: []}
    for path in sorted((testdata / "photos").glob("kodim*.png")):
        pixels = read_image(path.read_bytes())
        U, s, Vt = np.linalg.svd(np.moveaxis(pixels, 2, 0).astype(float), full_matrices=False)
        for k, rows in results.items():
            left, right = U[..., :k].astype(np.float16), Vt[:, :k].astype(np.float16)
            theirs, ours = io.BytesIO(), compress_image(pixels, k)
            np.savez_compressed(theirs, U=left, s=s[:, :k].astype(np.float32), Vt=right)
            levels = np.moveaxis(left * s[:, None, :k] @ right.astype(float), 0, 2)
            their_psnr = psnr_between(levels.clip(0, 255).round().astype(np.uint8), pixels)
            loss = their_psnr - psnr_between(decompress_image(ours), pixels)
            rows.append((len(theirs.getvalue()) / len(ours), loss))
    for k, least in ((20, 10), (100, 7)):
        ratio, loss = np.mean(results[k], axis=0)
        assert ratio >= least
        assert loss <= 1


@pytest.mark.parametrize(
    "page", ["docs/pictures.md", "lessons/compression/en.md", "lessons/compression/zh.md"]
)
@pytest.mark.parametrize("mode", MODES)
def test_the_documented_lines_of_numpy_decode_it(page, mode, tmp_path, monkeypatch):
    blocks = re.findall(
        r"```python\n(.+?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    (code,) = [block for block in blocks if "np.load" in block]
    data, names = compress_image(CAT, 12, mode=mode), {}
    monkeypatch.chdir(tmp_path)
    Path("picture.npz").write_bytes(data)
    exec(code, names)
    names["f"].close()
    assert psnr_between(names["pixels"], np.atleast_3d(decompress_image(data))) > 70


@pytest.mark.parametrize("budget", [10, 3000, 20_000, 10**9])
def test_chooses_the_rank_that_fills_a_size(budget):
    layers = exact_layers(CAT, "rgb")
    k = rank_for_size(layers, budget)
    assert k == 1 or len(encode(layers, k).data) <= budget
    assert k == layers.top or len(encode(layers, k + 1).data) > budget


@pytest.mark.parametrize(
    ("pixels", "rank", "mode", "cause"),
    [
        (CAT, 0, "rgb", "from 1 to 150"),
        (CAT, 151, "rgb", "from 1 to 150"),
        (CAT, 2.5, "rgb", "whole number"),
        (CAT, 5, "cmyk", "must be one of"),
        (CAT / 255, 5, "rgb", "Multiply them by 255"),
        (CAT * 2.0, 5, "rgb", "from 0 to 255"),
        ([[1, np.nan]], 1, "rgb", "NaN"),
        (np.zeros((4, 4, 4), np.uint8), 1, "rgb", "shape"),
        (np.zeros((0, 4), np.uint8), 1, "rgb", "empty"),
    ],
)
def test_refuses_bad_pixels_and_settings(pixels, rank, mode, cause):
    with pytest.raises(InputError, match=cause):
        compress_image(pixels, rank, mode=mode)


BAD_FILES = {
    "is empty": b"",
    "not a file that SVD Lab saved": sample_file("tartan"),
    "Choose the .npz": rewritten(version=None),
    "cut off": FILE[:-40],
    "damaged": claiming("u", (6, 30)),
    "format version 2": rewritten(version=2),
    "no array “gain”": rewritten(gain=None),
    "“u” in the saved file has the wrong type": rewritten(u=np.array([[{}]], dtype=object)),
    "do not fit": rewritten(v=np.zeros((2, 40), np.int8)),
    "impossible values": rewritten(gain=np.full(6, np.nan)),
    "holds impossible": rewritten(channel=np.full(6, 3, np.uint8)),
    "too many pixels": claiming("u", (6, 10**9)),
    "32 million numbers": claiming("u", (10**7, 30)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_names_what_is_wrong_with_a_saved_file(cause):
    with pytest.raises(InputError, match=cause):
        decompress_image(BAD_FILES[cause])


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_fuzzed_file_gives_pixels_or_an_input_error():
    rng = np.random.default_rng(7)

    def mangled(data):
        data = bytearray(data)
        for at in rng.integers(len(data), size=rng.integers(1, 4)):
            data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.bytes(1)
        return bytes(data[: rng.integers(len(data))] if rng.random() < 0.1 else data)

    # Mangling a member before it is zipped gets past the checksum, to the checks behind it.
    archive = zipfile.ZipFile(io.BytesIO(FILE))
    names = rng.choice([name.removesuffix(".npy") for name in archive.namelist()], 700)
    files = [with_member(name, mangled(archive.read(f"{name}.npy"))) for name in names]
    outcomes = set()
    for data in files + [mangled(FILE) for _ in range(700)]:
        try:
            outcomes.add(decompress_image(data).dtype.name)
        except InputError as error:
            outcomes.add(error.key)
    assert {"uint8", "saved.damaged", "saved.values"} <= outcomes
