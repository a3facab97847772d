"""Workbooks, NPY and Matrix Market files, and the limits."""

import contextlib
import io
import random
import tracemalloc
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

from core import InputError, read_table
from core.tables import limits
from core.tables.workbook import sheet_names

ROWS = [["day", "x", "y"], [date(2024, 1, 5), 1.234, 2], [date(2024, 1, 6), 3.456, "#N/A"]]
VALUES = [[1.234, 2], [3.456, np.nan]]
COORDINATE = b"%%MatrixMarket matrix coordinate real general\n"


def saved(save, *arguments):
    file = io.BytesIO()
    save(file, *arguments)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def edited(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["A title"], [], *ROWS, [], ["Source: made up"]],
        [[], *([None, *row] for row in ROWS)],
        [ROWS[0], ["2024-01-05", "1,234", "2,0"], ["2024-01-06", "3,456", None]],
    ],
)
def test_a_sheet_as_people_lay_it_out(rows):
    table = read_table(workbook(data=rows), "book.XLSX")
    assert_array_equal(table.values, VALUES)
    assert table.row_labels == ("2024-01-05", "2024-01-06")


def test_the_first_sheet_with_numbers_is_read_unless_another_is_chosen():
    data = workbook(notes=[["Made in", 2024]], data=ROWS, more=[[1, 2], [3, 4]])
    assert sheet_names(data) == ["notes", "data", "more"]
    assert_array_equal(read_table(data, "a.xlsx").values, VALUES)
    assert_array_equal(read_table(data, "a.xlsx", sheet="more").values, [[1, 2], [3, 4]])
    with pytest.raises(InputError, match="notes, data, more"):
        read_table(data, "a.xlsx", sheet="other")


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_a_wrong_declared_size_does_not_change_a_sheet(declared):
    data = edited(workbook(data=ROWS), b"A1:C3", declared)
    assert_array_equal(read_table(data, "a.xlsx").values, VALUES)


def test_a_sheet_reads_the_same_beside_one_with_a_stray_cell_in_its_far_corner():
    rows = [["id", 1960, 1961], [7, 1.234, "#DIV/0!"], [8, 1e20, 2], [9, "#N/A", "#N/A"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(data=rows, other=[[1]])))
    compact = read_table(saved(book.save), "a.xlsx", header=True)
    book["other"]["XFD1048576"] = 1
    streamed = read_table(saved(book.save), "a.xlsx", header=True)
    for table in (compact, streamed):
        assert_array_equal(table.values, [[1.234, np.nan], [1e20, 2], [np.nan, np.nan]])
        assert (table.column_labels, table.row_labels) == (("1960", "1961"), ("7", "8", "9"))
    with pytest.raises(InputError, match="limit"):
        read_table(edited(saved(book.save), b"<dimension", b"<other"), "a.xlsx", sheet="other")


def test_a_formula_that_was_never_calculated_is_not_taken_for_a_gap():
    with pytest.raises(InputError, match="formulas"):
        read_table(workbook(data=[[1, 2], [3, "=A1+B1"]]), "a.xlsx")


@pytest.mark.parametrize("dtype", [bool, np.uint8, ">i4", np.float32])
def test_npy(dtype):
    array = np.asfortranarray([[1, 0, 1], [0, 1, 1]], dtype=dtype)
    values = read_table(saved(np.save, array), "a.npy").values
    assert values.dtype == np.float64
    assert_array_equal(values, array)


@pytest.mark.parametrize("matrix", [[[1.5, 2], [2, 0]], [[0, -2], [2, 0]], [[1, 0, 3], [0, 5, 0]]])
@pytest.mark.parametrize("form", [np.array, scipy.sparse.coo_array])
def test_matrix_market(matrix, form):
    table = read_table(saved(scipy.io.mmwrite, form(matrix)), "a.mtx")
    assert table.is_sparse == (form is not np.array)
    assert_array_equal(table.dense(), matrix)


def test_a_large_sparse_matrix_stays_sparse():
    table = read_table(COORDINATE + b"100000 20000 1\n99999 7 2.5", "a.mtx")
    assert (table.values.shape, table.values[99998, 6]) == ((100_000, 20_000), 2.5)
    with pytest.raises(InputError, match="needs every entry"):
        table.dense()


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (workbook(data=ROWS)[:900], "a.xlsx", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "a.xlsx", "old .xls"),
        (b"PK\x03\x04", "a.ods", "cannot be read"),
        (saved(np.save, np.eye(3))[:-8], "a.npy", "cut off"),
        (saved(np.save, np.array([[{}]])), "a.npy", "plain real numbers"),
        (saved(np.save, np.eye(2) * 1j), "a.npy", "complex"),
        (saved(np.save, np.ones((2, 2, 2))), "a.npy", "3 dimensions"),
        (saved(np.save, np.array([[1, np.inf]])), "a.npy", "row 1, column 2"),
        (COORDINATE + b"2 2 1\n1 1 1,5\n", "a.mtx", "Line 3, “1 1 1,5”"),
        (COORDINATE.replace(b"real", b"integer") + b"2 2 1\n1 1 1.5\n", "a.mtx", "Line 3"),
        (COORDINATE + b"2 2 2\n1 1 1\n", "a.mtx", "does not fit"),
        (COORDINATE + b"2 2 1\n3 1 1\n", "a.mtx", "does not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(data, name, words):
    with pytest.raises(InputError, match=words):
        read_table(data, name)


def test_a_small_file_that_declares_a_huge_size_is_refused_without_allocating_it():
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**5)}
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD5000"] = 1, 2
    files = [
        saved(np.lib.format.write_array_header_1_0, header),
        saved(book.save),
        COORDINATE + b"1000 1000 9000000000\n",
        COORDINATE + b"9000000000 2 1\n1 1 1\n",
        b"%%MatrixMarket matrix array real general\n100000 100000\n",
        b"1," * 50_000 + b"\n1" * 1000,
    ]
    read_table(b"1,2", "file")  # chardet loads its models on first use
    for data in files:
        tracemalloc.start()
        with pytest.raises(InputError, match=r"limit|up to"):
            read_table(data, "file")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 20e6


@pytest.mark.parametrize("separator", [b",", b" "])
def test_too_much_text_is_refused(separator):
    line = separator.join([b"1"] * 1000) + b"\n"
    with pytest.raises(InputError, match="6,000,000 cells"):
        read_table(line * (limits.MAX_CELLS // 1000 + 1), "a.csv")


def test_damaged_files_raise_nothing_but_input_error():
    chance = random.Random(0)
    files = [
        workbook(data=ROWS),
        saved(np.save, np.eye(3)),
        saved(scipy.io.mmwrite, scipy.sparse.eye_array(3)),
        saved(scipy.io.mmwrite, np.eye(3)),
    ]
    for _ in range(400):
        data = bytearray(chance.choice(files))
        data[chance.randrange(len(data))] = chance.choice(b"\0\n -9e(\xff")
        with contextlib.suppress(InputError):
            assert read_table(bytes(data), "file").values.ndim == 2
