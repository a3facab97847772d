import base64
import io

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from core import decompress_image, read_image
from core.formatting import format_percent
from core.pictures.decomposing import exact_layers
from core.pictures.gallery import sample_file
from core.pictures.pixels import psnr_between
from core.pictures.reading import open_picture

COFFEE = read_image(sample_file("coffee"))


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG", compress_level=1)
    return file.getvalue()


def send(box, data, name):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    box.locator("input[type=file]").set_input_files(file)


def upload(learner, data, name="picture.png"):
    box = learner.page.get_by_test_id("stPopoverBody")
    if not box.is_visible():
        learner.page.get_by_role("button", name="Your own").click()
    send(box, data, name)


def upload_and_wait(learner, data, name="picture.png"):
    before = canvas(learner).get_attribute("data-picture")
    upload(learner, data, name)
    expect(canvas(learner)).not_to_have_attribute("data-picture", before)
    learner.settle()


def canvas(learner):
    return learner.page.locator("canvas.sum").first


def pixels_of(canvas):
    address = canvas.evaluate("(canvas) => canvas.toDataURL()")
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return np.asarray(image.convert("RGB"))


def on_screen(learner):
    """The rank and the pixels, once they are sharp."""
    expect(canvas(learner)).to_have_attribute("data-complete", "true")
    learner.next_frame()
    expect(canvas(learner)).to_have_attribute("data-sharp", "true")
    return int(canvas(learner).get_attribute("data-rank")), pixels_of(canvas(learner))


def at_rank(learner, share):
    slider = learner.page.locator("input[type=range]").first
    if slider.is_enabled():
        slider.press("End" if share else "Home")
    return on_screen(learner)[1]


def assert_close(shown, expected):
    """Factors travel in 16 bits, so a level that is nearly half-way may round the other way."""
    gaps = abs(shown.astype(int) - np.atleast_3d(expected))
    assert gaps.max() <= 1
    assert gaps.mean() < 0.02


def downloaded(learner, name):
    with learner.page.expect_download() as arrival:
        learner.page.get_by_role("button", name=name).click()
    return arrival.value.suggested_filename, arrival.value.path().read_bytes()


def test_picture_and_curves_follow_the_rank_in_mid_drag(learner):
    page = learner.open("compression").page
    slider, step = page.locator("input[type=range]").first, learner.step("drag")
    for mode, name in (
        ("rgb", "Three channels"),
        ("brightness", "Brightness +"),
        ("grey", "Grey"),
    ):
        step.get_by_text(name).click()
        learner.settle()
        layers = exact_layers(COFFEE, mode)
        for share in (0.7, 0.1):
            with learner.sliding(slider, share):
                k, shown = on_screen(learner)
                assert f"rank={k}&" not in page.url + "&"
                assert_close(shown, layers.stack(k).pixels())
                expect(step.locator(".curve-reading").last).to_contain_text(f"k = {k}:")
                expect(step.locator(".readouts")).to_contain_text(
                    format_percent(layers.curves.error[k])
                )

    step.get_by_role("button", name="Residual").click()
    learner.next_frame()
    gap = layers.probe.astype(int) - shown[..., 0]
    assert (pixels_of(step.locator("canvas.first"))[..., 0] == (128 + 2 * gap).clip(0, 255)).all()
    with learner.dragging(step.locator(".wipe"), right=100):
        assert "30%" not in step.locator(".wipe").get_attribute("aria-label")
    step.get_by_role("button", name="Magnifier").click()
    with learner.dragging(step.locator(".lens"), right=-250, down=-200):
        spot = pixels_of(step.locator("canvas.second"))
        assert (spot == shown[: len(spot), : len(spot)]).all()


def test_odd_pictures_work_and_full_rank_has_the_very_same_pixels(learner):
    screenshot = Image.new("RGB", (900, 600), "white")
    ImageDraw.Draw(screenshot).text((20, 20), "U, s, Vt = svd(A)\n" * 30, "navy")
    panorama = np.asarray(Image.fromarray(COFFEE).resize((12000, 800), Image.Resampling.NEAREST))
    learner.open("compression")
    assert (at_rank(learner, 1) == COFFEE).all()
    for pixels in (
        [[[10, 200, 90]]],
        np.arange(5000)[None] % 256,
        panorama,
        np.full((60, 80, 3), (200, 30, 90)),
        np.zeros((60, 80)),
        screenshot,
        [[255, 255], [255, 0]],
    ):
        data = png(pixels)
        upload_and_wait(learner, data)
        assert (at_rank(learner, 1) == np.atleast_3d(open_picture(data).pixels)).all()
        height, width = open_picture(data).pixels.shape[:2]
        for step in ("real_bytes", "rivals", "race", "drag"):
            expect(learner.reach(step)).to_contain_text(f"{width} × {height}")
        assert learner.blemishes() == []
        assert learner.page.get_by_test_id("stAlert").count() == 0
    assert at_rank(learner, 0)[..., 0].tolist() == [[255, 185], [185, 114]]


