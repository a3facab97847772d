"""The figures of a single draw: its curves, and a check of its error."""

import numpy as np

from core import approximation_curves, exact_svd, randomized_svd, spectrum_curves
from core.charts.marks import Axis, Chart, Dots, Rule
from core.charts.three_curves import curve_charts
from core.theory.bounds import PROBE_SAFETY, certified_error, probe_lengths
from core.theory.norms import least_error
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number
from lessons.shared.text import label
from lessons.shared.visit import visit

from .many_draws import above_best
from .settings import PROBES
from .trials import OVERSAMPLES, Source, with_an_error

TERMS_SHOWN = 14


@drawing
def curves(source: Source, k: int, q: int, seed: int) -> list[Frame]:
    chosen = with_an_error(source, k)
    s = chosen.svd.s
    exact = spectrum_curves(s[:TERMS_SHOWN], least_error(s, TERMS_SHOWN))

    def frame(p: int) -> Frame:
        answer = randomized_svd(chosen.A, k, oversample=p, power_steps=q, seed=seed)
        found = approximation_curves(chosen.A, answer)
        caption = label(
            "draw.caption",
            seed=str(seed),
            error=number(100 * found.error[-1], 6),
            best=number(100 * exact.error[k], 6),
            excess=above_best(found.error[-1] / exact.error[k]),
        )
        charts = curve_charts(exact, found, rank=k, language=visit().language)
        return Frame(charts, stop=p, caption=caption)

    return [frame(p) for p in OVERSAMPLES]


@drawing
def probes(source: Source, k: int, p: int, q: int, seed: int) -> list[Frame]:
    A = with_an_error(source, k).A
    answer = randomized_svd(A, k, oversample=p, power_steps=q, seed=seed)
    lengths = probe_lengths(A, answer, PROBES.high, seed)
    truth = float(exact_svd(A - answer.reconstruct()).s[0])
    limits = (min(truth, float(lengths.min())) / 2, 2.5 * certified_error(lengths))

    def frame(j: int) -> Frame:
        certified = certified_error(lengths[:j])
        chart = Chart(
            Axis(label("probe.number"), (0.5, PROBES.high + 0.5), whole=True),
            Axis(label("probe.length"), limits, log=True),
            [
                Rule(y=truth, role="randomized", text=label("probe.truth")),
                Rule(y=certified, role="rival", text=label("probe.certified")),
                Dots(np.arange(1, j + 1), lengths[:j], "ink", label="‖Rωᵢ‖"),
            ],
        )
        readouts = {
            label("probe.truth"): number(truth, 3),
            label("probe.certified"): number(certified, 3),
            label("probe.risk"): label("probe.one_in", count=PROBE_SAFETY**j),
        }
        return Frame([chart], stop=j, readouts=readouts)

    return [frame(j) for j in range(PROBES.low, PROBES.high + 1)]
