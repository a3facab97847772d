import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import exact_svd, geometry
from core.typed.matrices import parse_matrix


def shown_matrix(step):
    cells = step.locator(".matrix td").all_inner_texts()
    return np.array([float(cell.replace("−", "-")) for cell in cells]).reshape(2, 2)


def shown_singular_values(step):
    return [
        float(x) for x in re.findall(r"[=≈] ([\d.]+)", step.locator("figcaption").text_content())
    ]


def test_a_column_follows_the_mouse_and_python_hears_on_release(learner):
    step = learner.open("geometry").step("circle")
    with learner.dragging(step.locator(".handle").first, right=-60, down=40):
        A = shown_matrix(step)
        assert A[0, 0] < 2
        assert A[1, 0] < 0
        np.testing.assert_allclose(shown_singular_values(step), exact_svd(A).s, rtol=1e-7)
        expect(learner.step("rank_one").locator(".matrix td").first).to_have_text(f"{A[0, 0]:g}")
        expect(step.get_by_role("textbox")).to_have_value("2 1; 0 1")
    expect(step.get_by_role("textbox")).to_have_value(f"{A[0, 0]:g} 1; {A[1, 0]:g} 1")


def test_a_column_follows_the_keyboard_and_keeps_the_focus(learner):
    step = learner.open("geometry").step("circle")
    handle = step.locator(".handle").last
    handle.press("ArrowUp")
    expect(step.get_by_role("textbox")).to_have_value("2 1; 0 1.1")
    learner.settle()
    expect(handle).to_be_focused()


def test_a_column_follows_a_finger(new_learner):
    learner = new_learner(has_touch=True)
    step = learner.open("geometry").step("circle")
    box = step.locator(".handle").first.bounding_box()
    screen = learner.context.new_cdp_session(learner.page)
    for kind, up in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60)):
        finger = {"x": box["x"] + 18, "y": box["y"] + 18 - up}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(step.locator(".matrix td").nth(2)).not_to_have_text("0")


def test_closed_forms_in_the_browser_agree_with_core(learner):
    rng = np.random.default_rng(1)
    special = [[[1, 1], [0, 1]], [[0, -1], [1, 0]], [[1, 2], [0.5, 1]], [[1, 0], [0, 2]]]
    matrices = [*special, [[0, 0], [0, 0]], *rng.normal(size=(100, 2, 2)).tolist()]
    answers = learner.open("geometry").page.evaluate(
        """async (matrices) => {
            const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
            const plane = await import(loaded.find((name) => name.endsWith("plane.js")));
            return matrices.map((A) => ({ ...plane.singular(A), angles: plane.eigenAngles(A) }));
        }""",
        matrices,
    )
    for A, answer in zip(np.array(matrices), answers, strict=True):
        svd = geometry.plane_svd(A)
        np.testing.assert_allclose(answer["s"], svd.s, atol=1e-12)
        np.testing.assert_allclose(answer["v"], svd.Vt, atol=1e-9)
        assert bool(answer["angles"]) == (geometry.eigenvalues(A)[0].imag == 0)
        for angle in answer["angles"]:
            x, across = geometry.rotation(angle).T
            assert across @ A @ x == pytest.approx(0, abs=1e-9)


def test_the_game_is_won_at_the_singular_vectors(learner):
    step = learner.open("geometry", "turn=29").step("game")
    expect(step.locator(".figure-caption")).to_contain_text("The images meet at")
    for _ in range(3):
        step.locator(".handle").press("ArrowUp")
    expect(step.locator(".figure-caption")).to_contain_text(
        "2.29 and 0.874, are the singular values"
    )


def test_a_reflection_is_shown_as_a_fold(learner):
    step = learner.open("geometry").step("stages")
    step.get_by_text("Reflection", exact=True).first.click()
    learner.settle()
    with learner.sliding(step.get_by_role("slider"), 0.85):
        expect(step.locator(".legend")).to_contain_text("mirror line")


def test_space_turns_during_the_drag(learner):
    views = learner.open("geometry").step("space").locator(".turnable")
    before = views.last.inner_html()
    with learner.dragging(views.first, right=50):
        assert views.last.inner_html() != before


def test_a_mistyped_cell_is_named_and_the_figure_stays(learner):
    step = learner.open("geometry").step("circle")
    step.get_by_role("textbox").fill("1 ![x](y); 0 1")
    step.get_by_role("textbox").press("Enter")
    expect(step.get_by_role("alert")).to_be_visible()
    expect(step.get_by_role("textbox")).to_have_value("1 ![x](y); 0 1")
    np.testing.assert_array_equal(shown_matrix(step), [[2, 1], [0, 1]])
    step.get_by_role("textbox").fill("[1, 1/2; 0, 3]")
    step.get_by_role("textbox").press("Enter")
    expect(step.locator(".matrix td").last).to_have_text("3")
    expect(step.get_by_role("alert")).to_have_count(0)


def test_a_step_catches_up_when_those_above_it_shrink(learner):
    learner.open("geometry").step("circle").get_by_text("Shear").click()
    far = learner.settle().step("eigenvectors").get_by_text("has eigenvalues")
    expect(far).not_to_contain_text("1.618")
    for name in ("game", "stages", "after_a_turn"):
        learner.step(name).evaluate("(step) => (step.style.display = 'none')")
    expect(far).to_contain_text("1.618")


@pytest.mark.parametrize(
    ("A", "title", "expected_caption"),
    [
        ("0.001+0.002;0.003+0.001", "A =", "σ₁ ≈ 0.00362 and σ₂ ≈ 0.00138"),
        ("2+0;0+0.5", "A =", "σ₁ = 2 and σ₂ = 0.5"),
        ("0.001+1000;0+0.001", "A =", "σ₂ ≈ 1.00×10⁻⁹"),
        ("sqrt(2)+2;1+sqrt(2)", "A ≈", "σ₁ = 3 and σ₂ = 0, so A has rank one"),
        ("0+0;0+0", "A =", "The zero matrix"),
    ],
)
def test_displayed_values_keep_their_significant_digits(learner, A, title, expected_caption):
    step = learner.open("geometry", f"A={A}").step("circle")
    expect(step.locator(".cells .panel-title")).to_have_text(title)
    expect(step.locator(".figure-caption")).to_contain_text(expected_caption)
    typed = np.array(parse_matrix(A.replace("+", " ")), dtype=float)
    np.testing.assert_allclose(shown_matrix(step), typed, rtol=5e-4)
    assert learner.blemishes() == []


def test_the_matrix_keeps_its_width_during_a_drag(learner):
    step = learner.open("geometry").step("circle")
    initial_box = step.locator(".matrix").bounding_box()
    with learner.dragging(step.locator(".handle").first, right=-170, down=43):
        assert shown_matrix(step)[1, 0] < 0
        assert step.locator(".matrix").bounding_box() == initial_box
