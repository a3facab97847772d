"""Splitting text into terms, at the word boundaries that ICU finds."""

import re
import unicodedata
from collections.abc import Iterator

from icu4py.breakers import WordBreaker

MAX_TERM_LENGTH = 30
_HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]+")
_HANGUL_SYLLABLE = re.compile("[\uac00-\ud7a3]")
# Terminal colour codes, soft hyphens with any line break after them, joiners, direction marks and
# variation selectors.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|\u00ad\n|[\u00ad\u034f\u061c\u180b-\u180f\u200c-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff]"
)
# ICU keeps these inside a word, which would make "cat's" and "cat" different terms.
_INNER_PUNCTUATION = re.compile("['‘’.:_]")
_STOP_WORD_TEXT = """
about after again all also am an and any are as at be because been before being between both but
by can could did didn do does doesn don each for from had has have he her here him his how if in
into is isn it its just ll may me might more most much must my no nor not now of off on once only
or other our out over own re same she should so some such than that the their them then there
these they this those through to too under until up upon us ve very was we were what when where
which while who whom why will with would you your
的 了 吗 呢 吧 啊 着 是 在 和 与 及 或 也 都 就 很 而 把 被 不 有 之 这 那 我 你 他 她 它
我的 你的 他的 她的 我们 你们 他们 她们 它们 这个 那个 这些 那些 一个 可以 因为 所以 但是
"""
# ICU splits these suffixes off compounds such as 特征值, where they would link unrelated words.
_CHINESE_SUFFIXES = "们 性 化 者 率 器 值"
STOP_WORDS = frozenset(_STOP_WORD_TEXT.split() + _CHINESE_SUFFIXES.split())


def tokenize_text(text: str) -> Iterator[str]:
    """Yield the case-folded words of ``text``, without numbers, single letters and stop words.

    ICU splits Chinese, Japanese, Thai, Lao, Khmer and Burmese by dictionary.

    >>> list(tokenize_text("The B12 of 猫和狗"))
    ['b12', '猫', '狗']
    """
    return filter(_is_term, WordBreaker(_normalize_text(text), "und"))


def is_han(term: str) -> bool:
    """Return whether ``term`` consists of Chinese characters."""
    return _HAN.fullmatch(term) is not None


def split_han_term(term: str) -> list[str]:
    """Return the characters of a Chinese ``term`` that are terms themselves."""
    return [character for character in term if character not in STOP_WORDS]


def _normalize_text(text: str) -> str:
    normalized = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
    # NFKC decomposes the Thai and Lao vowel AM, which ICU's dictionaries hold as one character.
    recomposed = normalized.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    return _INNER_PUNCTUATION.sub(" ", recomposed)


def _is_term(word: str) -> bool:
    if word in STOP_WORDS or len(word) > MAX_TERM_LENGTH:
        return False
    if len(word) == 1:
        return word > "\u3000" and (is_han(word) or _HANGUL_SYLLABLE.match(word) is not None)
    return word.isalpha() or any(map(str.isalpha, word))
