"""The saved file: a NumPy ``.npz`` of a stack whose vectors are whole numbers."""

import io
import zipfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .pixels import require_file, require_picture_size
from .stack import Stack

VERSION = 1
MAX_MILLION_NUMBERS = 32
# Each array's kinds of number, and its dimensions.
ARRAYS = {
    "version": ("iu", 0),
    "u": ("iu", 2),
    "v": ("iu", 2),
    "gain": ("f", 1),
    "channel": ("u", 1),
    "mix": ("f", 2),
}


def write_stack(stack: Stack) -> bytes:
    require_stack_size(len(stack.gain), *stack.shape)
    file = io.BytesIO()
    np.savez_compressed(
        file,
        version=np.uint8(VERSION),
        u=_differences(stack.u),
        v=_differences(stack.v),
        gain=stack.gain,
        channel=stack.channel,
        mix=stack.mix,
    )
    require_file(file.getvalue())
    return file.getvalue()


def read_stack(data: bytes) -> Stack:
    """The stack in a file. Nothing is unpacked until the headers have shown that it is safe."""
    require_file(data)
    if data[:2] != b"PK":
        raise InputError("saved.foreign")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_version(archive)
            _check_shapes({name: _shape(archive, name) for name in ARRAYS})
            u, v, gain, channel, mix = (_array(archive, name) for name in list(ARRAYS)[1:])
    except InputError:
        raise
    except Exception:  # zipfile, zlib and NumPy's header parser raise a dozen kinds between them
        raise InputError("saved.damaged") from None
    # These bounds are far above any real picture's, and keep the sum of the layers finite.
    if not ((channel < len(mix)).all() and (abs(gain) < 1e9).all() and (abs(mix) <= 1).all()):
        raise InputError("saved.values")
    u, v = (steps.cumsum(axis=1, dtype=np.int32) for steps in (u, v))
    return Stack(u, v, gain.astype(np.float32), channel.astype(np.uint8), mix)


def require_stack_size(layers: int, height: int, width: int) -> None:
    if layers * (height + width) > MAX_MILLION_NUMBERS * 10**6:
        raise InputError("saved.too_many_numbers", limit=MAX_MILLION_NUMBERS)


def _differences(vectors: NDArray[Any]) -> NDArray[Any]:
    """Neighbouring entries are close, so their differences are small and compress well."""
    steps = np.diff(vectors, axis=1, prepend=0)
    return steps.astype(np.min_scalar_type(-int(np.abs(steps).max(initial=0)) - 1))


def _check_version(archive: zipfile.ZipFile) -> None:
    if "version.npy" not in archive.namelist():
        raise InputError("saved.foreign")
    _shape(archive, "version")
    version = int(_array(archive, "version"))
    if version != VERSION:
        raise InputError("saved.version", version=version, known=VERSION)


def _check_shapes(shapes: dict[str, tuple[int, ...]]) -> None:
    (layers, height), (_, width) = shapes["u"], shapes["v"]
    require_picture_size(width, height)
    require_stack_size(layers, height, width)
    agree = shapes["v"][:1] == shapes["gain"] == shapes["channel"] == (layers,)
    possible = min(height, width) > 0 and 0 <= layers <= 3 * min(height, width)
    if not (agree and possible and shapes["mix"] in ((1, 1), (3, 3))):
        raise InputError("saved.shapes")


def _shape(archive: zipfile.ZipFile, name: str) -> tuple[int, ...]:
    member = f"{name}.npy"
    if member not in archive.namelist():
        raise InputError("saved.missing", name=name)
    # zipfile unpacks the other methods with no bound on memory.
    if archive.getinfo(member).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("saved.damaged")
    with archive.open(member) as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise InputError("saved.damaged")
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    kinds, dimensions = ARRAYS[name]
    if dtype.kind not in kinds or len(shape) != dimensions:
        raise InputError("saved.kind", name=name)
    return shape


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
        # The checksum is compared only at the end of a member.
        if file.read(1):
            raise InputError("saved.damaged")
    return array
