from tests.lessons.pages import figures_of, prose_of, run_page


def test_states_the_known_values():
    prose = prose_of(run_page("pitfalls"))
    assert "$0.9360$" in prose
    assert r"32 MB, against 0\.32 MB" in prose


def test_an_infinity_is_refused_by_name():
    assert "an infinity in row 4" in prose_of(run_page("pitfalls", bad_entry="infinite"))


def test_float128_is_tried_and_does_not_help():
    page = run_page("pitfalls", precision="longdouble")
    assert "SciPy's has deprecated it" in prose_of(page)
    assert "not one digit is right" in figures_of(page)[0]["data"]["stops"][-1]["caption"]
