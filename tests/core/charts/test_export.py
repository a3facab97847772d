import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from core import curves_figure, spectrum_curves
from core.charts.export import as_svg, curves_csv

EXACT, RANDOMIZED = spectrum_curves([12, 4, 3]), spectrum_curves([12], residual=5)


def test_the_figure_plots_the_three_curves_on_labelled_axes():
    decay, energy, error = curves_figure(EXACT, RANDOMIZED, rank=2).axes
    assert decay.get_yscale() == "log"
    assert all(axes.get_xlabel() and axes.get_ylabel() for axes in (decay, energy, error))
    np.testing.assert_allclose(energy.lines[0].get_ydata(), [14400 / 169, 16000 / 169, 100])
    np.testing.assert_allclose(error.lines[1].get_ydata(), [500 / 13])


@pytest.mark.parametrize("values", [[0, 0], [5], [5, 0, 0], np.arange(200.0, 0, -1)])
def test_svg_keeps_text_as_text(values):
    figure = curves_figure(spectrum_curves(values), rank=1, title="$a$ <b>", language="zh")
    text = "".join(ElementTree.fromstring(as_svg(figure)).itertext())
    assert "能量占比" in text
    assert "$a$ <b>" in text


def test_the_zero_matrix_is_exported_without_an_energy_share():
    curves = spectrum_curves([0, 0])
    rows = list(csv.DictReader(io.StringIO(curves_csv(curves).decode())))
    assert [row["exact_energy"] for row in rows] == ["", ""]
    assert b"no energy" in as_svg(curves_figure(curves, rank=1))


def test_csv_ends_each_curve_where_it_is_known():
    rows = list(csv.DictReader(io.StringIO(curves_csv(EXACT, RANDOMIZED).decode())))
    assert [row["randomized_singular_value"] for row in rows] == ["12.0", "", ""]
    assert float(rows[1]["exact_relative_error"]) == pytest.approx(3 / 13)
