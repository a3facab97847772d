"""A visitor's file, and the controls that correct how it is read."""

import contextlib
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import streamlit as st

from core.errors import InputError
from core.tables.delimited import SEPARATORS
from core.tables.reading import file_format, read_table
from core.tables.table import Table, shorten

from .cache import Data, upload
from .controls import row
from .text import label

# Returns the label, key and callback of the widget for one option of ``read_table``.
type Tie = Callable[..., dict[str, Any]]

MENUS: dict[str, dict[Any, str]] = {
    "header": {None: "auto", True: "yes", False: "no"},
    "decimal": {None: "auto", ".": "point", ",": "decimal_comma"},
    "drop_totals": {None: "auto", True: "drop", False: "keep"},
    "separator": {None: "auto", **SEPARATORS},
    "encoding": {
        None: "auto",
        "utf-8-sig": "utf8",
        "utf-16": "utf16",
        "gb18030": "gbk",
        "cp950": "big5",
        "cp932": "japanese",
        "cp1252": "western",
        "cp1250": "central",
        "cp1251": "cyrillic",
    },
}
COLUMN_OPTIONS = {"label_columns": "number_columns", "number_columns": "label_columns"}
LISTED_COLUMNS = LISTED_ROWS = 300
MENU_WIDTH, LIST_WIDTH = 140, 296
SUGGESTED_CODES = ("-999", "-200", "-99", "-1", "0", "99", "999")


@dataclass(frozen=True)
class Source:
    """``options`` are those of ``read_table``."""

    name: str
    data: bytes = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)

    def read(self) -> Data[Table]:
        identity = hashlib.sha256(self.data).digest() + repr(self.options).encode()
        return upload(read_table(self.data, self.name, **self.options), self.name, identity)

    @cached_property
    def menus(self) -> dict[str, dict[Any, str]]:
        """The options that can change the reading of this kind of file."""
        with contextlib.suppress(InputError):
            kind = file_format(self.data, self.name)
            if kind == "text":
                return MENUS
            if kind == "workbook":
                from core.tables.workbook import sheet_names

                sheets = {None: "auto"} | dict.fromkeys(sheet_names(self.data), "")
                options = ("header", "decimal", "drop_totals")
                return {"sheet": sheets} | {option: MENUS[option] for option in options}
        return {}


def offer_corrections(
    source: Source,
    table: Table | None,
    refusal: InputError | None,
    prefix: str,
    correct: Callable[[Callable[[], Mapping[str, Any]]], None],
) -> None:
    """``correct`` is called back with a function that gives the new options."""

    def tie(option: str, decode: Callable[[Any], Any] = lambda entered: entered) -> dict[str, Any]:
        key = f"{prefix}-{option}"

        def options() -> Mapping[str, Any]:
            return _changed(source.options, option, decode(st.session_state[key]))

        name = label(f"tables.option.{option}")
        return {"label": name, "key": key, "on_change": correct, "args": (options,)}

    details = refusal.values if refusal else {}
    if not (table or source.menus or source.options or "line" in details):
        return
    with row():
        if not (table and table.is_sparse):
            _render_missing_codes(source, refusal, tie)
        if table and source.options.get("missing_codes"):
            _render_columns(source, "missing_code_columns", table.column_labels, tie)
        _render_excluded_rows(source, table, details.get("line"), tie)
    if not source.menus:
        return
    with row():
        for option, menu in source.menus.items():
            _render_menu(source, option, menu, tie)
        skipped = source.options.get("skip_lines", 0)
        st.number_input(min_value=0, value=skipped, width=MENU_WIDTH, **tie("skip_lines"))
    troubled = [str(details["column"])] if "column" in details else []
    with row():
        _render_columns(source, "label_columns", table.column_labels if table else troubled, tie)
        _render_columns(source, "number_columns", list(table.labels) if table else troubled, tie)


