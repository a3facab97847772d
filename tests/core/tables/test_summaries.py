"""Rows of statistics, told from data by their values."""

import pytest
from numpy.testing import assert_array_equal

from core import InputError, read_table

TABLE = "name,a,b\nAnn,1,2\nBob,3,5\nCy,7,4\n"
VALUES = [[1, 2], [3, 5], [7, 4]]


def read_text(text, **options):
    return read_table(text.encode(), "table.csv", **options)


@pytest.mark.parametrize(
    "rows",
    [
        "Median,3,4\nStd dev,3.06,1.53",
        "最高分,7,5\n最低分,1,2",
        "\nCount,3,3",
        "Min,1,2\nMax,7,5\nAverage,3.7,3.7",
        "Average,4,4",
        "Standard deviation,2.494,1.247",
        "Count,3,3\nTotal,11,11",
    ],
)
def test_closing_statistics_are_left_out(rows):
    assert_array_equal(read_text(TABLE + rows).values, VALUES)


@pytest.mark.parametrize("row", ["Average,6,3", "Median,6,3", "Max,7,5"])
def test_doubtful_closing_row_asks(row):
    with pytest.raises(InputError, match="drop_totals"):
        read_text(TABLE + row)
    assert len(read_text(TABLE + row, drop_totals=False).values) == 4


@pytest.mark.parametrize("rows", ["Max,6,3", "SD,9,9", "Max,5,1\nMean,4,3", "Max,5,1\nTotal,16,12"])
def test_name_that_resembles_a_statistic_is_data(rows):
    assert len(read_text(TABLE + rows).values) == 4


def test_row_that_reaches_only_some_maxima_is_data():
    assert len(read_text("name,a,b,c\nAnn,5,1,4\nBob,2,5,5\nMax,5,5,1").values) == 3


def test_maximum_marks_are_left_out():
    text = TABLE.replace("Ann", "    Points Possible,10,20\nAnn")
    assert_array_equal(read_text(text).values, VALUES)
