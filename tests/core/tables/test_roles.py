"""Exports as programs write them: missing-value codes, totals, flags, keys and merged headers."""

import io
import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, read_table

NAN = np.nan
CASES = json.loads(Path(__file__).with_name("table_cases.json").read_text(encoding="utf-8"))
BANNER = "%%MatrixMarket matrix coordinate real"
LIKERT = [1, 2, 3, 4, 5, 3, 2, 4, 4, 5, 1, 3]
TEMPERATURES = [19.0, 16.4, 18.1, 15.7, 21.9, 9.9, 17.5, 24.4, 12.2, 20.3, 14.8, 16.6]


def read_text(text, **options):
    return read_table(text.encode(), "table.csv", **options)


def format_column(values):
    return "site,x\n" + "".join(f"s{index},{value}\n" for index, value in enumerate(values))


def get_error(text, **options):
    with pytest.raises(InputError) as raised:
        read_text(text, **options)
    assert raised.value.text("zh")
    return raised.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_ordinary_inputs_are_read_without_a_question(case):
    table = read_table(case["text"].encode(), case.get("file_name", "table.txt"))
    assert_allclose(table.dense(), np.array(case["expected"], float), rtol=1e-15)


def test_matrix_notation_takes_the_options_of_a_table():
    table = read_text("[[7, 1.125, 2], [8, 3, nan]]", label_columns=["1"])
    assert table.row_labels == ("7", "8")
    assert_array_equal(table.values, [[1.125, 2], [3, NAN]])
    assert_array_equal(read_text("[1 0; 2 3]", missing_codes=0, exclude_rows=2).values, [[1, NAN]])


@pytest.mark.parametrize(
    ("values", "code"),
    [
        (TEMPERATURES, -999),
        (TEMPERATURES, -99.9),
        (TEMPERATURES, -9999),
        ([120, 45000, 830, 9100, 27000], -9999),
        (LIKERT, 99),
        (LIKERT, 999),
    ],
)
def test_an_unmistakable_code_is_missing_and_noted(values, code):
    text = format_column([code, *values, code, code])
    table = read_text(text)
    assert_array_equal(table.values[:, 0], [NAN, *values, NAN, NAN])
    assert f"{code} (x)" in table.notes[-1].text()
    assert read_text(text, missing_codes=()).missing == 0


@pytest.mark.parametrize(
    ("values", "code", "count"),
    [
        (TEMPERATURES, -200, 1),
        (TEMPERATURES, -200, 3),
        (TEMPERATURES, -555, 3),
        (TEMPERATURES, 999.9, 1),
        (LIKERT, 99, 1),
        (LIKERT, -1, 3),
        (LIKERT, -9, 2),
        (LIKERT * 2, 9, 3),
        ([18, 25, 33, 41, 52, 60, 29, 37, 45, 22], 99, 3),
    ],
)
def test_a_possible_code_is_a_question_with_two_answers(values, code, count):
    text = format_column([*values, *[code] * count])
    error = get_error(text)
    assert (error.key, error.values["line"]) == ("table.ambiguous_code", len(values) + 2)
    assert "missing_codes" in str(error)
    assert read_text(text, missing_codes=code).missing == count
    assert read_text(text, missing_codes=[]).values[-1, 0] == code


@pytest.mark.parametrize(
    "values",
    [
        [45, 99, 71, 99, 88, 60, 93, 99, 52, 77, 85, 66],
        [1, 2, 3, 5, 99],
        [-1, 0, 1, 1, -1, 0, -1, 1] * 4,
        [-1, 1] * 15,
        [-1, 3, 5, -1, 8, 12, 0, 4, -1, 7, 2, 9],
        [-200, 30, 35, 40, 32, 31],
        [-200, 150, -200, -80, 310, -200, 20, -140],
        [1012, 999, 1020, 999, 1004, 999, 1016, 1009],
        [199, 999, 499, 999, 299, 799, 999],
        [0, 0, 0, 0, 0, 99, 0, 0, 0, 0, 0],
    ],
)
def test_a_legitimate_value_is_no_code(values):
    assert_array_equal(read_text(format_column(values)).values[:, 0], values)


