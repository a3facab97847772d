"""The dragged points of the least-squares and PCA lessons, against core."""

import re

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from core import pca
from core.applications.fitting import fit_line
from lessons.pca.cloud import STEP


def numbers(text):
    return [float(x.replace("−", "-")) for x in re.findall(r"[=≈:,] (−?[\d.]+)", text)]


def shown_points(step):
    handles = step.locator(".panel").first.locator('.handle[aria-label^="Point"]').all()
    return np.array([numbers(handle.get_attribute("aria-label")) for handle in handles])


def shown_results(step):
    return numbers(step.locator("figcaption").text_content())


def test_both_lines_follow_a_dragged_point(learner):
    step = learner.open("least_squares").step("lines")
    before = shown_points(step)
    with learner.dragging(step.locator(".handle").first, right=30, down=-110):
        points = shown_points(step)
        assert points[0, 1] > before[0, 1] + 2
        slopes = [fit_line(points, total=total).slope for total in (False, True)]
        assert_allclose(shown_results(step), slopes, rtol=1e-6)
    learner.reach("in_numpy").scroll_into_view_if_needed()
    expect(learner.reach("in_numpy")).to_contain_text(f"{slopes[1]:.6g}")


def test_the_axes_follow_a_point_and_only_uncentred_ones_follow_the_whole_cloud(learner):
    step = learner.open("pca").step("axes")
    before = shown_results(step)
    with learner.dragging(step.locator(".handle").first, down=-120):
        assert shown_results(step) != before
        assert_allclose(shown_results(step), pca(shown_points(step)).variances, rtol=1e-6)

    step = learner.step("centring")
    start = shown_points(step)
    with learner.dragging(step.locator(".handle").last, right=-40):
        points = shown_points(step)
        assert (points[:, 0] < start[:, 0] - 1).all()
        assert_allclose(shown_results(step), pca(points, centre=False).variances, rtol=1e-6)
    step.get_by_text("Subtract the mean").click()
    learner.settle()
    assert_allclose(shown_results(step), pca(start).variances, rtol=1e-6)


def test_the_widest_shadow_is_found_by_turning_the_line(learner):
    points = shown_points(learner.open("pca").step("axes"))
    step, found = learner.step("shadows"), pca(points)
    x, y = found.directions[0]
    step.get_by_role("slider").fill("0")
    expect(step).to_contain_text(f"The variance is {points[:, 0].var(ddof=1):.3g} along")
    step.get_by_role("slider").fill(str(round(np.degrees(np.arctan2(y, x)) / STEP)))
    expect(step).to_contain_text(f"The variance along it, {found.variances[0]:.3g}, is greatest")
