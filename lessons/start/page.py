"""The opening page: a picture that assembles itself, and the map of the course."""

from lessons.shared.lesson import Lesson
from lessons.shared.map import ROUTE, course_map
from lessons.shared.picture_layers import at_working_size, layers_figure, rank_stops
from lessons.shared.pictures import sample_picture
from lessons.shared.settings import Whole
from lessons.shared.text import label, say

RANK = Whole("rank", 40, 1, 120)


def assemble() -> None:
    say("opening")
    layers_figure(
        at_working_size(sample_picture("astronaut"), "rgb"),
        "start",
        title=label("sum"),
        readouts=("numbers", "share"),
        height=350,
        stops=rank_stops(RANK.high),
        opening=True,
        extras={"assemble": True},
        rank=RANK,
    )


def course() -> None:
    course_map()


LESSON = Lesson([assemble, course], (RANK, ROUTE))