def _render_menu(source: Source, option: str, menu: Mapping[Any, str], tie: Tie) -> None:
    values = list(menu)
    names = [label(f"tables.choice.{name}") if name else x for x, name in menu.items()]
    st.selectbox(
        options=range(len(values)),
        index=values.index(source.options.get(option, values[0])),
        format_func=names.__getitem__,
        width=MENU_WIDTH,
        filter_mode=None,
        **tie(option, values.__getitem__),
    )


def _render_columns(source: Source, option: str, names: Sequence[str], tie: Tie) -> None:
    chosen = source.options.get(option, [])
    prompt = "all_columns" if option == "missing_code_columns" else "columns"
    st.multiselect(
        options=list(dict.fromkeys([*chosen, *names[:LISTED_COLUMNS]])),
        default=chosen,
        placeholder=label(f"tables.choice.{prompt}"),
        width=LIST_WIDTH,
        **tie(option),
    )


def _render_missing_codes(source: Source, refusal: InputError | None, tie: Tie) -> None:
    """An empty selection means automatic; the option "none" stands for ``missing_codes=[]``."""
    no_code, codes = label("tables.choice.no_code"), source.options.get("missing_codes")
    chosen = [] if codes is None else codes or [no_code]
    suspect = {"table.ambiguous_code": "code", "table.not_a_number": "value"}
    suggested = [refusal.values[suspect[refusal.key]]] if refusal and refusal.key in suspect else []

    def decode_codes(entered: list[str]) -> list[str] | None:
        if entered[-1:] == [no_code]:
            return []
        return [code for code in entered if code != no_code] or None

    st.multiselect(
        options=list(dict.fromkeys([*chosen, *suggested, no_code, *SUGGESTED_CODES])),
        default=chosen,
        placeholder=label("tables.choice.codes"),
        accept_new_options=True,
        select_all=False,
        width=LIST_WIDTH,
        **tie("missing_codes", decode_codes),
    )


def _render_excluded_rows(
    source: Source, table: Table | None, refused_line: object, tie: Tie
) -> None:
    """Offer the first rows and ``refused_line``; another line number or a label may be typed."""

    def format_key(key: object) -> str:
        return key if isinstance(key, str) else label("tables.line", line=str(key))

    chosen = {format_key(key): key for key in source.options.get("exclude_rows", [])}
    keys = dict(chosen)
    if refused_line is not None:
        keys[format_key(refused_line)] = int(str(refused_line))
    if table and table.source_format:
        for index, line in enumerate(table.source_format.line_numbers[:LISTED_ROWS].tolist()):
            name = f" · {shorten(table.row_labels[index])}" if table.labels else ""
            keys[format_key(line) + name] = line

    def decode_key(text: str) -> object:
        is_label = table is not None and any(text in column for column in table.labels.values())
        is_line = text.isdecimal() and len(text) < 10 and not is_label
        return keys.get(text, int(text) if is_line else text)

    st.multiselect(
        options=list(keys),
        default=list(chosen),
        placeholder=label("tables.choice.rows"),
        accept_new_options=True,
        select_all=False,
        width=LIST_WIDTH,
        **tie("exclude_rows", lambda entered: list(map(decode_key, entered))),
    )


def _changed(options: Mapping[str, Any], option: str, value: Any) -> dict[str, Any]:
    """Return ``options`` with ``option`` set, without the choices that this invalidates."""
    changed = {**options, option: value}
    if option in COLUMN_OPTIONS:
        other = COLUMN_OPTIONS[option]
        changed[other] = [name for name in options.get(other, []) if name not in value]
    stale: set[str] = set()
    if option in ("sheet", "header", "separator", "encoding", "skip_lines"):  # may rename columns
        stale |= {*COLUMN_OPTIONS, "missing_code_columns"}
    if option == "sheet":
        stale |= {"missing_codes", "exclude_rows", "drop_totals"}
    if option == "missing_codes" and not value:
        stale.add("missing_code_columns")
    return {name: choice for name, choice in changed.items() if name not in stale}