@pytest.mark.parametrize("seed", range(60))
def test_random_clean_tables_are_read_whole(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(3, 40), rng.integers(1, 8)
    low, high = [(0, 100), (1, 6), (-1, 10), (-9, 10), (0, 2), (0, 1000)][seed % 6]
    frame = pd.DataFrame(rng.integers(low, high, shape)).add_prefix("c").add_prefix("r", axis=0)
    assert_array_equal(read_text(frame.to_csv()).values, frame.to_numpy())


def test_a_code_stays_a_value_in_the_column_where_it_is_ordinary():
    scores = [99, 95, 60, 71, 100, 83, 90, 55, 78, 66, 97, 88, 73, 81, 92, 64]
    answers = [*LIKERT, 99, 99, 99, 98]
    text = pd.DataFrame({"score": scores, "q1": answers}).to_csv(index=False)
    expected = np.transpose([scores, [*LIKERT, NAN, NAN, NAN, NAN]])
    assert_array_equal(read_text(text).values, expected)
    chosen = read_text(text, missing_codes=["98", 99], missing_code_columns=["q1"])
    assert_array_equal(chosen.values, expected)


def test_a_word_can_be_a_code():
    text = "x,y\n1,2\n3,Refused\n5,6\n"
    assert_array_equal(read_text(text, missing_codes="refused").values, [[1, 2], [3, NAN], [5, 6]])


def test_codes_and_excluded_rows_apply_to_an_array_file():
    file = io.BytesIO()
    np.save(file, np.transpose([[*TEMPERATURES, -9999, -9999]]))
    table = read_table(file.getvalue(), "grid.npy", exclude_rows=[1])
    assert_array_equal(table.values[:, 0], [*TEMPERATURES[1:], NAN, NAN])


A, B, C, D = "N1,11,20.5", "N2,32,41", "S1,57,6", "S2,74,83.5"
NORTH, SOUTH, ALL = "43,61.5", "131,89.5", "174,151"
TOTALS = {
    "named groups": [A, B, f"North total,{NORTH}", C, D, f"South total,{SOUTH}"],
    "grand total": [A, B, f"Total N,{NORTH}", C, D, f"Total S,{SOUTH}", f"Grand Total,{ALL}"],
    "values alone": [A, B, f"North,{NORTH}", C, D, f"South,{SOUTH}"],
    "values alone, grand total": [A, B, f"North,{NORTH}", C, D, f"South,{SOUTH}", f"UK,{ALL}"],
    "totals above": [f"Total,{ALL}", f"North,{NORTH}", A, B, f"South,{SOUTH}", C, D],
    "first row": [f"World,{ALL}", A, B, C, D],
    "pandas margins": [A, B, C, D, f"All,{ALL}"],
    "blank label": [A, B, C, D, f",{ALL}"],
    "blank subtotals": [A, B, f",{NORTH}", C, D, f",{SOUTH}"],
    "chinese": [A, B, f"小计,{NORTH}", C, D, f"小计,{SOUTH}", f"合 计,{ALL}"],
    "chinese groups": [A, B, f"华北合计,{NORTH}", C, D, f"华南合计,{SOUTH}"],
    "repeated total": [A, B, f"Total,{NORTH}", C, D, f"Total,{SOUTH}"],
    "rounded": [A, B, C, D, "Total,174,151.1"],
    "rate column": [A, B, C, D, "Total,174,37"],
    "statistics": [A, B, C, D, f"Sum,{ALL}", "Mean,43.5,37.75", "SD,27.6,33.7"],
    "group means": [A, B, "N mean,21.5,30.75", C, D, "S mean,65.5,44.75"],
    "footnote": [A, B, C, D, f"TOTAL:,{ALL}", "", "Source: generated"],
}


@pytest.mark.parametrize("name", TOTALS)
def test_totals_are_left_out(name):
    text = "\n".join(["store,a,b", *TOTALS[name]])
    table = read_text(text)
    assert table.row_labels == ("N1", "N2", "S1", "S2")
    assert "totals" in [note.key for note in table.notes]
    assert len(read_text(text, drop_totals=False).values) > 4


def test_subtotals_in_a_column_of_years_or_with_grouped_thousands():
    text = "year;a;b\n2019;1.200;3,5\n2020;900;1,5\nTotal;2.100;5\n2021;800;2\n2022;700;1\n"
    table = read_text(text + "Total;1.500;3\n")
    assert_array_equal(table.values[:, :2], [[2019, 1200], [2020, 900], [2021, 800], [2022, 700]])


@pytest.mark.parametrize(
    "rows",
    [
        ["Shell,50,7", "Total,32,9", "BP,41,3", "Eni,12,8"],
        ["Protein,5,7", "Sugar,12,9", "Total fat,3,4", "Salt,1,2"],
        ["a,1,2", "b,3,5", "c,4,7"],
        ["a,1,1", "b,1,2", "c,2,3", "d,3,5", "e,5,8", "f,8,13"],
        ["count,4,4", "mean,2.5,3", "std,1.3,2", "min,1,1", "max,4,6"],
        ["Poor,3,9", "Average,8,4", "Good,5,7"],
        ["Up,4,3", "Heat,4,5", "Mean Girls,4,4", "Total Recall,5,2"],
    ],
)
def test_rows_that_only_resemble_totals_are_data(rows):
    assert len(read_text("\n".join(["name,a,b", *rows])).values) == len(rows)


@pytest.mark.parametrize(
    "rows", [[A, B, C, "EU,100,67.5"], ["Shell,50,7", "BP,41,3", "Eni,12,8", "Total,32,5"]]
)
def test_a_possible_total_is_a_question_with_two_answers(rows):
    text = "\n".join(["name,a,b", *rows])
    error = get_error(text)
    assert (error.key, error.values["line"]) == ("table.ambiguous_total", 5)
    assert [len(read_text(text, drop_totals=drop).values) for drop in (True, False)] == [3, 4]


def test_rows_are_excluded_by_line_or_label_before_they_are_checked():
    text = "name,x,y\na,1,2\nb,oops\nEU,9,9\nc,3,4\n"
    table = read_text(text, exclude_rows=[3, "EU"])
    assert table.row_labels == ("a", "c")
    assert table.notes[-2].text() == "Lines left out by choice: 3, 4."
    assert get_error(text, exclude_rows=["UK"]).key == "table.no_row"
    assert get_error(text, exclude_rows=[1.5]).key == "table.option"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "freq,unit,geo\\TIME_PERIOD\t2021 \t2020 \nA,PC,AT\t4.8 bep\t: c\nA,PC,BE\t5 d\t6 u\n",
            [[4.8, NAN], [5, 6]],
        ),
        ("geo\\time\t2019\nAT\t4.8 b\nBE\t5.5\n", [[4.8], [5.5]]),
        ("geo;x;y\nAT;4,8 (p);1\nBE;5,5;2 [e]\n", [[4.8, 1], [5.5, 2]]),
        ("geo,x,y\nAT,4.8*,1\nBE,5.5,2†\n", [[4.8, 1], [5.5, 2]]),
        ("geo,2019,2020\nAT,4.8,6.0p\nBE,5.5,5.8e\n", [[4.8, 6], [5.5, 5.8]]),
        ("dose,1 d,7 d\na,4.8,1\nb,5.5,2\n", [[4.8, 1], [5.5, 2]]),
        ("class,x\n5 b,1\n5 c,2\n6 b,3\n", [[1], [2], [3]]),
    ],
)
def test_flags_are_removed_from_numbers_alone(text, expected):
    assert_array_equal(read_text(text).values, expected)


