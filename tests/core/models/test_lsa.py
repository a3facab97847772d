import numpy as np
import pytest

from core import InputError
from core.models import documents
from core.models.corpus import addresses, deerwester
from core.models.documents import read_documents
from core.models.lsa import lsa
from core.models.terms import tokenize_text

LINES = ["Cats chase mice.", "Mice fear cats and dogs!", "Dogs chase cars", "Cars need roads"]
CHINESE = "矩阵的奇异值分解\n奇异值与特征值\n特征值和特征向量\n今天天气晴朗\n明天天气下雨\n下雨带伞"


def pasted(text, encoding="utf-8"):
    return read_documents([("notes.txt", text.encode(encoding))])


def test_deerwester_gives_the_published_values(reference):
    published, index = reference["deerwester"], lsa(deerwester(), weighted=False)
    np.testing.assert_array_equal(index.matrix, published["matrix"])
    np.testing.assert_allclose(index.svd.s, published["singular_values"], atol=0.005)
    np.testing.assert_allclose(
        index.svd.reconstruct(2)[0], published["rank2_row_human"], atol=0.005
    )


def test_a_query_finds_titles_that_share_none_of_its_words():
    index = lsa(deerwester(), weighted=False)
    query = index.query("Human-computer interaction")
    assert index.unknown_terms("Human-computer interaction") == ["interaction"]
    assert index.shared_terms(query).tolist() == [2, 1, 0, 1, 0, 0, 0, 0, 0]
    assert (index.cosines(query, 2) > 0.9).tolist() == [True] * 5 + [False] * 4
    np.testing.assert_allclose(index.cosines(query, 9)[[2, 4]], 0, atol=1e-12)
    assert not index.cosines(index.query("zebra"), 2).any()


def test_the_second_layer_of_the_addresses_is_their_age():
    index = lsa(addresses())
    assert abs(np.corrcoef(index.svd.Vt[1], index.corpus.years)[0, 1]) > 0.85


@pytest.mark.parametrize(
    "files",
    [
        [(f"{i}.txt", line.encode()) for i, line in enumerate(LINES)],
        [("a.txt", "\r\n".join(LINES).upper().encode("utf-8-sig"))],
        [("a.txt", "\r".join(LINES).encode())],
        [("a.txt", "\n \n\n".join(line.replace(" ", "\n") for line in LINES).encode())],
        [("a.txt", "\n".join(LINES[:2]).encode()), ("b.txt", "\n".join(LINES[2:]).encode())],
    ],
)
def test_files_paragraphs_and_lines_give_one_table(files):
    corpus = read_documents(files)
    assert corpus.terms == ("cars", "cats", "chase", "dogs", "mice")
    assert corpus.counts.toarray().T.tolist() == [
        [0, 1, 1, 0, 1],
        [0, 1, 0, 1, 1],
        [1, 0, 1, 1, 0],
        [1, 0, 0, 0, 0],
    ]


def test_a_chinese_query_finds_its_subject():
    index = lsa(pasted(CHINESE))
    query = index.query("奇异值")
    assert index.shared_terms(query)[2] == 0
    assert (index.cosines(query, 2) > 0.9).tolist() == [True] * 3 + [False] * 3


def test_terms_in_other_scripts_stay_whole():
    assert list(tokenize_text("Größe, ＳＶＤ矩阵 café हिन्दी 42")) == [
        "grösse",
        "svd",
        "矩阵",
        "café",
        "हिन्दी",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("B12, CO2 and CO₂ in 3D, 1,024 or 3.14", "b12 co2 co2 3d"),
        ("hy\u00adphen\u00adation infor\u00ad\nmation", "hyphenation information"),
        ("cafe\u0301 Vie\u0323\u0302t ﬁsh", "café việt fish"),
        ("zero\u200dwidth word\u2060joiner two\u200bwords", "zerowidth wordjoiner two words"),
        ("می\u200cخواهم", "میخواهم"),
        ("किताब पुस्तकालय தமிழ்", "किताब पुस्तकालय தமிழ்"),
        ("ฉันชอบกินข้าวและดื่มน้ำ", "ฉัน ชอบ กิน ข้าว และ ดื่ม น้ำ"),
        ("我了解猫和狗的目的", "了解 猫 狗 目的"),
        ("私は猫が好き", "私 猫 好き"),
        ("\x1b[31mred\x1b[0m text", "red text"),
        ("물 고양이", "물 고양이"),
        ("The cat’s bowl.Don't 😀 e-mail", "cat bowl mail"),
    ],
)
def test_splits_text_into_its_words(text, expected):
    assert list(tokenize_text(text)) == expected.split()


