"""Text tables as people save them: the right numbers, or a message that names the cause."""

import contextlib
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, read_table

NAN = np.nan
CLEAN = "shop,sales,change\nNorth,1250.5,-3\nSouth side,980.25,4\nEast,12000,7\n"
VALUES = [[1250.5, -3], [980.25, 4], [12000, 7]]
SEMICOLONS = CLEAN.replace(",", ";")
BODY = CLEAN.partition("\n")[2]

SAME_AS_CLEAN = {
    "byte-order mark": "\ufeff" + CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "points for thousands": SEMICOLONS.replace(".", ",").replace("12000", "12.000"),
    "commas for thousands": CLEAN.replace("1250.5", '"1,250.5"').replace("12000", '"12,000"'),
    "spaces for thousands": CLEAN.replace("12000", "12\u202f000"),
    "spaces round cells": CLEAN.replace(",", " , "),
    "aligned text": CLEAN.replace("South side", '"South side"').replace(",", "   "),
    "title": "Sales, by shop\n\n" + CLEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-01-05,\nRows,3,\n" + CLEAN,
    "group names": "Where,Money,\n" + CLEAN,
    "units": CLEAN.replace("change\n", "change\n,EUR,%\n"),
    "dashes for units": CLEAN.replace("change\n", "change\n,-,-\n"),
    "total": CLEAN + "Total,14230.75,8\n",
    "footnote": CLEAN + "\nSource: made up\n",
    "empty rows": CLEAN.replace("East", ",,\n\n  \nEast") + ",,\n,,\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "trailing separators in the data": "shop,sales,change\n" + BODY.replace("\n", ",\n"),
    "excel hint": "sep=;\n" + SEMICOLONS,
    "comment and fence": "```csv\n# made up\n" + CLEAN + "```\n",
    "markdown": "|shop|sales|change|\n|---|--:|--:|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines()),
    "minus sign": CLEAN.replace("-3", "−3"),
    "brackets for negatives": CLEAN.replace("-3", "(3)"),
    "currency": CLEAN.replace("1250.5", "$1250.5").replace("980.25", "980.25 €"),
    "percent": CLEAN.replace(",4", ",400%"),
    "unit in each cell": "shop,sales,change\n" + BODY.replace("\n", " kg\n"),
    "full-width digits": CLEAN.replace("980", "９８０"),
}


def read(text, **options):
    return read_table(text.encode(), "table.csv", **options)


