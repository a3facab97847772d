"""The main figures of best_approximation, choosing_rank and random_sketch, in mid-drag."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import exact_svd, randomized_svd
from core.spectra import spectrum, with_spectrum
from core.theory.draws import gaussian_omegas
from core.theory.flags import flag
from core.theory.rivals import pair_errors
from lessons.best_approximation.settings import TARGET

OPACITIES = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return [...data.filter((_, i) => i % 4 === 3)];
}"""
TIMED = re.compile(r"gesdd\) \d")


def numbers_in(text):
    return [float(x) for x in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def test_switched_layers_add_up_to_the_truncated_svd(learner):
    step = learner.open("best_approximation").step("layers")
    switches, caption = step.locator(".layer-switch"), step.locator(".figure-caption")
    expect(caption).to_contain_text("Another choice")
    switches.nth(4).click()
    switches.nth(1).press("Enter")
    A = flag("saltire")
    best = exact_svd(A).reconstruct(3)
    expect(caption).to_contain_text(f"✓ Error {np.linalg.norm(A - best):.4g}")
    opacity = step.locator(".panels canvas").nth(1).evaluate(OPACITIES)
    assert np.corrcoef(opacity, np.minimum(np.abs(best), 1).ravel())[0, 1] > 0.9999


def test_a_picture_takes_the_flags_place_when_chosen_but_not_by_a_link(learner):
    page = learner.open("best_approximation", "picture=cat").page
    assert "subject=" not in page.url
    menu = learner.step("layers").get_by_role("combobox", name="Picture")
    expect(menu).to_have_value("")
    menu.select_option(label="Cat")
    expect(learner.step("layers")).to_contain_text("closest to the picture")
    assert {"subject=picture", "picture=cat"} <= set(learner.settle().page.url.split("&"))


def test_a_rival_follows_the_mouse_and_wins_only_in_the_largest_entry(learner):
    step = learner.open("best_approximation", "entries=2+1;0.66+0.34").step("by_hand")
    handles = step.locator(".handle")
    with learner.dragging(handles.first, down=-30):
        entries = [numbers_in(h.get_attribute("aria-label"))[-1] for h in handles.all()]
        assert entries[0] > 1.5
        shown, record = numbers_in(step.locator(".figure-caption").inner_text())
        error = pair_errors(TARGET, np.reshape(entries, (2, 3)))["frobenius"]
        assert shown == pytest.approx(error, abs=1e-3)
        assert shown > record
    task = learner.step("beat_it")
    expect(task.locator(".figure-caption")).to_contain_text("ahead in this norm: 0.68 against 1")
    task.get_by_role("button", name="Check").click()
    expect(task).to_contain_text("Right.")


def test_the_error_to_the_truth_turns_while_the_rank_is_dragged(learner):
    step = learner.open("choosing_rank").step("two_errors")
    slider, caption = step.locator("input[type=range]"), step.locator(".figure-caption")
    for _ in range(3):
        slider.press("ArrowRight")
    expect(caption).to_contain_text("✓ 84.05 from the data, 20.62 from the truth")
    with learner.sliding(slider, 1):
        to_data, to_truth = numbers_in(caption.inner_text())
        assert to_data == 0
        assert to_truth == pytest.approx(0.5 * np.sqrt(200 * 150), rel=0.01)


def test_the_histogram_follows_the_oversampling_and_the_race_is_run_on_request(learner):
    step = learner.open("random_sketch").step("luck")
    s = spectrum("slow")
    A = with_spectrum(s)
    omegas = gaussian_omegas(len(A), 15, 500, seed=0)
    answers = (randomized_svd(A, 5, power_steps=0, omega=omega) for omega in omegas)
    ratios = [np.linalg.norm(A - svd.reconstruct()) / np.linalg.norm(s[5:]) for svd in answers]
    with learner.sliding(step.locator("input[type=range]"), 1):
        expect(step).to_contain_text("500 draws with p = 10")
        shown = numbers_in(" ".join(step.locator(".readouts dd").all_inner_texts()))
        expected = 100 * (np.array([min(ratios), np.mean(ratios), max(ratios)]) - 1)
        assert shown == pytest.approx(expected, rel=0.005)
    race = learner.step("race")
    expect(race.locator(".figure-caption")).to_contain_text("Run the race")
    expect(race.locator("svg[role=img]").first).to_have_attribute("aria-label", TIMED)
    race.get_by_role("button", name="Run the race").click()
    expect(race.locator(".figure-caption")).to_contain_text("of the 14 heats")
    assert learner.blemishes() == []
