"""The four forms of the SVD, as blocks drawn to scale."""

from core.charts.marks import Axis, Chart, Line, Mark, Note
from core.exact.by_hand import Form, forms
from core.palette import Role
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number
from lessons.shared.text import label

BYTES_A_NUMBER = 8
GAP = 0.42  # between blocks, as a share of the longer side of A


@drawing
def frames(m: int, n: int, rank: int, kept: int) -> object:
    def frame(stop: int, name: str, form: Form) -> Frame:
        count = form.numbers(m, n)
        readouts = {
            label("form.numbers"): number(count),
            label("form.memory"): _memory(count * BYTES_A_NUMBER),
            label("form.original"): number(m * n),
        }
        chart = _blocks(m, n, rank, form)
        title, caption = label(f"form.name.{name}"), label(f"form.{name}")
        return Frame([chart], stop=stop, name=title, readouts=readouts, caption=caption)

    return [frame(stop, *named) for stop, named in enumerate(forms(m, n, rank, kept).items())]


def _blocks(m: int, n: int, rank: int, form: Form) -> Chart:
    side = max(m, n)
    gap, used = GAP * side, min(rank, *form)
    at_u = n + gap
    at_sigma = at_u + m + gap
    at_v = at_sigma + n + gap

    def named(x: float, name: str, rows: int, columns: int, role: Role) -> list[Mark]:
        middle = x + columns / 2
        size = f"{rows}×{columns}"
        return [Note(middle, 0.12 * side, name, role), Note(middle, -1.12 * side, size, role)]

    marks: list[Mark] = [
        *(
            _block(x, 0, *shape, "muted", ghost=True)
            for x, shape in ((at_u, (m, m)), (at_sigma, (m, n)), (at_v, (n, n)))
        ),
        _block(0, 0, m, n, "ink"),
        Note(n + gap / 2, -m / 2, "=" if used == rank else "≈"),
        _block(at_u, 0, m, used, "u", label("space.column")),
        _block(at_u + used, 0, m, form.left - used, "rival", label("space.left_null")),
        _block(at_sigma, 0, form.left, form.right, "sigma"),
        Line([at_sigma, at_sigma + used], [0, -used], "sigma", width=6),
        _block(at_v, 0, used, n, "v", label("space.row")),
        _block(at_v, used, form.right - used, n, "accent", label("space.null")),
        *named(0, "A", m, n, "ink"),
        *named(at_u, "U", m, form.left, "u"),
        *named(at_sigma, "Σ", form.left, form.right, "sigma"),
        *named(at_v, "Vᵀ", form.right, n, "v"),
    ]
    across, up = Axis("", (-gap / 2, at_v + n + gap / 2)), Axis("", (-1.2 * side, 0.2 * side))
    return Chart(across, up, marks, equal=True, bare=True)


def _block(
    x: float,
    down: float,
    rows: int,
    columns: int,
    role: Role,
    name: str = "",
    *,
    ghost: bool = False,
) -> Line:
    if not rows or not columns:
        return Line([], [], role, label=name)
    xs = [x, x + columns, x + columns, x, x]
    ys = [-down, -down, -down - rows, -down - rows, -down]
    return Line(xs, ys, role, label=name, filled=not ghost, dashed=ghost, width=1 if ghost else 2)


def _memory(size: int) -> str:
    return f"{number(size / 1e6, 3)} MB" if size >= 1e5 else f"{number(size / 1e3, 3)} kB"
