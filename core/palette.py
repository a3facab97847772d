"""One colour for each role, the same in formulas, figures and downloads."""

from typing import Literal, NamedTuple

type Role = Literal[
    "u", "v", "sigma", "exact", "randomized", "outside", "inside",
    "accent", "rival",  # for whatever else a lesson must tell apart
    "ink", "muted", "faint", "paper",
]  # fmt: skip


class Colour(NamedTuple):
    light: str
    dark: str


# Roles that meet in a figure stay apart under each kind of colour blindness; the tests check it.
PALETTE: dict[Role, Colour] = {
    "u": Colour("#2563d9", "#6fa8ff"),
    "v": Colour("#b4520c", "#f59a62"),
    "sigma": Colour("#0f5636", "#8ff0a8"),
    "exact": Colour("#146c94", "#4dd5ef"),
    "randomized": Colour("#a30d3f", "#ee6a98"),
    "outside": Colour("#806000", "#e8b83a"),
    "inside": Colour("#7e2ff0", "#b48af5"),
    "accent": Colour("#b8229f", "#f58ae4"),
    "rival": Colour("#577400", "#b5d65a"),
    "ink": Colour("#1f2630", "#e9ecf1"),
    "muted": Colour("#616a76", "#9aa4b2"),
    "faint": Colour("#dddcd6", "#333a45"),
    "paper": Colour("#fbfaf7", "#14171c"),
}
