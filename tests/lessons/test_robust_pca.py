import pytest

from lessons.robust_pca.figures import outlier_errors
from tests.lessons.pages import figures_of, run_page


@pytest.mark.parametrize("size", [8, 30])
def test_an_outlier_wrecks_the_svd_alone(size):
    svd, robust = outlier_errors(size)
    assert svd > 0.5
    assert robust < 1e-5


def test_the_balloon_changes_sides_as_the_prose_says():
    figures = figures_of(run_page("robust_pca"))

    def errors(setting):
        frames = next(f["data"] for f in figures if f["setup"]["settings"] == {"stop": setting})
        return {f["stop"]: float(f["readouts"]["background's error (grey levels)"]) for f in frames}

    by_penalty, by_wait = errors("penalty"), errors("waiting")
    assert [multiple for multiple, error in by_penalty.items() if error < 1] == [0.375, 0.5, 0.75]
    by_rank = list(errors("rank").values())
    assert 1 < by_rank[0] == min(by_rank)
    assert by_wait[12] < 1 < by_wait[20] < 20 < by_wait[32]
