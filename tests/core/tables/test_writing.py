import csv
import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from core import read_table
from core.tables.samples import SAMPLES, sample_table
from core.tables.writing import write_csv


@pytest.mark.parametrize("label", ["=1+1", "+1", "-1+2", "@A1", "\t=1", " =1", "a;=1+1", "＝1"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_label_becomes_a_formula(label, separator):
    text = write_csv(np.ones((1, 1)), [label], {label: [label]}).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not any(cell.strip().startswith(tuple("=+-@＝")) for cell in cells)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_download_reads_back_as_it_was(name):
    table = sample_table(name)
    data = write_csv(-table.values / 3, table.column_labels, table.labels)
    again = read_table(data, "download.csv", label_columns=table.labels)
    assert_array_equal(again.values, -table.values / 3)
    assert (again.column_labels, again.labels) == (table.column_labels, table.labels)
