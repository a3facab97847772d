import itertools

import numpy as np
import pytest

from core.palette import PALETTE

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
SEEN_TOGETHER = [("u", "v", "sigma"), ("exact", "randomized"), ("outside", "inside")]


def linear(role, theme):
    rgb = np.array(list(bytes.fromhex(getattr(PALETTE[role], theme)[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(rgb):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(rgb, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("vision", VISION)
def test_roles_stay_apart_for_colour_blind_readers(theme, vision):
    for pair in (pair for group in SEEN_TOGETHER for pair in itertools.combinations(group, 2)):
        first, second = (lab(VISION[vision] @ linear(role, theme)) for role in pair)
        assert np.linalg.norm(first - second) > 20, pair


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("role", [role for role in PALETTE if role not in ("faint", "paper")])
def test_every_role_is_legible_as_text(theme, role):
    darker, lighter = sorted(TO_XYZ[1] @ linear(name, theme) for name in (role, "paper"))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
