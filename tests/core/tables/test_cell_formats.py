"""Aligned labels, mixed units, footnote marks and compact dates."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, read_ratings, read_table

VALUES = [[10, -2.5], [300, 4.5], [70, 40]]


def read_text(text, **options):
    return read_table(text.encode(), "table.txt", **options)


@pytest.mark.parametrize("index_name", [None, "name"])
@pytest.mark.parametrize(
    "labels",
    [
        ("Week 1", "Week 2", "Week 3"),
        ("New York", "Boston", "Los Angeles"),
        ("Mazda RX4 Wag", "Datsun 710", "Valiant"),
    ],
)
def test_printed_labels_keep_their_spaces(labels, index_name):
    frame = pd.DataFrame(VALUES, pd.Index(labels, name=index_name), ["a", "b"])
    for printed in (frame, frame.reset_index()):
        table = read_text(printed.to_string(show_dimensions=True))
        assert_array_equal(table.values, VALUES)
        assert labels in table.labels.values()


def test_labels_one_space_from_their_numbers_as_r_prints_them():
    table = read_text(
        "                mpg cyl disp\n"
        "Mazda RX4 Wag  21.0   6  160\n"
        "Datsun 710     22.8   4  108\n"
        "Hornet 4 Drive 21.4   6  258\n"
    )
    assert table.row_labels == ("Mazda RX4 Wag", "Datsun 710", "Hornet 4 Drive")
    assert_array_equal(table.values, [[21, 6, 160], [22.8, 4, 108], [21.4, 6, 258]])


@pytest.mark.parametrize("header", ["", "name x  y\n"])
def test_uneven_spacing_does_not_join_a_number_to_its_label(header):
    table = read_text(header + "Ann 1  20\nBob 3  50\nCyd 7  40")
    assert_array_equal(table.values, [[1, 20], [3, 50], [7, 40]])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(["12%", "15", "20%"], [0.12, 15, 0.2]), (["$100", "¥15000", "$90"], [100, 15000, 90])],
)
def test_mixed_units_ask(cells, expected):
    text = "name,a,b\nx,{},2\ny,{},5\nz,{},4".format(*cells)
    with pytest.raises(InputError, match=f"Line 3 has “{cells[1]}”.*number_columns"):
        read_text(text)
    table = read_text(text, number_columns=["a"])
    assert_allclose(table.values[:, 0], expected)
    assert "mixed_units" in [note.key for note in table.notes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 % 20 %\n30 % 40 %", [[0.1, 0.2], [0.3, 0.4]]),
        ("n,a,b\nsales,50,80\nmargin,12%,9%", [[50, 80], [0.12, 0.09]]),
        ("n,a\nx,0\ny,12%\nz,9%", [[0], [0.12], [0.09]]),
        ("n\tp\nA\t1,200,300[1]\nB\t45,000\nC\t8,100[a][note 2]", [[1200300], [45000], [8100]]),
        ("month,a\n202401,1\n202402,3", [[1], [3]]),
        ("city,population\nA,20150618\nB,20040912", [[20150618], [20040912]]),
    ],
)
def test_cell_formats(text, expected):
    assert_allclose(read_text(text).values, expected)


def test_one_column_has_no_separator_note():
    assert [note.key for note in read_text("x\n1\n2\n3").notes] == ["header"]


def test_ratings_with_numeric_titles_and_star_suffixes():
    text = (
        "user,movie,rating\na,1917,4 stars\na,Up,1 star\nb,1917,5 stars\nb,Up,2 stars\nc,9,1 star"
    )
    ratings = read_ratings(text.encode(), "ratings.csv")
    assert ratings.item_names == ("1917", "Up", "9")
    assert ratings.values.tolist() == [4, 1, 5, 2, 1]


def test_blank_repeated_users_are_named_as_the_cause():
    text = "user,movie,rating\nAnn,Up,4\n,Heat,5\nBob,Up,2\n,Her,3"
    with pytest.raises(InputError, match="nothing in the column “user”"):
        read_ratings(text.encode(), "ratings.csv")