@pytest.mark.parametrize(
    "values", [[900, "1.2 b", 700], ["<0.5", "<0.1", 2], ["6.0 E", "5.8 F", 2.6]]
)
def test_numbers_with_other_marks_are_a_question(values):
    assert get_error(format_column(values)).key == "table.not_a_number"


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("NO,NO2,O3\n18,20,40\n31,41,42\n45,30,39", ("NO", "NO2", "O3")),
        ("No,PM10,NO2\n1,20,40\n2,41,42\n3,30,39", ("PM10", "NO2")),
        ("motion,Yes,No\na,20,40\nb,41,12\nc,30,39", ("Yes", "No")),
        ("year,index,wage\n2019,100,5\n2020,104,6\n2021,109,7", ("year", "index", "wage")),
        ("index,x\n17,5\n4,6\n9,7", ("x",)),
        ("who,TV,Phone\na,120,45\nb,30,200\nc,60,90", ("TV", "Phone")),
        ("who,x,Phone\na,120,5550101\nb,30,5550199", ("x",)),
        ("file,lines of code,bugs\na,120,4\nb,30,2", ("lines of code", "bugs")),
        ("shop,sales to date,x\na,35000,4\nb,41000,2", ("sales to date", "x")),
        ("who,Source Code,Up,Heat\na,4,3,5\nb,2,1,4\nc,5,3,2", ("Source Code", "Up", "Heat")),
        ("who,Region Code,q1,q2\na,4,3,5\nb,2,1,4\nc,4,3,2", ("q1", "q2")),
        ("student,maths,art\n1,70,64\n2,55,81\n3,90,72", ("maths", "art")),
        ("用户ID,年龄\n17,20\n4,41", ("年龄",)),
        ("asin,x\n0981850006,1\nB00004TKB4,2\n1400501466,3", ("x",)),
        ("userId,1,2,6,47\n1,3,,4,2\n2,,4,5,1", ("1", "2", "6", "47")),
        ("user,31,1029,7\n1,3,,4\n2,,4,5", ("31", "1029", "7")),
        ("country,1960,1990,2020\nA,1.5,2,3\nB,3,4,1", ("1960", "1990", "2020")),
        ('"x","y"\n"17",5,6\n"4",7,8', ("x", "y")),
        ('"2019" "2020"\n"AT" 5 6\n"BE" 7 8', ("2019", "2020")),
        ("   0  1\n0  5  6\n1  7  8", ("0", "1")),
        (",,x,y\n1,10,5,3\n1,11,1,9\n2,10,7,2", ("x", "y")),
        ("index,gdp\n100,5\n102,6\n102,7", ("index", "gdp")),
        ("x y\n3 5 6\n8 7 8\n21 1 2", ("x", "y")),
        ("        x  y\nkey\na  1  2\nb  3  4", ("x", "y")),
        ("a::1::2.5\nb, c::3::4\nd::7::1", ("2", "3")),
    ],
)
def test_columns_are_judged_by_name_and_value(text, columns):
    assert read_text(text).column_labels == columns


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        (",Sales,,Cost,\nshop,Q1,Q2,Q1,Q2", ("Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2")),
        ("shop,Sales,,Cost,\n,Q1,Q2,Q1,Q2", ("Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2")),
        ("shop,In,,Out,\n,2019,2020,2019,2020", ("In 2019", "In 2020", "Out 2019", "Out 2020")),
        (",In,,Out,\nshop,2019,2020,2019,2020", ("In 2019", "In 2020", "Out 2019", "Out 2020")),
        (",2019,,2020,\nshop,男,女,男,女", ("2019 男", "2019 女", "2020 男", "2020 女")),
        ("shop,A,,B,\n,1,2,1,2", ("A 1", "A 2", "B 1", "B 2")),
        (",A,A,B,B\n,x,y,x,y\nshop,,,,", ("A x", "A y", "B x", "B y")),
        (",Size,,Mass,\nshop,w,h,dry,wet\n,(cm),(cm),(g),(g)", ("w", "h", "dry", "wet")),
        ("shop,Marks,,,Age\n,art,maths,music,", ("Marks art", "Marks maths", "Marks music", "Age")),
    ],
)
def test_a_merged_header_names_each_column(header, columns):
    table = read_text(f"Report\n\n{header}\nN,11,25,32,4\nS,5,61,7,83\nE,9,1,40,2\n")
    assert table.column_labels == columns
    assert table.labels == {"shop": ("N", "S", "E")}


