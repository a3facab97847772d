"""Conversion to sRGB from the colour spaces of ITU-T H.273, with HDR mapped to SDR."""

import numpy as np

from ..checks import Array
from .cicp import CodePoints
from .pixels import PEAK, Pixels, bands, to_pixels

D65, ILLUMINANT_C = (0.3127, 0.3290), (0.310, 0.316)
BT709 = 1
# CIE xy of red, green, blue and white, by code point. Any other code point is read as BT.709.
CHROMATICITIES = {
    BT709: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060), D65),
    4: ((0.670, 0.330), (0.210, 0.710), (0.140, 0.080), ILLUMINANT_C),  # BT.470 M
    5: ((0.640, 0.330), (0.290, 0.600), (0.150, 0.060), D65),  # BT.601, 625 lines
    6: ((0.630, 0.340), (0.310, 0.595), (0.155, 0.070), D65),  # BT.601, 525 lines
    7: ((0.630, 0.340), (0.310, 0.595), (0.155, 0.070), D65),  # SMPTE 240M
    8: ((0.681, 0.319), (0.243, 0.692), (0.145, 0.049), ILLUMINANT_C),  # generic film
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046), D65),  # BT.2020
    11: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060), (0.314, 0.351)),  # DCI-P3
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060), D65),  # Display P3
    22: ((0.630, 0.340), (0.295, 0.605), (0.155, 0.077), D65),  # EBU 3213
}
BRADFORD = np.array(
    [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]
)
PQ, HLG = 16, 18
# Transfer functions that are a power law, by code point. Any other SDR one is read as sRGB.
GAMMAS = {4: 2.2, 5: 2.8, 8: 1.0}
# Luminances in cd/m²: HDR reference white (BT.2408), and the peak of each signal (BT.2100).
REFERENCE_WHITE, PQ_PEAK, HLG_PEAK = 203, 10_000, 1000
HLG_SYSTEM_GAMMA = 1.2
# Tone mapping leaves linear light unchanged up to this fraction of reference white.
KNEE = 0.75


def is_hdr(code_points: CodePoints) -> bool:
    return code_points.transfer in (PQ, HLG)


def is_srgb(code_points: CodePoints) -> bool:
    has_srgb_primaries = _get_primaries(code_points) == BT709
    has_srgb_transfer = code_points.transfer not in (PQ, HLG, *GAMMAS)
    return has_srgb_primaries and has_srgb_transfer and code_points.is_full_range


def convert_to_srgb(pixels: Pixels, code_points: CodePoints, max_level: int) -> Pixels:
    """Return RGB ``pixels`` in sRGB, with colours outside its gamut clipped.

    ``max_level`` is the largest sample of the full-size image, which HDR tone mapping makes white.
    """
    to_xyz = _compute_xyz_matrix(_get_primaries(code_points))
    to_srgb = np.linalg.solve(_compute_xyz_matrix(BT709), to_xyz).astype(np.float32)
    table = _compute_linear_table(code_points).astype(np.float32)

    def linearize(levels: Pixels) -> Array:
        light: Array = table[levels]
        if code_points.transfer == HLG:
            luminance = light @ to_xyz[1, :, None].astype(np.float32)
            light *= HLG_PEAK / REFERENCE_WHITE * luminance ** (HLG_SYSTEM_GAMMA - 1)
        return light

    peak = float(linearize(np.full(3, max_level, np.uint8)).max())
    converted = np.empty_like(pixels)
    for band in bands(*pixels.shape[:2]):
        light = linearize(pixels[band].reshape(-1, 3))
        if is_hdr(code_points) and peak > 1:
            light = _compress_highlights(light, peak)
        levels = PEAK * _encode_srgb((light @ to_srgb.T).clip(0, 1))
        converted[band] = to_pixels(levels).reshape(-1, *pixels.shape[1:])
    return converted


def _get_primaries(code_points: CodePoints) -> int:
    return code_points.primaries if code_points.primaries in CHROMATICITIES else BT709


def _compute_xyz_matrix(primaries: int) -> Array:
    """Return the matrix from linear RGB to CIE XYZ, with white adapted to D65 (Bradford)."""
    x, y = np.array([*CHROMATICITIES[primaries], D65]).T
    xyz = np.array([x, y, 1 - x - y]) / y
    colours, white, d65 = xyz[:, :3], xyz[:, 3], xyz[:, 4]
    adaptation = np.linalg.solve(BRADFORD, np.diag(BRADFORD @ d65 / (BRADFORD @ white)) @ BRADFORD)
    return np.asarray(adaptation @ (colours * np.linalg.solve(colours, white)))


def _compute_linear_table(code_points: CodePoints) -> Array:
    """Return linear light for each level: 1 is white, except that HLG gives scene light."""
    black, white = (0, PEAK) if code_points.is_full_range else (16, 235)
    signal = ((np.arange(PEAK + 1) - black) / (white - black)).clip(0, 1)
    if code_points.transfer == PQ:
        m1, m2 = 2610 / 16384, 2523 / 32
        c1, c2, c3 = 3424 / 4096, 2413 / 128, 2392 / 128
        root = signal ** (1 / m2)
        light = (np.maximum(root - c1, 0) / (c2 - c3 * root)) ** (1 / m1)
        return np.asarray(PQ_PEAK / REFERENCE_WHITE * light)
    if code_points.transfer == HLG:
        a, b, c = 0.17883277, 0.28466892, 0.55991073
        return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - c) / a) + b) / 12)
    if code_points.transfer in GAMMAS:
        return np.asarray(signal ** GAMMAS[code_points.transfer])
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _compress_highlights(light: Array, peak: float) -> Array:
    """Map ``KNEE`` … ``peak`` to ``KNEE`` … 1 by Reinhard's extended curve, preserving hue."""
    largest = np.maximum(np.maximum(light[:, 0], light[:, 1]), np.maximum(light[:, 2], KNEE))
    excess, max_excess = (largest - KNEE) / (1 - KNEE), (peak - KNEE) / (1 - KNEE)
    mapped = KNEE + (1 - KNEE) * excess * (1 + excess / max_excess**2) / (1 + excess)
    return np.asarray(light * (mapped / largest)[:, None])


def _encode_srgb(light: Array) -> Array:
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
