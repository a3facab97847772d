"""Headers that resemble data, and data that resembles a header."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from core import InputError, read_ratings, read_table

VALUES = [[1, 2], [3, 5], [7, 4]]
LONG = pd.DataFrame({"g": list("aabbcc"), "k": [1, 2] * 3, "v": np.ravel(VALUES)})
RATINGS = pd.DataFrame(
    [(u, i, (u * i + u) % 5 + 1) for u in range(1, 13) for i in range(1, 8) if (u + 2 * i) % 3],
    columns=["userId", "movieId", "rating"],
)


def export_frame(frame, method, **options):
    if method != "to_excel":
        return getattr(frame, method)(**options).encode()
    frame.to_excel(file := io.BytesIO(), **options)
    return file.getvalue()


def read_text(text, **options):
    return read_table(text.encode(), "table.csv", **options)


@pytest.mark.parametrize("method", ["to_csv", "to_string", "to_excel"])
@pytest.mark.parametrize("level", [[1, 2], ["x", "y"]])
def test_pivot_header_rows_are_not_data(method, level):
    pivot = LONG.assign(k=level * 3).pivot(index="g", columns="k")
    table = read_table(export_frame(pivot, method), "pivot")
    assert_array_equal(table.values, VALUES)
    assert table.labels == {"g": ("a", "b", "c")}
    assert table.column_labels == tuple(map(str, level))


@pytest.mark.parametrize("method", ["to_csv", "to_string", "to_excel"])
@pytest.mark.parametrize("values", ["rating", ["rating"]])
def test_pivoted_ratings_equal_the_list(method, values):
    pivot = RATINGS.pivot_table(index="userId", columns="movieId", values=values)
    ratings = read_ratings(export_frame(pivot, method), "pivot")
    users = np.array(ratings.user_names, int)[ratings.users]
    items = np.array(ratings.item_names, int)[ratings.items]
    assert_array_equal(np.transpose([users, items, ratings.values]), RATINGS)


def test_pivot_without_index_keeps_its_header_or_asks():
    pivot = RATINGS.pivot(index="userId", columns="movieId", values="rating")
    assert read_ratings(export_frame(pivot, "to_csv", index=False), "pivot").shape == (12, 7)
    workbook = export_frame(pivot, "to_excel", index=False)
    with pytest.raises(InputError, match="column names or data"):
        read_ratings(workbook, "pivot")
    assert read_ratings(workbook, "pivot", header=True).shape == (12, 7)


def test_yfinance_index_name_row_is_header():
    header = "Price,Close,Open\nTicker,AAPL,AAPL\nDate,,\n"
    table = read_text(header + "2024-01-02,1,2\n2024-01-03,3,5\n2024-01-04,7,4\n")
    assert_array_equal(table.values, VALUES)
    assert table.column_order == ("Date", "Close AAPL", "Open AAPL")


@pytest.mark.parametrize(
    "text",
    [
        "group,5%,50%,95%\nA,120,340,910\nB,150,360,880\nC,90,300,1020",
        "shop,38,40,42\nA,12,30,7\nB,25,41,9\nC,15,22,50",
        "shop,36,38,42\nNorth,12,30,7\nSouth,25,41,9\nEast,15,22,50",
        "Store,8,12,16,20\nNorth,12,30,7,5\nSouth,25,41,9,18\nEast,15,22,50,11",
        "0,1,2,3\n0.25,1.75,3.25,4.75\n6.25,7.75,9.25,10.75\n12.25,13.75,15.25,16.75",
    ],
)
def test_possible_numeric_header_asks(text):
    with pytest.raises(InputError, match="column names or data"):
        read_text(text)
    assert [len(read_text(text, header=header).values) for header in (True, False)] == [3, 4]


@pytest.mark.parametrize(
    ("text", "row_count"),
    [
        ("a,1,2,3\nb,4,9,2\nc,7,1,8", 3),
        ("Ann,61,75,80\nBob,90,72,85\nCy,55,70,64", 3),
        ("1,2,3,4\n2,1,4,3\n3,4,1,2\n4,3,2,1", 4),
        ("name,a,b\nAnn,1,2\nBob,,\nCy,3,4", 3),
        (",a,b\nAnn,1,2\nBob,,\nCy,3,4", 3),
        ("name,1,2,Total\nAnn,4,2,6\nBob,3,3,6\nCy,5,4,9", 3),
        ("Sample rate,1000\nChannels,2\nx,y\n1,2\n3,5\n7,4", 3),
        ("n,a,b\nx,1,2\ny,3,5\nn,a,b\nz,7,4", 3),
        ("sample,Ca,Mg\nUnits,ppm,ppm\nwell,1,2\nlake,3,5", 2),
        ("when,low,high\nUTC,°C,°C\n2024-01-02,1,2\n2024-01-03,3,5", 2),
    ],
)
def test_unambiguous_first_rows_do_not_ask(text, row_count):
    assert len(read_text(text).values) == row_count


@pytest.mark.parametrize("words", ["absent,absent", "sick,excused", "tbc,tbc"])
def test_first_data_row_of_words_is_not_merged_into_the_header(words):
    text = f"name,q1,q2\nAnn,{words}\nBob,1,2\nCy,3,5\nDee,7,4\n"
    with pytest.raises(InputError, match="Line 2 has"):
        read_text(text)
    table = read_text(text, number_columns=["q1", "q2"])
    assert_array_equal(table.values, [[np.nan, np.nan], *VALUES])