PETS = ["我的猫喜欢鱼", "小猫在睡觉", "小猫喜欢玩", "他了解狗", "我们了解遛狗", "猫咪怕狗"]


@pytest.mark.parametrize("query", ["猫", "狗", "了解", "小猫", "喜欢"])
def test_a_chinese_word_matches_the_documents_that_contain_it(query):
    index = lsa(pasted("\n".join(PETS)))
    assert index.unknown_terms(query) == []
    assert (index.shared_terms(index.query(query)) > 0).tolist() == [query in x for x in PETS]


def test_terms_with_digits_can_be_searched_for():
    index = lsa(pasted("Vitamin B12\nB12 and B6\nCO2 vitamin\nCO₂ levels"))
    assert index.shared_terms(index.query("b12")).tolist() == [1, 1, 0, 0]
    assert index.shared_terms(index.query("CO2")).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    "template",
    [
        '<p class="note">{}</p>',
        "{}<br /><br />&nbsp;&amp;\n",
        "<style>p {{ color: red }}</style><li><a href='/x'>{}</a></li>",
    ],
)
def test_html_fragments_are_stripped(template):
    corpus, expected = pasted("".join(map(template.format, LINES))), pasted("\n".join(LINES))
    assert corpus.terms == expected.terms
    np.testing.assert_array_equal(corpus.counts.toarray(), expected.counts.toarray())


def test_inequalities_are_not_taken_for_html():
    assert pasted("if x<b and cats>y\n" * 3 + "dogs\ndogs").terms == ("cats", "dogs")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "start",
    ["<!DOCTYPE html>", "\n<HTML>", "<!-- saved --><body></body>", "<?xml ?>", "{\\rtf1", "%!PS"],
)
def test_a_formatted_document_is_refused(start, encoding):
    with pytest.raises(InputError, match="not plain text"):
        pasted("\n".join([start, *LINES]), encoding)


def test_a_document_with_nothing_in_common_is_counted_and_left_out():
    corpus = pasted("\n".join([*LINES, "zebra"]))
    assert (len(corpus.titles), corpus.left_out) == (4, 1)


def test_a_large_corpus_stays_sparse_and_agrees_with_lapack():
    rng = np.random.default_rng(0)
    words = np.array(["".join(letters) for letters in rng.choice(list("bcdfgkxz"), (1200, 7))])
    lines = [" ".join(rng.choice(words[j % 3 :: 3], 30)) for j in range(900)]
    index = lsa(pasted("\n".join(lines)))
    exact = np.linalg.svd(index.matrix.toarray(), compute_uv=False)
    np.testing.assert_allclose(index.svd.s, exact[:100], rtol=1e-6)
    assert index.curves.energy[100] == pytest.approx((exact[:100] ** 2).sum() / 900)


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "count"),
        (b"only one line", "count"),
        (b"aa\nbb\ncc", "nothing_shared"),
        (b"1\n2\n3", "nothing_shared"),
        (b"PK\x03\x04" + bytes(40), "not_text"),
        (b"{\\rtf1 aa}", "not_text"),
        (b"%PDF-1.7", "not_text"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(40), "not_text"),
        (b"aa\n" * (documents.MAX_DOCUMENTS + 1), "count"),
        (b"a" * (documents.MAX_MEGABYTES * 10**6 + 1), "too_many_bytes"),
    ],
    ids=range(10),
)
def test_refusals_name_their_cause(data, key):
    with pytest.raises(InputError) as refusal:
        read_documents([("a.txt", data)])
    assert refusal.value.key == f"documents.{key}"
    assert refusal.value.text("zh")


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_text_as_notepad_saves_it_gives_the_same_terms(encoding):
    assert pasted(CHINESE, encoding).terms == pasted(CHINESE).terms