def test_an_abridged_data_frame_is_refused():
    frame = pd.DataFrame(np.arange(300).reshape(100, 3) / 7, columns=list("xyz"))
    assert get_error(repr(frame)).key == "table.abridged"


def test_percent_formats_of_a_workbook_are_kept():
    book = openpyxl.Workbook()
    book.active.append(["share", "count"])
    for row in range(2, 9000):
        book.active.append([row / 10_000, row])
        book.active.cell(row, 1).number_format = "0.0%"
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue(), "shares.xlsx")
    assert_array_equal(table.values[:, 0], np.arange(2, 9000) / 10_000)
    assert (table.source_format.is_percentage == [True, False]).all()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{BANNER} general\n2 2 1\n1 2 3".upper(), [[0, 3], [0, 0]]),
        (f"\n{BANNER} symmetric\n2 2 2\n1 2 3\n2 2 5", [[0, 3], [3, 5]]),
        (f"{BANNER} skew-symmetric\n2 2 2\n1 2 3\n2 1 -3", [[0, 3], [-3, 0]]),
        (f"{BANNER.replace('real', 'pattern')} symmetric\n2 2 2\n1 2\n2 1", [[0, 1], [1, 0]]),
    ],
)
def test_matrix_market_variants(text, expected):
    assert_array_equal(read_text(text).dense(), expected)


def test_triangles_that_disagree_are_refused():
    assert get_error(f"{BANNER} symmetric\n2 2 2\n1 2 3\n2 1 4").key == "table.asymmetric_mtx"
