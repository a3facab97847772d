import numpy as np
from playwright.sync_api import expect

from core.models.corpus import deerwester
from core.models.lsa import lsa

INDEX = lsa(deerwester(), weighted=False)


def numbers(cells):
    return [float(text.replace("−", "-")) for text in cells.all_inner_texts()]


def test_the_table_and_the_scores_follow_the_rank_and_the_query(learner):
    step = learner.open("topics").step("search")
    cosines = step.locator(".topics-cosine")
    with learner.sliding(step.get_by_role("slider"), 1 / 8):
        table = INDEX.svd.reconstruct(2).ravel()
        np.testing.assert_allclose(numbers(step.locator("td")), table, atol=0.051)
        expected = INDEX.cosines(INDEX.query("human computer"), 2)
        np.testing.assert_allclose(numbers(cosines), expected, atol=0.0051)
        expect(step.locator(".figure-caption")).to_contain_text("c3, c5")
    for word in ("human", "computer", "graph"):
        step.get_by_role("button", name=word).press("Enter")
    expect(step.locator(".figure-caption")).to_contain_text("query: m1.")
    np.testing.assert_allclose(
        numbers(cosines), INDEX.cosines(INDEX.query("graph"), 2), atol=0.0051
    )


def test_chinese_files_are_searched_and_a_bad_one_loses_nothing(learner):
    page = learner.open("topics").page
    texts = ["矩阵的奇异值", "奇异值与特征值", "特征值和特征向量", "今天天气晴朗", "明天天气下雨"]
    names = ["![x](y) <b>.txt", "b.txt", "c.txt", "d.txt", "e.txt"]

    def send(files):
        learner.step("patterns").get_by_role("button", name="Your own documents").click()
        chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
        page.locator("input[type=file]").set_input_files(chosen)
        learner.settle()
        page.get_by_role("button", name="Read these documents").click()
        learner.settle()

    send(zip(names, map(str.encode, texts), strict=True))
    expect(learner.step("patterns")).to_contain_text("× 5 documents")
    box = learner.step("find").get_by_role("textbox")
    box.fill("奇异值")
    box.press("Enter")
    expect(learner.step("find").locator(".topics-name b").first).to_have_text(names[0])
    send([("paper.pdf", b"%PDF-1.7")])
    expect(page.get_by_role("alert")).to_contain_text("not plain text")
    expect(learner.step("patterns")).to_contain_text("× 5 documents")
    assert learner.blemishes() == []
