"""The data that each figure draws."""

from dataclasses import dataclass

import numpy as np

from core.charts.marks import Axis, Bars, Chart, Dots, Line, Rule
from core.checks import Array
from core.formatting import format_equation
from core.palette import Role
from core.pictures import reading
from core.pictures.pixels import PEAK, to_pixels
from core.roundoff import remove_roundoff
from core.svd.exact import SVD
from core.theory import rivals
from core.theory.flags import flag
from core.theory.layers import selections, switched_layers
from core.theory.norms import NORMS, Norm, cleaned_svd, largest_entry, least_error
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.panels import Cells, Heatmap, Panel, Picture, decimals
from lessons.shared.pictures import grey_matrix
from lessons.shared.text import label

from .settings import RANK, REACH, RIVAL, RIVAL_RANK, SWITCHES

type Subject = str | Data[reading.Picture]  # a flag's name, or a picture

PICTURE_SIDE = 128
BARS_SHOWN = 40
RIVAL_RANKS = range(RIVAL_RANK.low, RIVAL_RANK.high + 1)
NORM_ROLES: dict[Norm, Role] = {"spectral": "accent", "frobenius": "exact", "nuclear": "ink"}


@dataclass(frozen=True, eq=False)
class Stack:
    A: Array
    svd: SVD
    grey: bool

    def view(self, matrix: Array, title: str) -> Panel:
        if self.grey:
            return Picture(to_pixels(matrix), title)
        return Heatmap(matrix.astype(np.float32), 1, title)

    def ranks(self) -> range:
        return range(1, min(RANK.high, len(self.svd.s)) + 1)


@cached
def stack(subject: Subject) -> Stack:
    A = flag(subject) if isinstance(subject, str) else grey_matrix(subject, PICTURE_SIDE)
    return Stack(A, cleaned_svd(A), grey=not isinstance(subject, str))


@drawing
def switches(subject: Subject) -> object:
    chosen = stack(subject)
    s, single = chosen.svd.s, SWITCHES - 1
    sizes = [*np.pad(s, (0, single))[:single], least_error(s, single)]
    titles = [format_equation(f"σ{subscript(j + 1)}", sizes[j], 3) for j in range(single)]
    titles.append(label("stack.others", count=np.count_nonzero(s[single:])))
    layers = [
        {
            "map": Heatmap(layer.astype(np.float32), float(largest_entry(layer)), title),
            "share": size / (max(sizes) or 1),
            "name": label("stack.switch", title=title),
        }
        for layer, size, title in zip(
            switched_layers(chosen.svd, SWITCHES), sizes, titles, strict=True
        )
    ]
    return {
        "A": chosen.A.astype(np.float32),
        "limit": PEAK / 2 if chosen.grey else 1,
        "grey": chosen.grey,
        "layers": layers,
        "selections": selections(s, SWITCHES),
    }


@drawing
def truncations(subject: Subject) -> list[Frame]:
    chosen = stack(subject)
    original = chosen.view(chosen.A, label("stack.whole", rank=np.count_nonzero(chosen.svd.s)))
    return [
        Frame([original, chosen.view(chosen.svd.reconstruct(k), f"A{subscript(k)}")], stop=k)
        for k in chosen.ranks()
    ]


@drawing
def norms(subject: Subject) -> list[Frame]:
    chosen = stack(subject)
    s, ranks = chosen.svd.s, chosen.ranks()
    j = np.arange(1, min(len(s), BARS_SHOWN) + 1)
    errors = {norm: np.array([least_error(s, k, norm) for k in ranks]) for norm in NORMS}
    curves = [
        Line(np.array(ranks), errors[norm], role, label=label(f"norm.{norm}"), dashed=role == "ink")
        for norm, role in NORM_ROLES.items()
    ]

    def frame(k: int) -> Frame:
        bars = Chart(
            Axis(label("norms.index"), whole=True),
            Axis("σⱼ"),
            [
                Bars(j[:k], s[:k], "faint", label=label("norms.kept")),
                Bars(j[k:], s[k : len(j)], "sigma", label=label("norms.dropped")),
            ],
            title=label("norms.bars", count=len(j)),
        )
        now = [Dots([k], [errors[norm][k - 1]], role, size=6) for norm, role in NORM_ROLES.items()]
        sizes = Chart(
            Axis(label("norms.rank"), whole=True),
            Axis(label("norms.size"), (0, 1.08 * errors["nuclear"][0] or 1)),
            [*curves, *now],
        )
        readouts = {label(f"norms.{norm}"): number(errors[norm][k - 1]) for norm in NORMS}
        return Frame([bars, sizes], stop=k, readouts=readouts)

    return [frame(k) for k in ranks]


def rival(A: Array, *shown: str) -> object:
    records = rivals.pair_errors(A, rivals.best_pair(A))
    return {"A": A, "reach": REACH, "records": {norm: records[norm] for norm in shown}}


@cached
def contest(seed: int, rank: int) -> rivals.Contest:
    return rivals.contest(rivals.small_matrix(seed), rank, RIVAL.high, seed)


@drawing
def crowd(seed: int) -> list[Frame]:
    matrix = Cells(decimals(rivals.small_matrix(seed)), "A")
    return [
        Frame([matrix, *(_cloud(contest(seed, k), norm) for norm in NORMS)], stop=k)
        for k in RIVAL_RANKS
    ]


@drawing
def upset(seed: int) -> list[Frame]:
    return [
        Frame([_cloud(contest(seed, k), "frobenius"), _cloud(contest(seed, k), "entry")], stop=k)
        for k in RIVAL_RANKS
    ]


@drawing
def floors(seed: int, k: int) -> list[Frame]:
    played = contest(seed, k)
    places = np.arange(len(played.s))
    dropped = np.pad(played.s[k:], (0, k))
    stops = range(RIVAL.low, RIVAL.high + 1, RIVAL.low)
    top = 1.15 * max(played.residual_values[stop - 1, 0] for stop in stops)

    def bars(values: Array, side: float, role: Role, name: str) -> Bars:
        texts = [number(value, 3) for value in remove_roundoff(values)]
        return Bars(places + side, values, role, label=name, width=0.38, texts=texts)

    def frame(stop: int) -> Frame:
        chart = Chart(
            Axis(label("floors.index"), names=[str(i + 1) for i in places]),
            Axis(label("floors.value"), (0, top)),
            [
                bars(dropped, -0.2, "exact", label("floors.svd", k=subscript(k))),
                bars(played.residual_values[stop - 1], 0.2, "rival", label("floors.rival")),
            ],
        )
        return Frame([chart], stop=stop)

    return [frame(stop) for stop in stops]


def _cloud(played: rivals.Contest, measure: rivals.Measure) -> Chart:
    record, errors, won = played.record(measure), played.errors(measure), played.winners(measure)
    lowest, highest = min(record, float(errors.min())), float(errors.max())
    score = label("crowd.winners", count=won.sum(), all=len(won))
    return Chart(
        Axis(label("crowd.distance")),
        Axis(label("crowd.error"), (lowest - 0.15 * (highest - lowest), 1.02 * highest)),
        [
            Dots(played.distances[~won], errors[~won], "rival", size=1.6, opacity=0.7),
            Dots(played.distances[won], errors[won], "accent", size=2.5, label=score),
            Rule(y=record, role="exact", text=f"A{subscript(played.rank)}: {number(record)}"),
        ],
        title=label(f"norm.{measure}"),
        weight=20,
    )
