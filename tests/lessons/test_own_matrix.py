import io

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import read_table
from core.applications.decomposing import decompose
from core.applications.gaps import treat_gaps
from core.tables.samples import sample_table
from lessons.own_matrix.downloads import files
from tests.lessons.pages import prose_of, run_page


def test_the_downloads_agree_with_each_other_and_keep_their_labels():
    table = sample_table("penguins")
    found = decompose(table, treat_gaps(table, "drop"), centre=True, standardise=True)
    made = {name: file.make() for name, file in files(table, found, 2).items()}
    f = np.load(io.BytesIO(made["factors"]))
    approximation, U, V = (
        read_table(made[name], "a.csv", label_columns=labels)
        for name, labels in [("approximation", ["year"]), ("left", ["year"]), ("right", [])]
    )
    assert_allclose(approximation.values, (f["U"] * f["s"]) @ f["Vt"] * f["scale"] + f["offset"])
    assert_allclose(U.values @ V.values[:, :2].T, f["U"] @ f["Vt"])
    assert approximation.labels["sex"] == tuple(table.labels["sex"][i] for i in f["rows"])
    assert V.row_labels == table.column_labels


def test_the_downloads_say_which_entries_were_gaps():
    table = read_table(b"name,x,y,z\na,1,2,3\nb,2,,\nc,3,6,9\nd,,8,12", "a.csv")
    found = decompose(table, treat_gaps(table, "model"), centre=True, standardise=False)
    made = {name: file.make() for name, file in files(table, found, 1).items()}
    approximation = read_table(made["approximation"], "a.csv")
    assert approximation.labels["gaps filled"] == ("", "2 of 3: y, z", "", "1 of 3: x")
    assert approximation.column_labels == table.column_labels
    assert (np.load(io.BytesIO(made["factors"]))["gaps"] == np.isnan(table.values)).all()


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ({}, "matrix completion"),
        ({"table": "iris"}, "truncated SVD"),
        ({"outliers": "yes"}, "robust PCA"),
    ],
)
def test_the_answers_choose_the_method(query, advice):
    prose = prose_of(run_page("own_matrix", **query))
    assert f"**Use {advice}**" in prose.replace("Use the ", "Use ")
