"""Every download of "Your own matrix", at both ends of the rank."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose

from core import read_table
from core.applications.decomposing import decompose
from core.applications.gaps import treat_gaps
from core.tables.samples import sample_table
from lessons.own_matrix.downloads import files

REPORT = """,2019,,,2020,
shop,sales,share,region,sales,share
North,120,12%,a,150,15.5%
South,80,-3%,b,60,9%
East,45,40%,a,70,31%
West,210,7%,c,190,2%
Centre,33,25%,b,41,28%
"""


def make_workbook():
    book = openpyxl.Workbook()
    for line, row in enumerate(csv.reader(io.StringIO(REPORT)), 1):
        for column, text in enumerate(row, 1):
            cell = book.active.cell(line, column, int(text) if text.isdigit() else text or None)
            if text.endswith("%"):
                cell.value, cell.number_format = float(text[:-1]) / 100, "0.0%"
    book.active.merge_cells("B1:D1")
    book.active.merge_cells("E1:F1")
    book.save(file := io.BytesIO())
    return file.getvalue()


def make_sparse_table():
    scipy.io.mmwrite(file := io.BytesIO(), scipy.sparse.random_array((30, 12), density=0.3, rng=0))
    return read_table(file.getvalue(), "a.mtx")


TABLES = {
    "report": lambda: read_table(REPORT.encode(), "a.csv"),
    "gaps": lambda: read_table(REPORT.replace("40%", "").encode(), "a.csv"),
    "penguins": lambda: sample_table("penguins"),
    "one column": lambda: read_table(b"x\n1\n4\n9", "a.csv"),
    "sparse": make_sparse_table,
}


def make_downloads(table, rank=None, gaps="model", centre=True, standardise=True):
    treated = treat_gaps(table, gaps)
    found = decompose(table, treated, centre=centre, standardise=standardise)
    offered = files(table, found, rank or len(found.svd.s))
    return {name: file.make() for name, file in offered.items()}


def parse_csv(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("rank", [1, None])
@pytest.mark.parametrize("is_scaled", [True, False])
def test_the_csv_factors_alone_rebuild_the_approximation(name, rank, is_scaled):
    table = TABLES[name]()
    made = make_downloads(table, rank, "drop", centre=is_scaled, standardise=is_scaled)
    left, right, spectrum = (
        pd.read_csv(io.BytesIO(made[name])) for name in ("left", "right", "spectrum")
    )
    U, V = left.filter(regex=r"^u\d+$").to_numpy(), right.filter(regex=r"^v\d+$").to_numpy()
    s = spectrum.filter(like="singular_value").to_numpy()[: U.shape[1], 0]
    rebuilt = (U * s) @ V.T * right["scale"].to_numpy() + right["subtracted_mean"].to_numpy()

    approximation = read_table(made["approximation"], "a.csv", label_columns=table.labels)
    assert approximation.column_order == table.column_order
    assert_allclose(rebuilt, approximation.values, atol=1e-9)
    arrays = np.load(io.BytesIO(made["factors"]))
    product = (arrays["U"] * arrays["s"]) @ arrays["Vt"]
    assert_allclose(rebuilt, product * arrays["scale"] + arrays["offset"], atol=1e-9)
    if rank is None:
        assert_allclose(rebuilt, table.dense()[arrays["rows"]], atol=1e-9)


@pytest.mark.parametrize("rank", [1, None])
@pytest.mark.parametrize("data", [REPORT.encode(), make_workbook()], ids=["csv", "xlsx"])
def test_the_approximation_keeps_headers_column_order_and_percentages(data, rank):
    original = parse_csv(REPORT.encode())
    rows = parse_csv(make_downloads(read_table(data, "report"), rank)["approximation"])
    assert rows[:2] == original[:2]
    for row, expected in zip(rows[2:], original[2:], strict=True):
        assert (row[0], row[3]) == (expected[0], expected[3])
        assert [cell.endswith("%") for cell in row] == [cell.endswith("%") for cell in expected]
        if rank is None:
            assert float(row[2][:-1]) == pytest.approx(float(expected[2][:-1]))


@pytest.mark.parametrize("rank", [1, None])
def test_a_filled_gap_among_percentages_is_a_percentage(rank):
    rows = parse_csv(make_downloads(TABLES["gaps"](), rank)["approximation"])
    assert rows[4][2].endswith("%")
    assert [row[-1] for row in rows] == ["gaps filled", "", "", "", "1 of 4: 2019 share", "", ""]


def test_a_table_without_a_header_gains_none():
    rows = parse_csv(make_downloads(read_table(b"1 2\n3 5\n4 9", "a.txt"))["approximation"])
    assert_allclose(np.array(rows, float), [[1, 2], [3, 5], [4, 9]])