def test_each_visitor_gets_their_own_picture_and_its_name_stays_text(new_learner):
    name, first = "![x](y) $a$ <b>.png", np.random.default_rng(0).integers(255, size=(720, 720))
    second = first.copy()
    second[301, 457] += 1
    learners = [new_learner().open("compression") for _ in range(2)]
    for learner, pixels in zip(learners, (first, second), strict=True):
        file = io.BytesIO()
        Image.fromarray(pixels.astype(np.uint8)).save(file, "BMP")
        upload_and_wait(learner, file.getvalue(), name)
    for learner, pixels in zip(learners, (first, second), strict=True):
        assert (at_rank(learner, 1)[..., 0] == pixels).all()
        caption = learner.step("drag").get_by_test_id("stCaptionContainer")
        assert caption.inner_text().replace("\u2060", "").startswith(name)
        assert caption.locator("img, b, .katex").count() == 0
        assert "own" not in learner.page.url

    for data, cause in (
        (b"", "empty"),
        (b"a,b\n1,2", "not a picture"),
        (png(first)[:999], "cut off"),
    ):
        upload(learner, data)
        expect(learner.page.get_by_test_id("stAlert")).to_contain_text(cause)
    assert (on_screen(learner)[1][..., 0] == second).all()

    learner.page.keyboard.press("Escape")
    learner.page.get_by_role("link", name="The error split").first.click()
    expect(learner.step("drag")).to_have_count(0)
    picker = learner.settle().page.get_by_role("combobox", name="Picture").first
    expect(picker.get_by_role("option").first).to_have_text(name)


def test_a_large_photo_at_full_size_is_downloaded_and_reopened(learner):
    page = learner.open("compression", "rank=30&mode=brightness&view=magnifier").page
    whole = np.asarray(Image.fromarray(COFFEE).resize((1800, 1200)))
    upload_and_wait(learner, png(whole))
    expect(learner.step("drag")).to_contain_text("1086 × 724, working size")
    learner.step("drag").get_by_text("Full size", exact=True).click()
    expect(learner.step("drag")).to_contain_text("1800 × 1200, full size")
    expect(page.locator("canvas.second").first).to_have_attribute("width", "200")

    name, picture = downloaded(learner, "Picture (PNG)")
    assert name == "svd-1800x1200-brightness-rank30.png"
    shown = read_image(picture)
    assert_close(pixels_of(page.locator("canvas.second").first), shown[500:700, 800:1000])
    saved = downloaded(learner, "Compressed file")[1]
    assert psnr_between(shown, whole) - psnr_between(decompress_image(saved), whole) < 0.25
    assert len(downloaded(learner, "Curves (CSV)")[1].splitlines()) == 101
    assert "1800 × 1200, full size" in downloaded(learner, "Curves (SVG)")[1].decode()
    assert downloaded(learner, "Animation (GIF)")[1].startswith(b"GIF89a")

    step = learner.step("reopen")
    send(step, saved, "mine.npz")
    expect(step).to_contain_text("1800 × 1200 pixels, from 46 layers")
    send(step, saved[:-99], "mine.npz")
    expect(step.get_by_test_id("stAlert")).to_contain_text("cut off")
    expect(step).to_contain_text("from 46 layers")


def test_a_download_is_of_the_rank_just_typed(learner):
    step = learner.open("compression").reach("take_away")
    for rank in (7, 9):
        step.get_by_role("spinbutton").fill(str(rank))
        name, picture = downloaded(learner, "Picture (PNG)")
        assert name.endswith(f"rank{rank}.png")
        assert_close(read_image(picture), exact_layers(COFFEE, "rgb").stack(rank).pixels())


def test_a_download_from_a_step_left_behind_is_up_to_date_and_comes_once(learner):
    page, arrivals = learner.open("compression").page, []
    page.on("download", lambda file: arrivals.append(file.suggested_filename))
    learner.step("drag").get_by_text("Grey").click()
    expect(learner.settle().step("take_away")).to_have_attribute("data-behind", "")
    with page.expect_download() as arrival:
        page.get_by_role("button", name="Picture (PNG)").dispatch_event("click")
    assert read_image(arrival.value.path().read_bytes()).ndim == 2

    learner.reach("take_away").get_by_text("Three channels").click()
    learner.settle().reach("drag")
    assert arrivals == [arrival.value.suggested_filename]


def test_the_opening_picture_assembles_itself_and_follows_the_slider(learner):
    page = learner.open("start").page
    expect(canvas(learner)).to_have_attribute("data-rank", "40")
    with learner.sliding(page.locator("input[type=range]").first, 0.2):
        k, shown = on_screen(learner)
        assert k < 20
        assert_close(
            shown, exact_layers(read_image(sample_file("astronaut")), "rgb").stack(k).pixels()
        )
