"""What holds for each page in a real browser. Choose one with ``-k <its folder>``."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from lessons.course import SLUGS


def serious_barriers(page):
    found = Axe().run(page, context=".live-figure, .toolbar").response["violations"]
    return [
        (barrier["id"], barrier["nodes"][0]["html"], barrier["nodes"][0]["failureSummary"])
        for barrier in found
        if barrier["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("slug", SLUGS)
def test_first_screen_has_a_figure_and_every_slider_redraws(learner, slug):
    page = learner.open(slug).page
    assert learner.blemishes() == []
    assert serious_barriers(page) == []
    if slug != "review":
        assert page.locator(".live-figure").first.bounding_box()["y"] < 360
    for figure in page.locator(".live-figure:has(input[type=range]:enabled)").all():
        slider, pictures = figure.locator("input[type=range]:enabled").first, []
        for share in (0, 1):
            with learner.sliding(slider, share):
                pictures.append(figure.inner_html())
        assert pictures[0] != pictures[1]
        assert learner.blemishes() == []


@pytest.mark.parametrize("slug", SLUGS)
def test_fits_a_dark_chinese_phone(new_learner, slug):
    phone = {"width": 390, "height": 800}
    learner = new_learner(viewport=phone, locale="zh-CN", color_scheme="dark", has_touch=True)
    page = learner.open(slug).page
    assert page.locator("html").get_attribute("lang") == "zh-Hans"
    assert learner.blemishes() == []
    assert serious_barriers(page) == []
