"""What the learner can change."""

import numpy as np

from core.theory.flags import FLAGS
from core.typed.matrices import parse_matrix
from lessons.shared.pictures import PictureSetting
from lessons.shared.settings import Choice, Matrix, Whole, seed_setting

SWITCHES = 9
REACH = 3
TARGET = np.array([[4.0, 2, 1], [2, 3, 0], [-1, 1, -3]])
DIAGONAL = np.diag([2.0, 1])


class SubjectPicture(PictureSetting):
    """Choosing one puts it in the flag's place."""

    def choose(self, value: str) -> None:
        self.set(value)
        SUBJECT.set("picture")


SUBJECT = Choice("subject", "saltire", [*FLAGS, "picture"])
PICTURE = SubjectPicture("picture", "camera")
ON = Whole("on", 0b10101, 0, 2**SWITCHES - 1)
RANK = Whole("rank", 3, 1, 12)
PAIR = Matrix("pair", parse_matrix("1 1 1; 1 1 1"), rows=(2, 2), columns=(3, 3), largest=100)
SEED = seed_setting()
RIVAL_RANK = Whole("rival_rank", 2, 1, 4)
RIVAL = Whole("rival", 800, 25, 1000)
ENTRY_PAIR = Matrix("entries", parse_matrix("2 0; 1 0"), rows=(2, 2), columns=(2, 2), largest=100)
SETTINGS = (SUBJECT, PICTURE, ON, RANK, PAIR, SEED, RIVAL_RANK, RIVAL, ENTRY_PAIR)
