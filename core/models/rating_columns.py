"""The columns of a table of ratings: what their names and their values suggest."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..errors import InputError
from ..tables.table import Table, shorten

type Indices = NDArray[np.intp]
type Role = Literal["user", "item", "rating", "time"]

_ID = r"( ?(id|no|nr|number|code|key|编号|号))"
_NAME = r"( ?(name|title|名称?))"
_WORDS = {
    "user": (
        "user|customer|cust|client|person|rater|reviewer|member|student|respondent|participant"
        "|viewer|reader|listener|player|judge|critic|voter|visitor|guest|diner|usuario|utilisateur"
        "|utente|nutzer|benutzer|kunde|用户|用戶|顾客|客户|学生|会员|观众|读者|评分人|评价人|受访者"
    ),
    "item": (
        "item|movie|film|product|book|song|track|artist|album|business|restaurant|hotel|place|dish"
        "|recipe|joke|game|anime|show|video|app|beer|wine|course|article|pelicula|película|produit"
        "|produkt|物品|电影|電影|影片|商品|产品|图书|歌曲|菜品|餐厅|课程|项目"
    ),
    "rating": (
        "rating|rate|score|stars?|overall|grade|mark|notas?|note|voto|bewertung"
        "|puntuaci[oó]n|calificaci[oó]n|评分|評分|分数|打分|星级|得分|评价"
    ),
    "time": "time ?stamp|date ?time|date|time|ts|unix|fecha|datum|zeit|created|updated|rated at",
}
# For each role, the patterns of names from the strongest evidence to the weakest.
NAME_PATTERNS = {
    "user": [
        rf"({_WORDS['user']}){_ID}|id ({_WORDS['user']})|uid|学号",
        rf"({_WORDS['user']})s?",
        rf"({_WORDS['user']}){_NAME}|e ?mail( address)?|姓名|昵称",
    ],
    "item": [
        rf"({_WORDS['item']}){_ID}|id ({_WORDS['item']})|iid|isbn|asin|sku",
        rf"({_WORDS['item']})s?|parent asin",
        rf"({_WORDS['item']}){_NAME}|title|[书片菜歌]名",
    ],
    "rating": [
        rf"((user|my|your) )?({_WORDS['rating']})",
        rf"(.* )?({_WORDS['rating']})( .*)?|vote|.*(评分|分数|打分|星级)",
    ],
    "time": [rf"(.* )?({_WORDS['time']})( .*)?|.*(时间戳?|日期)"],
}
AGGREGATE_NAME = re.compile(
    r"(.* )?(average|avg|mean|median|count|num|number|total|sum|n|id)( .*)?|.*(平均|人数|总分).*"
)
DATE_TEXT = re.compile(r"\d{1,4} ?[-/.年] ?\d{1,2} ?[-/.月] ?\d{1,4}(?!\d).*|.*\d:\d\d.*")
SCORE_TEXT = re.compile(r"(\d+(?:\.\d+)?) ?(?:/|out of) ?(\d+)(?: stars)?")
# Unix times from 1990 to 2100, in seconds.
UNIX_TIMES = (6.3e8, 4.1e9)
SAMPLE_ROWS = 200


@dataclass(frozen=True, eq=False)
class RatingColumn:
    """One column of a table. It has ``numbers``, or else ``texts``."""

    name: str
    numbers: Array | None
    texts: tuple[str, ...]

    @cached_property
    def normalized_name(self) -> str:
        """The name as lower-case words: ``userId`` and ``User-ID`` give ``user id``."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name)
        return re.sub(r"[\W_]+", " ", spaced).strip().casefold()

    @cached_property
    def codes(self) -> Indices:
        """For each row, the index of its value among the distinct ones; -1 if it is blank."""
        if self.numbers is not None:
            inverse = np.unique(self.numbers, return_inverse=True)[1]
            return np.where(np.isnan(self.numbers), -1, inverse)
        indices = {
            text: index for index, text in enumerate(filter(None, dict.fromkeys(self.texts)))
        }
        indices[""] = -1
        return np.fromiter(map(indices.__getitem__, self.texts), np.intp, len(self.texts))

    @cached_property
    def distinct_count(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def blank_count(self) -> int:
        return int((self.codes < 0).sum())

    @property
    def is_unique(self) -> bool:
        return self.distinct_count == len(self.codes)

    @cached_property
    def is_key_like(self) -> bool:
        """Whether the values could be identifiers: text or whole numbers, and rarely blank."""
        is_fractional = self.numbers is not None and bool((self.numbers % 1 > 0).any())
        return not is_fractional and 10 * self.blank_count < len(self.codes)

    @cached_property
    def has_time_values(self) -> bool:
        if self.numbers is None:
            sample = list(filter(None, self.texts[:SAMPLE_ROWS]))
            return 2 * sum(bool(DATE_TEXT.fullmatch(text)) for text in sample) > len(sample)
        low, high = np.fmin.reduce(self.numbers), np.fmax.reduce(self.numbers)
        return any(UNIX_TIMES[0] <= low / unit <= high / unit <= UNIX_TIMES[1] for unit in (1, 1e3))

    def score_name(self, role: Role) -> int:
        """Return how strongly the name suggests ``role``; 0 if it does not."""
        if role == "rating" and AGGREGATE_NAME.fullmatch(self.normalized_name):
            return 0
        patterns = NAME_PATTERNS[role]
        for index, pattern in enumerate(patterns):
            if re.fullmatch(pattern, self.normalized_name):
                return len(patterns) - index
        return 0

    def get_text(self, row: int) -> str:
        if self.numbers is None:
            return self.texts[row]
        return "" if np.isnan(self.numbers[row]) else f"{self.numbers[row]:.17g}"

    def parse_scores(self) -> Array:
        """Return the numerators of texts such as ``4/5``, which must share one denominator."""
        matches = {text: SCORE_TEXT.fullmatch(text) for text in set(self.texts) - {""}}
        denominators = {match[2] for match in matches.values() if match}
        if len(denominators) != 1 or not all(matches.values()):
            raise InputError("ratings.not_numeric", column=shorten(self.name))
        scores = {text: float(match[1]) for text, match in matches.items() if match}
        return np.array([scores.get(text, np.nan) for text in self.texts])

    def encode_rows(self, rows: Indices) -> tuple[tuple[str, ...], Indices]:
        """Return the distinct values in ``rows`` by first appearance, and each row's index."""
        _, first, inverse = np.unique(self.codes[rows], return_index=True, return_inverse=True)
        names = tuple(map(self.get_text, rows[np.sort(first)].tolist()))
        return names, np.argsort(np.argsort(first))[inverse]

    def is_determined_by(self, key: RatingColumn) -> bool:
        """Return whether rows that share a value of ``key`` also share a value of this column."""
        by_key = np.empty(key.distinct_count + 1, np.intp)
        by_key[key.codes] = self.codes
        return bool((by_key[key.codes] == self.codes).all())


def list_columns(table: Table) -> list[RatingColumn]:
    """Return the label and numeric columns of the dense ``table``, in the file's order."""
    columns = {name: RatingColumn(name, None, texts) for name, texts in table.labels.items()}
    for index, name in enumerate(table.column_labels):
        columns[name] = RatingColumn(name, table.values[:, index], ())
    return [columns[name] for name in table.column_order if name in columns]


def get_column(columns: list[RatingColumn], name: str) -> RatingColumn:
    for column in columns:
        if column.name == str(name):
            return column
    raise InputError("table.no_column", column=shorten(str(name)))
