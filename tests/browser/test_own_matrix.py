import numpy as np
import pytest
from playwright.sync_api import expect

from core import read_table
from core.applications.decomposing import decompose
from core.applications.gaps import treat_gaps
from core.tables.samples import sample_table

HOSTILE = "![x](y) $a$ <b>"
FILE = f"Shop report\n\nshop;{HOSTILE};=1+1\nNorth;1.250;3\nSouth;980;4\nEast;12;8\n".encode()


def upload(learner, step, name, content):
    step.get_by_role("button", name="Your own").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    learner.page.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(file)
    expect(learner.page.locator("[data-testid=stPopoverBody]")).to_have_count(0)
    learner.settle()


def test_the_approximation_follows_the_rank(learner):
    figure = learner.open("own_matrix").step("layers").locator(".live-figure")
    table = sample_table("fertility")
    view = decompose(table, treat_gaps(table, "model"), centre=True, standardise=False).view
    with learner.sliding(figure.locator("input"), 0.2):
        k = int(figure.locator(".slider-value").inner_text())
        shown = float(figure.locator("figcaption").text_content().split()[-1].replace("−", "-"))
        assert k > 5
        assert shown == pytest.approx(view.scores[0, :k] @ view.directions[:k, 0], rel=1e-5)
    expect(learner.reach("take_away")).to_contain_text(f"rank-{k} approximation")


def test_an_ambiguous_file_is_corrected_kept_and_downloaded(learner, new_learner):
    page = learner.open("own_matrix", "table=iris").page
    step, reading = learner.step("layers"), learner.step("reading")
    upload(learner, step, f"{HOSTILE}.csv", FILE)
    expect(step.get_by_role("alert")).to_contain_text("Line 4 has “1.250”")
    expect(reading).to_contain_text("150 rows")

    step.get_by_role("combobox", name="Decimal mark").click()
    page.get_by_role("option", name="Comma: 1,5").click()
    expect(reading).to_contain_text("3 rows × 2 columns")
    expect(reading).to_contain_text("Shop report")
    expect(reading.locator("th").first).to_have_text(HOSTILE)
    learner.settle()
    assert "own-" not in page.url

    upload(learner, step, "empty.csv", b"only words\n")
    expect(step.get_by_role("alert")).to_contain_text("no rows of numbers")
    expect(reading).to_contain_text("3 rows × 2 columns")

    learner.step("rank").get_by_role("slider").press("End")
    expect(learner.step("take_away")).to_contain_text("rank-2 approximation")
    with page.expect_download() as download:
        page.get_by_role("button", name="Approximation").click()
    table = read_table(download.value.path().read_bytes(), "download.csv")
    np.testing.assert_allclose(table.values, [[1250, 3], [980, 4], [12, 8]])
    assert table.column_labels == (HOSTILE, "'=1+1")
    assert "Shop" not in new_learner().open("own_matrix").page.content()


def test_pasted_cells_are_offered_in_the_other_lessons(learner):
    page = learner.open("own_matrix").page
    learner.step("layers").get_by_role("button", name="Your own").click()
    page.get_by_role("textbox", name="paste").fill("1\t3\n2\t5\n4\t9\n")
    page.get_by_role("button", name="Read these cells").click()
    expect(learner.step("reading")).to_contain_text("No header")
    page.get_by_role("link", name="Least squares", exact=True).click()
    step = learner.step("own_table")
    step.scroll_into_view_if_needed()
    expect(step.locator(".cells")).to_contain_text("bill length")
    step.get_by_role("combobox", name="Table").select_option(label="Pasted cells")
    expect(step.locator(".cells").last.locator("td")).to_have_text(["1", "2"])
