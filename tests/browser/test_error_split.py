import re

import numpy as np
from playwright.sync_api import expect

from core import error_split
from core.exact import splitting

A, Q = splitting.A.astype(float), splitting.Q.astype(float)


def numbers_in(text):
    return [float(x) for x in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def centre(target):
    box = target.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_the_point_follows_the_mouse_in_a_turned_plane_and_one_leg_stays(learner):
    step = learner.open("error_split").step("triangle")
    said, ring = step.locator("figcaption"), step.locator(".handle").first
    before = numbers_in(said.text_content())
    step.locator(".turnable").press("ArrowRight")
    learner.next_frame()
    start = centre(ring)
    with learner.dragging(ring, right=90, down=12):
        np.testing.assert_allclose(centre(ring), start + np.array([90, 12]), atol=5)
        x, y, *shown = numbers_in(said.text_content())
        split = error_split(A[:, :1], Q, [[x], [y]])
        np.testing.assert_allclose(shown, list(vars(split).values()), rtol=1e-7)
        assert shown[0] == before[2]
        assert shown[1] != before[3]
        expect(learner.step("whole").get_by_role("textbox")).to_have_value(re.compile("^-1.5 "))
    expect(learner.step("whole").get_by_role("textbox")).to_have_value(re.compile(f"^{x:g} "))


def test_both_sides_for_the_whole_matrix_agree_with_core_in_mid_drag(learner):
    step = learner.open("error_split").step("whole")
    with learner.dragging(step.locator(".handle").nth(1), right=50, down=40):
        cells = " ".join(step.locator(".matrix").last.locator("td").all_inner_texts())
        C = np.reshape(numbers_in(cells), (2, 3))
        assert C[0, 1] > -2.5
        shown = numbers_in(step.locator("figcaption").text_content())
        np.testing.assert_allclose(shown, list(vars(error_split(A, Q, C)).values()), rtol=1e-7)
    step.locator(".handle").first.press("ArrowUp")
    expect(step.get_by_role("textbox")).to_have_value(re.compile("; -0.4 "))


def test_the_pictures_follow_the_rank_during_the_drag(learner):
    step = learner.open("error_split").step("on_a_picture")
    outside = step.locator("canvas").nth(1)
    before = outside.evaluate("(canvas) => canvas.toDataURL()")
    with learner.sliding(step.get_by_role("slider"), 0):
        assert outside.evaluate("(canvas) => canvas.toDataURL()") != before
        titles = step.locator(".panel-title.centred").all_inner_texts()
        rank, first, second, total = numbers_in(" ".join(titles))
        assert rank == 1
        np.testing.assert_allclose(first + second, total, rtol=0.01)