@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_a_variant_reads_as_the_clean_file_does(variant):
    table = read(SAME_AS_CLEAN[variant])
    assert_array_equal(table.values, VALUES)
    assert table.column_labels == ("sales", "change")
    assert table.row_labels == ("North", "South side", "East")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,2\n3,4", [[1, 2], [3, 4]]),
        ("0,1,2\n3,4,5\n6,7,8", [[0, 1, 2], [3, 4, 5], [6, 7, 8]]),
        ("1 2 3", [[1, 2, 3]]),
        ("1\n2\n3", [[1], [2], [3]]),
        ("7", [[7]]),
        ("NA,NA\n1,2\n3,4", [[NAN, NAN], [1, 2], [3, 4]]),
        (",2,3\n4,5,6\n7,8,9", [[NAN, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("a,1,2\nb,3,5\nc,4,9", [[1, 2], [3, 5], [4, 9]]),
        ("a,1\nb,2", [[1], [2]]),
        ("a,,\nb,3,5\nc,4,9", [[NAN, NAN], [3, 5], [4, 9]]),
        ("1990,2000\n1995,2010\n1980,2001", [[1990, 2000], [1995, 2010], [1980, 2001]]),
        ("My matrix\n1,2,3\n4,5,6", [[1, 2, 3], [4, 5, 6]]),
        ("Run 2 of the experiment\n1 2\n4 5", [[1, 2], [4, 5]]),
        ("1,5 2,5\n3,5 4", [[1.5, 2.5], [3.5, 4]]),
        ("1,5;2,5\n3,5;4", [[1.5, 2.5], [3.5, 4]]),
        ("1.234,5.678\n2.345,6.789", [[1.234, 5.678], [2.345, 6.789]]),
        ("[[1, 2],\n [3, 4]]", [[1, 2], [3, 4]]),
        ("[[1. 2.]\n [3. 4.]]", [[1, 2], [3, 4]]),
        ("[1 2; 3 4]", [[1, 2], [3, 4]]),
        ("1 2; 3 4", [[1, 2], [3, 4]]),
        ("1 1/2\n1/2 1/4", [[1, 0.5], [0.5, 0.25]]),
    ],
)
def test_a_headerless_table_keeps_its_first_row(text, values):
    assert_array_equal(read(text).values, values)


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("land,2019,2020\nA,1.5,2\nB,3,4", ("2019", "2020"), ("A", "B")),
        ("Source,Bank\n\nland,code,2019,2020\nA,a,1,2\nB,b,3,4", ("2019", "2020"), ("A", "B")),
        (",0,1\n0,5,6\n1,7,8", ("0", "1"), ("0", "1")),
        (",x,y\n17,5,6\n42,7,8", ("x", "y"), ("17", "42")),
        ('"x" "y"\n"1" 5 6\n"2" 7 8', ("x", "y"), ("1", "2")),
        ("id,x,y\n17,5,6\n42,7,8", ("x", "y"), ("17", "42")),
        ("who,x,y\n007,5,6\n120,7,8", ("x", "y"), ("007", "120")),
        ("day,x,y\n20240105,5,6\n20240106,7,8", ("x", "y"), ("20240105", "20240106")),
        ("day,x,y\n05.01.2024,5,6\n06.01.2024,7,8", ("x", "y"), ("05.01.2024", "06.01.2024")),
        ("date,x,y\n45296,5,6\n45297,7,8", ("x", "y"), ("45296", "45297")),
        ("age,x\n12,1\n13,2\n14,3\n15-20,4\n21+,5", ("x",), ("12", "13", "14", "15-20", "21+")),
        ("land,x,x\nNA,1,2\nZA,3,4", ("x", "x (2)"), ("NA", "ZA")),
        ("x,y\n1,2\n2,4\n3,5", ("x", "y"), ("1", "2", "3")),
    ],
)
def test_headers_dates_and_identifiers_are_labels(text, columns, rows):
    table = read(text)
    assert (table.column_labels, table.row_labels) == (columns, rows)


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "-", "NaN", "null", "?", "..", "#DIV/0!"])
def test_marks_for_missing(mark):
    assert_array_equal(read(f"x,y\n1,{mark}\n3,4").values, [[1, NAN], [3, 4]])


@pytest.mark.parametrize(
    ("text", "cause", "line", "fix", "values"),
    [
        ("x;y\n1.234;5\n12;6", "ambiguous_mark", 2, {"decimal": ","}, [[1234, 5], [12, 6]]),
        ('x,y\n12,5\n"1,234",6', "ambiguous_mark", 3, {"decimal": "."}, [[12, 5], [1234, 6]]),
        ("2019,2020\n1,2", "ambiguous_header", 1, {"header": True}, [[1, 2]]),
        ("0,1\n.5,.25", "ambiguous_header", 1, {"header": False}, [[0, 1], [0.5, 0.25]]),
        (
            "nm,400,410\na,.1,.2\nb,.2,.5",
            "ambiguous_header",
            1,
            {"header": True},
            [[0.1, 0.2], [0.2, 0.5]],
        ),
        (
            ",400,410\n1,.1,.2\n2,.2,.5",
            "ambiguous_header",
            1,
            {"header": True},
            [[0.1, 0.2], [0.2, 0.5]],
        ),
        ("who,1,2,3,4\na,5,3,4,1", "ambiguous_header", 1, {"header": True}, [[5, 3, 4, 1]]),
        ("x\n1,5\n2,5", "ambiguous_comma", None, {"separator": ";"}, [[1.5], [2.5]]),
        ("x,y\n1,2\n3,oops\n5,6", "not_a_number", 3, {"label_columns": ["y"]}, [[1], [3], [5]]),
        ("x\n1\n2\n<5\n3", "not_a_number", 4, {"number_columns": ["x"]}, [[1], [2], [NAN], [3]]),
        ("a,b\n1,5,2,5\n3,5,4,5", "ragged", 1, {"skip_lines": 1}, [[1, 5, 2, 5], [3, 5, 4, 5]]),
    ],
)
def test_an_ambiguous_table_is_refused_until_an_option_settles_it(text, cause, line, fix, values):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert refusal.value.key == f"table.{cause}"
    assert refusal.value.values.get("line") == line
    assert_array_equal(read(text, **fix).values, values)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("\n ,,\n", "empty"),
        ("x,y\n", "no rows of numbers"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8", "Line 3, “4 5”, has 2"),
        ("1,2,3\n4,5,6\n7,8", "Line 3"),
        ("1,2,3\n4,5,6\n7", "Line 3"),
        ("1,2\n3,4,5\n6,7", "Line 2"),
        ("x,y\n1,2\n3,inf", "Line 3 has “inf”"),
        ("x,y\n1,2\n3,1e999", "Line 3 has “1e999”"),
        ("x,y\n1,2\n3,10²\n4,5", "Line 3 has “10²”"),
        ("x,y\n1,2\n3,4\n5,6\noops,7", "Line 5 has “oops”"),
        ("x\n1\n2\noops", "Line 4 has “oops”"),
        ('x,y\n1,2\n"3,4\n5,6', "Line 3.*quotation mark"),
        ("x,y\n1,2\n3,4\n\nx,y\n5,6\n7,8", "Line 5 has “x”"),
        ("a,1\nb,2\nc,oops\nd,4\ne,5", "Line 3 has “oops”"),
        ("[[1 2 ... 9]\n [3 4 ... 9]]", "abridged"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "城市;雨量\n北京;1200,5\n上海;－3\n"),
        ("cp1252", "Stadt;Größe (°C)\nKöln;1\xa0200,5\nNîmes;–3\n"),
        ("cp1252", "item;price\ncafé;£1200.5\nthé;-£3\n"),
        ("utf-16", "城市\tx\nKöln\t1200.5\nb\t−3\n"),
        ("utf-16-le", "city\tx\nKöln\t1200.5\nb\t-3\n"),
    ],
)
def test_text_as_excel_saves_it_reads_as_utf_8_does(encoding, text):
    table, clean = read_table(text.encode(encoding), "a.csv"), read(text)
    assert_array_equal(table.values, [[1200.5], [-3]])
    assert (table.column_labels, table.labels) == (clean.column_labels, clean.labels)


