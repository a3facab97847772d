"""Choosing the rank that meets an energy or size goal, and reporting a goal that none meets."""

from typing import NamedTuple

from core.pictures.codec import rank_for_size
from core.pictures.reading import Picture
from lessons.shared.cache import Data, cached, heavy_work
from lessons.shared.notation import number, percent
from lessons.shared.text import label

from .figures import encode_file
from .subject import subject_of


class GoalResult(NamedTuple):
    """The rank that meets the goal or comes closest, and a sentence that says which it is."""

    rank: int
    caption: str


def find_rank_for_energy(
    picture: Data[Picture], mode: str, full: bool, percentage: float
) -> GoalResult:
    layers, share = subject_of(picture, mode, full).layers, percentage / 100
    if layers.curves.is_zero:
        return GoalResult(1, label("goal.no_energy"))
    goal, rank = percent(share, 8), layers.curves.rank_for_energy(share)
    if rank is not None:
        return GoalResult(rank, label("goal.energy_met", goal=goal, rank=rank))
    # Below full rank the layers were not computed; at full rank the mode leaves them out.
    key = (
        "goal.energy_past_full_size" if layers.top < min(layers.shape) else "goal.energy_past_mode"
    )
    return GoalResult(layers.top, label(key, goal=goal, rank=layers.top))


def find_rank_for_size(picture: Data[Picture], mode: str, full: bool, kilobytes: int) -> GoalResult:
    rank = search_rank_for_size(picture, mode, full, kilobytes)
    size = len(encode_file(picture, mode, full, rank).data)
    key = "goal.size_met" if size <= 1000 * kilobytes else "goal.size_missed"
    return GoalResult(rank, label(key, goal=kilobytes, rank=rank, size=number(size)))


@cached
def search_rank_for_size(picture: Data[Picture], mode: str, full: bool, kilobytes: int) -> int:
    layers = subject_of(picture, mode, full).layers
    with heavy_work():
        return rank_for_size(layers, 1000 * kilobytes)
