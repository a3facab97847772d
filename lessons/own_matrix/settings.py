"""What the learner can change."""

from core.applications.decomposing import MOST_TERMS
from core.applications.gaps import TREATMENTS
from lessons.shared.settings import Choice, Switch, Whole
from lessons.shared.tables import table_setting

TABLE = table_setting("table", ("fertility", "penguins", "iris", "digits", "longley"), "fertility")
CENTRE = Switch("centre", True)
STANDARDISE = Switch("standardise", False)
GAPS = Choice("gaps", "model", TREATMENTS)
RANK = Whole("rank", 1, 1, MOST_TERMS)
ANSWERS = ("data", "yes", "no")
COMPLETE = Choice("complete", "data", ANSWERS)
OUTLIERS = Choice("outliers", "data", ANSWERS)
COUNTS = Choice("counts", "data", ANSWERS)
QUESTIONS = (COMPLETE, OUTLIERS, COUNTS)
PRACTICE_RANK = Whole("practice_rank", 1, 1, 52, linked=False)
SETTINGS = (TABLE, CENTRE, STANDARDISE, GAPS, RANK, *QUESTIONS, PRACTICE_RANK)
