"""Exercises, progress, links, languages and presenting."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Learner, free_port, serving


def answer(step, text):
    step.get_by_role("textbox").fill(text)
    step.get_by_role("button", name="Check").click()


def test_wrong_answers_bring_an_explanation_then_a_hint_then_the_solution(learner):
    step = learner.open("geometry").step("energy_kept")
    first, second = map(int, step.locator("annotation").all_text_contents()[:2])
    answer(step, f"100*{first}/{first + second}")
    expect(step).to_contain_text("Energy is")
    expect(step).not_to_contain_text("Hint.")
    answer(step, "no idea")
    expect(step).to_contain_text("could not be read as a number")
    answer(step, "0")
    expect(step).to_contain_text("Hint.")
    answer(step, "-1")
    expect(step).to_contain_text("Solution.")


def test_a_right_answer_shows_on_the_map_after_a_reload(learner):
    step = learner.open("geometry").step("energy_kept")
    first, second = map(int, step.locator("annotation").all_text_contents()[:2])
    answer(step, f"{100 * first**2 / (first**2 + second**2):.2f}".replace(".", ","))
    expect(step).to_contain_text("Right.")
    learner.settle().open("start")
    card = learner.page.locator(".cards a", has_text="Geometry")
    expect(card).to_contain_text("1 of 4 solved")
    card.click()
    expect(learner.step("circle")).to_be_visible()


def test_a_task_is_judged_from_the_figure(learner):
    step = learner.open("geometry", "task=2+1;0+0.1").step("flatten_it")
    step.get_by_role("button", name="Check").click()
    expect(step).to_contain_text("Not yet.")
    step.locator(".handle").last.press("ArrowDown")
    step.get_by_role("button", name="Check").click()
    expect(step).to_contain_text("Right.")


def test_a_link_restores_language_and_controls_in_another_browser(new_learner):
    teacher = new_learner().open("geometry")
    teacher.step("circle").get_by_text("Shear").click()
    teacher.settle().step("rank_one").get_by_text("Drop σ₂").click()
    teacher.settle().page.get_by_role("button", name="中文").click()
    expect(teacher.page.get_by_role("heading", level=1)).to_have_text("矩阵把圆变成了什么？")
    expect(teacher.step("circle").get_by_role("textbox")).to_have_value("1 1; 0 1")
    expect(teacher.step("circle").locator(".figure-caption")).to_contain_text("这是一个椭圆")

    student = new_learner().open("geometry", teacher.page.url.partition("?")[2])
    expect(student.step("circle").get_by_role("textbox")).to_have_value("1 1; 0 1")
    expect(student.step("rank_one").locator(".figure-caption")).to_contain_text("只剩下长轴")


def test_a_mangled_link_says_so_and_uses_the_defaults(learner):
    step = learner.open("geometry", "A=1+2;3&turn=nan").step("circle")
    expect(step).to_contain_text("Part of this link could not be read")
    expect(step.get_by_role("textbox")).to_have_value("2 1; 0 1")


def test_settings_survive_another_page_and_back_leaves_the_lesson(learner):
    page = learner.open("start").page
    page.get_by_test_id("stSidebarNav").get_by_text("Geometry").click()
    learner.step("circle").get_by_text("Shear").click()
    learner.settle().page.go_back()
    expect(page.locator(".cards").first).to_be_visible()
    page.get_by_test_id("stSidebarNav").get_by_text("Geometry").click()
    expect(learner.step("circle").get_by_role("textbox")).to_have_value("1 1; 0 1")
    expect(learner.step("circle").locator(".matrix td").first).to_have_text("1")


def test_settings_and_progress_survive_a_server_restart(chromium):
    port = free_port()
    with serving(port) as address:
        learner = Learner(chromium, address).open("geometry")
        learner.step("circle").get_by_text("Shear").click()
        learner.settle().step("after_a_turn").get_by_text("The same as").click()
        expect(learner.step("after_a_turn")).to_contain_text("Right.")
        learner.settle()
    with serving(port):
        expect(learner.step("after_a_turn")).not_to_contain_text("Right.")
        expect(learner.settle().step("after_a_turn")).to_be_in_viewport()
        learner.reach("circle")
        expect(learner.step("circle").get_by_role("textbox")).to_have_value("1 1; 0 1")
        expect(learner.open("start").page.locator(".cards a").first).to_contain_text("1 of 4")
    learner.context.close()


def test_a_control_left_behind_does_not_undo_a_setting_after_a_restart(chromium):
    port = free_port()
    with serving(port) as address:
        learner = Learner(chromium, address).open("compression")
        learner.reach("take_away").get_by_text("20", exact=True).click()
        learner.settle().reach("drag").get_by_role("slider").first.press("Home")
        expect(learner.settle().step("take_away").get_by_role("spinbutton")).to_have_value("20")
    with serving(port):
        expect(learner.step("take_away").get_by_role("spinbutton")).not_to_have_value("20")
        expect(learner.reach("take_away").get_by_role("spinbutton")).to_have_value("1")
        assert "rank=1" in learner.page.url.split("&")
    learner.context.close()


def test_presenting_steps_by_keyboard_and_holds_the_answer_back(learner):
    page = learner.open("geometry").page
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_text("The two rings are the columns")).to_be_hidden()
    for name, key in (("circle", "ArrowRight"), ("game", "PageDown"), ("stages", "ArrowRight")):
        box = learner.settle().step(name).bounding_box()
        assert box["width"] > 1150
        assert box["y"] + box["height"] <= 720
        page.keyboard.press(key)
    question = learner.step("after_a_turn")
    expect(question).to_be_visible()
    expect(question).not_to_contain_text("Solution.")
    page.keyboard.press("ArrowRight")
    expect(question).to_contain_text("Solution.")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("present=1&step=stages"))
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_figure_downloads_as_a_picture(learner):
    figure = learner.open("geometry").page.locator(".live-figure").first
    with learner.page.expect_download() as download:
        figure.locator(".save-figure").click()
    with Image.open(download.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
        assert picture.width > 1500
    assert tuple(bytes.fromhex("2563d9")) in colours


def test_a_clicker_steps_through_a_calculation_before_leaving_it(learner):
    page = learner.open("five_by_five", "present=1&stage=9").page
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("stage=10&present=1&step=walk"))
    page.keyboard.press("PageDown")
    expect(learner.step("is_it_final")).to_be_visible()


def test_a_handout_waits_for_figures_that_nobody_scrolled_to(learner):
    page = learner.open("compression").page
    waiting = page.get_by_text("Drawing…")
    assert waiting.count() >= 5
    learner.step("drag").get_by_text("Grey").click()
    page.evaluate("() => { window.print = () => (window.handout = document.body.innerText) }")
    page.keyboard.press("ControlOrMeta+p")
    handout = page.wait_for_function("window.handout").json_value()
    assert "Drawing…" not in handout
    assert "240,000" in handout  # the raw bytes of one grey channel


def test_a_handout_has_every_stage_of_a_calculation(learner):
    page = learner.open("five_by_five").page
    stages = learner.step("walk").locator(".working-nodes button").count()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(learner.step("walk").locator(".working-caption:visible")).to_have_count(stages)


def test_the_way_onward_follows_the_chosen_route(learner):
    page = learner.open("start").page
    page.locator(".routes button").nth(1).click()
    expect(page).to_have_url(re.compile("route=class"))
    for title in ("Geometry", "Image compression", "Five by five"):
        learner.settle().page.locator(".st-key-onward a", has_text=title).click()
    expect(learner.step("walk")).to_be_visible()


def test_trying_a_task_again_puts_its_figure_back(learner):
    step = learner.open("geometry", "task=2+1;0+0").step("flatten_it")
    step.get_by_role("button", name="Check").click()
    step.get_by_role("button", name="Try again").click()
    expect(step).not_to_contain_text("Right.")
    step.get_by_role("button", name="Check").click()
    expect(step).to_contain_text("Not yet.")


def test_the_browsers_own_print_leaves_out_outdated_steps(learner):
    learner.open("geometry").step("circle").get_by_text("Shear").click()
    learner.settle().page.emulate_media(media="print")
    outdated = learner.page.locator("[data-behind]").last
    expect(outdated.get_by_role("heading")).to_be_visible()
    expect(outdated.locator("code").first).to_be_hidden()
    assert "use Print" in outdated.evaluate("(step) => getComputedStyle(step, '::after').content")


def test_new_numbers_come_with_an_empty_box(learner):
    step = learner.open("geometry").step("energy_kept")
    for _ in range(2):
        answer(step, "-1")
        expect(step).to_contain_text("Not yet.")
        step.get_by_role("button", name="Show the answer").click()
        step.get_by_role("button", name="New numbers").click()
        expect(step.get_by_role("textbox")).to_have_value("")
        expect(learner.settle().step("energy_kept")).not_to_contain_text("Not yet.")
        expect(step.get_by_role("button")).to_have_text(["Check", "Hint", "Show the answer"])


def test_the_right_arrow_turns_the_slide_after_a_choice_from_a_menu(learner):
    menu = learner.open("missing_entries", "present=1").step("erase").get_by_role("combobox")
    menu.select_option("coffee")
    menu.press("ArrowRight")
    expect(learner.step("zeros")).to_be_visible()
    assert "picture=coffee" in learner.settle().page.url.split("&")


def test_a_handout_leaves_out_controls_that_the_screen_hides(learner):
    learner.open("own_matrix", "table=iris").page.emulate_media(media="print")
    expect(learner.step("layers").get_by_role("combobox")).to_have_count(1)
