"""The figure of Lanczos's method closing in on a sparse matrix's leading values."""

from core.algorithms.sparse_trial import Trial, run_trial
from core.charts.marks import Axis, Chart, Dots, Line, Mark, Rule
from core.palette import Role
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.text import label

from .settings import SPARSE_SHAPES, STEPS

WANTED_ERROR = 1e-8
ROLES: tuple[Role, ...] = ("sigma", "exact", "inside", "outside", "accent")


@cached
def trial(size: str) -> Trial:
    return run_trial(*SPARSE_SHAPES[size], steps=STEPS.high, wanted=len(ROLES))


def prepare_trials() -> None:
    for size in SPARSE_SHAPES:
        trial(size)


@drawing
def convergence(size: str) -> list[Frame]:
    run = trial(size)
    source = "svds" if run.by_lapack is None else "LAPACK"
    names = [f"σ{subscript(i + 1)}" for i in range(len(ROLES))]
    steps = Axis(label("chart.steps"), (0, STEPS.high + 2.5), whole=True)
    values = Axis(label("chart.estimate"), (0, 1.1 * run.reference[0]))
    errors = Axis(label("chart.error"), (5e-17, 3), log=True)
    targets = [Rule(y=float(s), role=role) for s, role in zip(run.reference, ROLES, strict=True)]
    frames = []
    for j in range(1, STEPS.high + 1):
        so_far = list(range(1, j + 1))
        rising: list[Mark] = [*targets]
        falling: list[Mark] = [Rule(y=WANTED_ERROR, text="10⁻⁸", along=0)]
        for i, role in enumerate(ROLES):
            for marks, y in ((rising, run.estimates[:j, i]), (falling, run.errors[:j, i])):
                marks.append(Line(so_far, y, role, label=names[i] if marks is falling else ""))
                if i < j:
                    marks.append(Dots([j], [float(y[-1])], role))
        readouts = {
            label("readout.against", name=name, source=source, value=number(s, 6)): number(
                estimate, 6
            )
            for name, s, estimate in zip(names, run.reference, run.estimates[j - 1], strict=True)
        }
        charts = [
            Chart(steps, values, rising, title=label("chart.estimates", source=source)),
            Chart(steps, errors, falling),
        ]
        frames.append(Frame(charts, stop=j, readouts=readouts))
    return frames