def test_a_rarer_encoding_keeps_its_numbers_and_its_names_once_it_is_chosen():
    data = "город;рост\nМосква;1,5\nТверь;2\n".encode("cp1251")
    guessed = read_table(data, "a.csv")
    assert_array_equal(guessed.values, [[1.5], [2]])
    assert "another encoding" in guessed.notes[0].text()
    assert read_table(data, "a.csv", encoding="cp1251").row_labels == ("Москва", "Тверь")


def test_a_header_of_years_with_nothing_under_it_is_not_data():
    with pytest.raises(InputError, match="no rows of numbers"):
        read("country,1960,1961,1962\n")
    with pytest.raises(InputError, match="column names or data"):
        read("1960,1961,1962\n")
    assert_array_equal(read("1960,1961", header=False).values, [[1960, 1961]])


def test_the_notes_say_what_was_left_out_in_both_languages():
    table = read("Sales,,\n" + CLEAN + "Total,14230.75,8\n")
    for language in ("en", "zh"):
        account = " ".join(note.text(language) for note in table.notes)
        assert all(words in account for words in ("Sales", "Total 14230.75 8", "shop"))


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-1e300, 1e300)),
    st.sampled_from([",", "\t", ";", " "]),
)
def test_every_float_survives_exactly(values, separator):
    text = "\n".join(separator.join(f"{x:.17e}" for x in row) for row in values)
    assert_array_equal(read(text, header=False).values, values)


def test_mangled_text_raises_nothing_but_input_error():
    chance = random.Random(0)
    for _ in range(300):
        text = list(chance.choice(list(SAME_AS_CLEAN.values())))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(text) + 1)
            text[at : at + chance.randint(0, 9)] = chance.choice('",;\t\n .-e0[\0/%')
        with contextlib.suppress(InputError):
            table = read("".join(text))
            assert table.values.shape == (len(table.row_labels), len(table.column_labels))


@pytest.mark.parametrize(
    ("name", "shape", "missing", "first"),
    [
        ("cuisines.csv", (1213, 40), 24756, [NAN, 3, 5]),
        ("datasets.xlsx", (32, 11), 0, [21, 6, 160]),
        ("decimal_comma_test1.csv", (32, 5), 0, [1, 1, 8.95]),
        ("drug-use-by-age.csv", (17, 27), 9, [2798, 3.9, 3]),
        ("gapminder.tsv", (1704, 4), 0, [1952, 28.801, 8425333]),
        ("ozoneNA.csv", (112, 11), 292, [87, 15.6, 18.5]),
        ("test.mtx", (11, 12), 0, [1, 0, 0]),
    ],
)
def test_public_tables(testdata, name, shape, missing, first):
    table = read_table((testdata / "tables" / name).read_bytes(), name)
    assert (table.values.shape, table.missing) == (shape, missing)
    assert_allclose(table.dense()[0, :3], first)
