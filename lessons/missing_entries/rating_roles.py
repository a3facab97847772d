"""Menus that show and set how an uploaded table is read as ratings."""

import numpy as np

from core.errors import InputError
from core.models.ratings import Ratings
from core.tables.missing_codes import KNOWN_CODES, format_code
from core.tables.table import Table
from lessons.shared import controls
from lessons.shared.cache import Data
from lessons.shared.settings import Choice
from lessons.shared.tables import brief, reset_settings_on_change
from lessons.shared.text import label

from .recommending import RatingOptions, ratings_of
from .settings import (
    AUTO_COLUMN,
    DATE_ORDER,
    ITEM_COLUMNS,
    LAYOUT,
    NO_COLUMN,
    OWN_STARS,
    RATING_ROLES,
    ROLE_COLUMNS,
    UNRATED_CODE,
)

LISTED_COLUMNS = 100
MENU_WIDTH = 132


def get_options(table: Data[Table]) -> RatingOptions:
    """Return the keywords of ``ratings_from`` that the learner chose for this ``table``."""
    if not table.private:
        return {"layout": "wide"}
    reset_settings_on_change(table.digest, RATING_ROLES)
    options: RatingOptions = {"layout": LAYOUT.value}
    if LAYOUT.value in ("auto", "list"):
        for keyword, setting in ROLE_COLUMNS.items():
            if 0 <= setting.value < len(table.value.column_order):
                options[keyword] = table.value.column_order[setting.value]
    if ROLE_COLUMNS["time_column"].value == NO_COLUMN:
        options["time_column"] = False
    if UNRATED_CODE.value != "auto":
        options["unrated_codes"] = [] if UNRATED_CODE.value == "none" else [UNRATED_CODE.value]
    if DATE_ORDER.value != "auto":
        options["day_first"] = DATE_ORDER.value == "day"
    if ITEM_COLUMNS.value == "all":
        options["ignored_columns"] = []
    # The learner's stars refer to items, which depend on the file and on these options.
    reset_settings_on_change(f"{table.digest}{options}", [OWN_STARS])
    return options


def choose_options(table: Data[Table]) -> RatingOptions:
    """Draw the menus for an uploaded ``table``, and return ``get_options(table)``."""
    options = get_options(table)
    if not table.private:
        return options
    ratings, error_key = None, ""
    try:
        ratings = ratings_of(table, options)
    except InputError as error:  # raised again, and shown, below the menus
        error_key = error.key
    note_keys = {note.key for note in ratings.notes} if ratings else set()
    layout = ratings.layout if ratings else LAYOUT.value
    with controls.row():
        titles = {option: label(f"option.layout.{option}") for option in LAYOUT.options}
        if ratings and LAYOUT.value == "auto":
            titles["auto"] = label("roles.inferred", name=titles[layout])
        controls.menu_of(LAYOUT, titles, LAYOUT.value, width=225)
        if layout in ("auto", "list") and not table.value.is_sparse:
            _render_column_menus(table.value, ratings)
        _render_code_menu(table.value, ratings)
        has_time_error = error_key in ("ratings.invalid_time", "ratings.ambiguous_time")
        if layout not in ("auto", "list") and (has_time_error or "time_column" in options):
            time_titles = {AUTO_COLUMN: label("roles.auto"), NO_COLUMN: label("roles.no_time")}
            time = ROLE_COLUMNS["time_column"]
            controls.menu_of(time, time_titles, min(time.value, AUTO_COLUMN), MENU_WIDTH)
        _render_optional_menu(DATE_ORDER, error_key == "ratings.ambiguous_date")
        _render_optional_menu(ITEM_COLUMNS, "ignored_columns" in note_keys)
    return options


def _render_column_menus(table: Table, ratings: Ratings | None) -> None:
    inferred = dict(zip(ROLE_COLUMNS, ratings.columns if ratings else (), strict=False))
    for keyword, setting in ROLE_COLUMNS.items():
        titles = {AUTO_COLUMN: label("roles.auto")}
        if keyword in inferred and setting.value == AUTO_COLUMN:
            titles[AUTO_COLUMN] = label("roles.inferred", name=brief(inferred[keyword]))
        if keyword == "time_column":
            titles[NO_COLUMN] = label("roles.no_time")
        titles |= dict(enumerate(map(brief, table.column_order[:LISTED_COLUMNS])))
        controls.menu_of(setting, titles, setting.value, MENU_WIDTH)


def _render_code_menu(table: Table, ratings: Ratings | None) -> None:
    """Offer 0, the ends of the scale, and the conventional codes at the ends of any column."""
    codes = {0.0, *(ratings.scale if ratings else ())}
    if not table.is_sparse:
        extremes = np.array([np.fmin.reduce(table.values), np.fmax.reduce(table.values)])
        codes |= set(np.intersect1d(extremes, KNOWN_CODES).tolist())
    titles = {"auto": label("roles.auto"), "none": label("roles.no_code")}
    texts = [*map(format_code, sorted(codes)), UNRATED_CODE.value]
    titles |= {text: text for text in texts if text not in titles}
    controls.menu_of(UNRATED_CODE, titles, UNRATED_CODE.value, width=120)


def _render_optional_menu(setting: Choice, is_relevant: bool) -> None:
    if is_relevant or setting.value != setting.default:
        controls.menu(setting)
