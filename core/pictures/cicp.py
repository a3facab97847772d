"""Reading the ITU-T H.273 colour code points (CICP) of a PNG, HEIC or AVIF file."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

PNG_SIGNATURE_BYTES = 8
# The version and flags that precede the payload of an ISOBMFF full box.
FULL_BOX_HEADER_BYTES = 4


class CodePoints(NamedTuple):
    """Indices into tables 2 and 3 of H.273, and whether decoded RGB spans 0–255 or 16–235."""

    primaries: int
    transfer: int
    is_full_range: bool = True


def read_code_points(image: Image.Image, data: bytes) -> CodePoints | None:
    """Return the code points of the file ``data`` that was opened as ``image``, if it has any.

    Pillow reports them for neither PNG nor AVIF. The HEIC and AVIF decoders expand a narrow range.
    """
    if nclx := image.info.get("nclx_profile"):
        return CodePoints(nclx["color_primaries"], nclx["transfer_characteristics"])
    if image.format == "PNG":
        return _read_png_code_points(data)
    return _read_avif_code_points(data) if image.format == "AVIF" else None


def _read_png_code_points(data: bytes) -> CodePoints | None:
    offset = PNG_SIGNATURE_BYTES
    while True:
        length, name = struct.unpack_from(">I4s", data, offset)
        if name == b"IDAT":
            return None
        if name == b"cICP" and length == 4:
            primaries, transfer, _, full_range = data[offset + 8 : offset + 12]
            return CodePoints(primaries, transfer, bool(full_range))
        offset += length + 12


def _read_avif_code_points(data: bytes) -> CodePoints | None:
    """Read the primary item's ``colr`` box. Thumbnails and gain maps have boxes of their own."""
    meta = dict(_iterate_boxes(memoryview(data))).get(b"meta", memoryview(b""))
    boxes = dict(_iterate_boxes(meta[FULL_BOX_HEADER_BYTES:]))
    if b"pitm" not in boxes or b"iprp" not in boxes:
        return None
    primary_id = int.from_bytes(boxes[b"pitm"][FULL_BOX_HEADER_BYTES:])
    item_boxes = dict(_iterate_boxes(boxes[b"iprp"]))
    properties = dict(enumerate(_iterate_boxes(item_boxes[b"ipco"]), 1))
    for index in _read_property_indices(item_boxes[b"ipma"], primary_id):
        name, payload = properties.get(index, (b"", memoryview(b"")))
        if name == b"colr" and bytes(payload[:4]) == b"nclx":
            return CodePoints(*struct.unpack_from(">HH", payload, 4))
    return None


def _iterate_boxes(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """Yield the type and payload of each ISOBMFF box in ``data``."""
    while len(data) >= 8:
        size, name = struct.unpack_from(">I4s", data)
        # A size of 1 is followed by a 64-bit size, and a size of 0 extends to the end.
        start, end = (16, int.from_bytes(data[8:16])) if size == 1 else (8, size or len(data))
        yield name, data[start:end]
        data = data[max(start, end) :]


def _read_property_indices(ipma: memoryview, item_id: int) -> list[int]:
    """Return the 1-based indices that an ``ipma`` box associates with ``item_id``."""
    id_bytes, index_bytes = 4 if ipma[0] else 2, 2 if ipma[3] & 1 else 1
    # The top bit of each index marks the property as essential.
    index_mask = (1 << (8 * index_bytes - 1)) - 1
    offset = FULL_BOX_HEADER_BYTES + 4
    while offset + id_bytes < len(ipma):
        start = offset + id_bytes + 1
        end = start + index_bytes * ipma[start - 1]
        if int.from_bytes(ipma[offset : start - 1]) == item_id:
            offsets = range(start, end, index_bytes)
            return [int.from_bytes(ipma[i : i + index_bytes]) & index_mask for i in offsets]
        offset = end
    return []
