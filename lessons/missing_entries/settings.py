"""What the learner can change."""

import re
from typing import Any

from core.errors import InputError
from core.models.erasing import DAMAGES
from core.models.generated_ratings import generated_ratings
from core.models.ratings import LAYOUTS
from core.tables.limits import MAX_COLUMNS
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Real, Setting, Text, Whole
from lessons.shared.tables import table_setting

RATED_ITEMS = 12


class Strokes(Text):
    def parse(self, text: str) -> str:
        return _matching(r"(;\d{1,3} \d{1,3}( \d{1,3} \d{1,3})*)*", super().parse(text))


class Stars(Text):
    def parse(self, text: str) -> str:
        return _matching(rf"[0-5]{{{RATED_ITEMS}}}", text)


class UnratedCode(Text):
    def parse(self, text: str) -> str:
        return _matching(r"auto|none|-?\d+(\.\d+)?(e[-+]\d+)?", super().parse(text))


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text, re.ASCII):
        raise InputError("typed.setting")
    return text


PICTURE = picture_setting("picture", "camera")
# The opening asks for a tartan, on which the later steps would show no overfitting.
STUDIED = picture_setting("studied", "camera")
DAMAGE = Choice("damage", "scattered", DAMAGES)
STROKES = Strokes("strokes", "", longest=20_000, linked=False)
GUESS = Real("guess", 0.0, 0, 10)
STEP = Whole("step", 1, 1, 20)
RANK = Whole("rank", 2, 1, 20)
SHRINKAGE = Real("shrinkage", 500.0, 10, 4000)
HIDDEN = Choice("hidden", "ends", ["scattered", "ends"])
TESTED = Whole("tested", 1, 1, 8)
COUNTRY = Whole("country", 7, 1, 18)
TERMS = Whole("terms", 2, 1, 4)
RATINGS = table_setting("ratings", ["ratings"], "ratings", lambda _: generated_ratings())
LAYOUT = Choice("layout", "auto", LAYOUTS, linked=False)
# Indices into the table's ``column_order``, keyed by the keyword of ``read_ratings``.
AUTO_COLUMN, NO_COLUMN = -1, -2
ROLE_COLUMNS = {
    name: Whole(name, AUTO_COLUMN, NO_COLUMN, MAX_COLUMNS, linked=False)
    for name in ("user_column", "item_column", "rating_column", "time_column")
}
UNRATED_CODE = UnratedCode("unrated_code", "auto", linked=False)
DATE_ORDER = Choice("date_order", "auto", ["auto", "day", "month"], linked=False)
ITEM_COLUMNS = Choice("item_columns", "auto", ["auto", "all"], linked=False)
RATING_ROLES: tuple[Setting[Any], ...] = (
    LAYOUT,
    *ROLE_COLUMNS.values(),
    UNRATED_CODE,
    DATE_ORDER,
    ITEM_COLUMNS,
)
PENALTY = Real("penalty", 1.0, 0.125, 4)
STARS = Stars("stars", "550110000000")
OWN_STARS = Stars("own_stars", "0" * RATED_ITEMS, linked=False)
PRACTICE_RANK = Whole("practice_rank", RANK.low, RANK.low, RANK.high, linked=False)
SETTINGS: tuple[Setting[Any], ...] = (
    *(PICTURE, STUDIED, DAMAGE, STROKES, GUESS, STEP, RANK, SHRINKAGE, PRACTICE_RANK),
    *(HIDDEN, TESTED, COUNTRY, TERMS, RATINGS, PENALTY, STARS, OWN_STARS),
    *RATING_ROLES,
)
