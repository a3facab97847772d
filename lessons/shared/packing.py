"""Python values as bytes for the browser: JSON, with NumPy arrays carried raw beside it."""

import dataclasses
import hashlib
import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BROWSER_TYPES = {
    np.dtype(name): name
    for name in ("uint8", "int8", "int16", "uint16", "int32", "float32", "float64")
}
_ALIGNMENT = 8


@dataclass(frozen=True)
class Packed:
    json: str
    arrays: bytes
    digest: str

    def wrapped(self, **envelope: object) -> bytes:
        """The header's length in four bytes, the header, then the arrays."""
        opening = json.dumps({"digest": self.digest, **envelope}, ensure_ascii=False)
        header = f'{opening[:-1]},"data":{self.json}}}'.encode()
        return len(header).to_bytes(4, "little") + header + self.arrays


def pack(data: object) -> Packed:
    """Dataclasses gain a ``kind``, and an array that appears many times is sent once."""
    if isinstance(data, Packed):
        return data
    arrays = bytearray()
    places: dict[tuple[str, bytes], int] = {}

    def place(array: NDArray[Any]) -> dict[str, object]:
        if array.dtype not in _BROWSER_TYPES:
            array = array.astype(np.uint8 if array.dtype == bool else np.float64)
        content = _BROWSER_TYPES[array.dtype], array.tobytes()
        if content not in places:
            places[content] = len(arrays)
            arrays.extend(content[1] + bytes(-len(content[1]) % _ALIGNMENT))
        return {"$array": content[0], "at": places[content], "shape": array.shape}

    def plain(value: object) -> object:
        if isinstance(value, np.ndarray):
            return place(value)
        if isinstance(value, np.generic):
            return value.item()
        if dataclasses.is_dataclass(value):
            return {"kind": type(value).__name__.lower(), **vars(value)}
        raise TypeError(f"a figure cannot be sent a {type(value).__name__}")

    text = json.dumps(data, default=plain, allow_nan=False, separators=(",", ":"))
    return Packed(text, bytes(arrays), hashlib.sha256(text.encode() + arrays).hexdigest()[:16])
