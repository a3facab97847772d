"""What the learner can change."""

from lessons.shared.settings import Text, Whole

WORDS = Text("words", "human computer")
RANK = Whole("rank", 9, 1, 9)
CURVE_RANK = Whole("curve_rank", 2, 1, 9)
PATTERN = Whole("pattern", 2, 1, 8)
QUERY = Text("query", "vietnam")
OWN_QUERY = Text("own_query", "", linked=False)
SEARCH_RANK = Whole("search_rank", 10, 2, 100)
TOPIC = Whole("topic", 2, 1, 6)
PIECES = Whole("pieces", 16, 1, 16)
DIGIT = Whole("digit", 3, 0, 999)
# 0 for the addresses; otherwise a count of readings, so that each new one is a change.
DOCUMENTS = Whole("documents", 0, 0, 10**9, linked=False)
PRACTICE_WORDS = Text("practice_words", WORDS.default, linked=False)
PRACTICE_RANK = Whole("practice_rank", RANK.high, RANK.low, RANK.high, linked=False)
SETTINGS = (
    *(WORDS, RANK, CURVE_RANK, PATTERN, QUERY, OWN_QUERY),
    *(SEARCH_RANK, TOPIC, PIECES, DIGIT, DOCUMENTS, PRACTICE_WORDS, PRACTICE_RANK),
)

QUERIES = {"people": "human computer", "graphs": "graph", "between": "survey minors"}
