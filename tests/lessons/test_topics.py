import pytest
from streamlit.testing.v1 import AppTest

from tests.lessons.pages import figures_of, prose_of, run_page


def test_the_prose_quotes_the_published_row_and_the_addresses_search_finds_a_stranger():
    page = run_page("topics")
    assert "$0.38$" in prose_of(page)
    (ranking,) = [f["data"] for f in figures_of(page) if f["module"] == "topics/ranking"]
    best = ranking["scores"][ranking["stops"].index(10)]
    assert all(1964 < int(score["title"][:4]) < 1980 for score in best)
    assert not all(score["shares"] for score in best)


def draw_documents(text):
    from core.models.documents import read_documents
    from lessons.shared.cache import upload
    from lessons.shared.packing import pack
    from lessons.shared.visit import visit
    from lessons.topics import factors, searches

    visit().slug = "topics"
    documents = upload(read_documents([("a", text.encode())]), "a", text.encode())
    factors.patterns(documents), factors.topics(documents)
    pack([searches.ranking(documents, query) for query in ("", "aa", "zz")])


@pytest.mark.parametrize("text", ["aa bb\n" * 3, "aa\naa\nbb\nbb", "aa bb cc dd\n" * 5])
def test_degenerate_documents_are_drawn(text):
    page = AppTest.from_function(draw_documents, args=(text,), default_timeout=60).run()
    assert [problem.value for problem in page.exception] == []
