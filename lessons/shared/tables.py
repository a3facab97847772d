"""The table that a lesson works on: a sample, or the visitor's own, which all lessons share."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import streamlit as st

from core.errors import InputError
from core.tables.limits import MAX_BYTES, MAX_CELLS, MAX_SPARSE_ENTRIES, MAX_SPARSE_SIDE
from core.tables.samples import sample_table
from core.tables.table import Table

from .cache import Data, heavy_work, sample
from .controls import menu_of, row
from .figures import Frame, still
from .leavers import note_upload
from .notation import as_text, number
from .panels import Cells
from .settings import Setting, Whole
from .table_corrections import Source, offer_corrections
from .text import complain, label, label_group
from .uploads import OWN, kept, picker, take_file
from .visit import callback, visit, widget_key

LIGHT_CELLS = 200_000
LIGHT_BYTES = 500_000
PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_CHARACTERS = 5, 7, 18


@dataclass
class Inbox:
    """One visitor's table. A file that cannot be read waits beside it, to be corrected."""

    table: Data[Table] | None = None
    source: Source | None = None
    waiting: Source | None = None
    refusal: InputError | None = None
    undo: tuple[str, str] = ("", "")  # the lesson that sent the file, and what it showed before
    files: int = 0
    attempts: int = 0
    setting_digests: dict[tuple[str, str], str] = field(default_factory=dict)  # by lesson, setting

    @property
    def option(self) -> str:
        return f"{OWN}{self.attempts}"


@dataclass(frozen=True, eq=False)
class TableSetting(Setting[str]):
    """A sample's name, or ``OWN`` and a number, so that each new reading is a change."""

    samples: Sequence[str]
    load: Callable[[str], Table]

    def parse(self, text: str) -> str:
        inbox = _inbox()
        if text not in self.samples and not (
            text.startswith(OWN) and (inbox.waiting or inbox.table)
        ):
            raise InputError("typed.setting")
        return text

    def format(self, value: str) -> str:
        return value if value in self.samples else self.default


def table_setting(
    name: str, samples: Sequence[str], default: str, load: Callable[[str], Table] = sample_table
) -> Setting[str]:
    """``samples`` are among ``core.tables.samples.SAMPLES``, unless ``load`` gives others."""
    return TableSetting(name, default, tuple(samples), load)


def choose_table(
    setting: Setting[str], beside: Callable[[Data[Table]], None] | None = None
) -> Data[Table]:
    """Draw the picker and return its table. ``beside`` draws more controls in the same row."""
    assert isinstance(setting, TableSetting)
    inbox = _inbox()
    with st.container(gap="xsmall"):
        controls = row()
        account = st.container(gap="xsmall")
        with account:
            table = chosen_table(setting)
            _give_account(setting, table)
        titles = {inbox.option: inbox.table.name} if inbox.table else {}
        titles |= {name: label(f"tables.sample.{name}") for name in setting.samples}
        shown = inbox.option if table.private else table.name
        with controls:
            with picker(setting, titles, shown, label("tables.own"), inbox.files):
                _offer_upload(setting)
            if beside:
                beside(table)
    return table


def chosen_table(setting: Setting[str]) -> Data[Table]:
    """The table that the picker shows. Its labels may be a visitor's: keep them from Markdown."""
    inbox = _inbox()
    if setting.value.startswith(OWN) and inbox.waiting and not inbox.refusal:
        _read(inbox, inbox.waiting, setting)
    if setting.value.startswith(OWN) and inbox.table:
        return inbox.table
    assert isinstance(setting, TableSetting)
    return sample_data(setting.format(setting.value), setting.load)


def reset_settings_on_change(digest: str, settings: Iterable[Setting[Any]]) -> None:
    """Reset those ``settings`` that were last used with data of another ``digest``."""
    digests = _inbox().setting_digests
    for setting in settings:
        key = visit().slug, setting.name
        if digests.setdefault(key, digest) != digest:
            digests[key] = digest
            setting.set(setting.default)


def own_source() -> Source | None:
    """The file behind the visitor's table, and how it was read."""
    return _inbox().source


def sample_data(name: str, load: Callable[[str], Table] = sample_table) -> Data[Table]:
    return sample(load(name), name)


def work_on(table: Data[Table]) -> AbstractContextManager[None]:
    """A turn at heavy work if the table is large; a small one never waits in that queue."""
    rows, columns = table.value.values.shape
    return heavy_work() if rows * columns > LIGHT_CELLS else nullcontext()


def column_names(table: Data[Table]) -> list[str]:
    """Short enough for a figure; a sample's are in the page's language."""
    known = {} if table.private else label_group(f"tables.columns.{table.name}")
    return [known.get(name) or brief(name) for name in table.value.column_labels]


def row_names(table: Data[Table], rows: Iterable[int]) -> tuple[str, ...]:
    """Of a sample's rows, those that a page names are in its language."""
    known = {} if table.private else label_group(f"tables.rows.{table.name}")
    return tuple(known.get(name, name) for name in (table.value.row_labels[i] for i in rows))


def choose_column(setting: Whole, table: Data[Table]) -> None:
    """A menu of the table's columns. They are numbered, since shortened names may be alike."""
    names = [f"{i}. {name}" for i, name in enumerate(column_names(table)[: setting.high + 1], 1)]
    menu_of(setting, dict(enumerate(names)), chosen_column(setting, table))


def chosen_column(setting: Whole, table: Data[Table]) -> int:
    return min(setting.value, len(table.value.column_labels) - 1)


def account_of(table: Table) -> str:
    """The size of what was read, and each thing that was decided or left out, as plain text."""
    rows, columns = table.values.shape
    if table.is_sparse:
        size = label("tables.sparse", rows=rows, columns=columns, entries=table.values.nnz)
    else:
        row_count, column_count = (
            label(f"tables.{key}.{'one' if count == 1 else 'other'}", count=count)
            for key, count in zip(("row_count", "column_count"), table.values.shape, strict=True)
        )
        size = label("tables.size", rows=row_count, columns=column_count, missing=table.missing)
    return " ".join([size, *(note.text(visit().language) for note in table.notes)])


def preview(table: Table, title: str = "", digits: int = 7) -> Cells:
    """The top left corner of the table."""
    corner = table.values[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    corner = corner.toarray() if table.is_sparse else corner
    rows = [["–" if np.isnan(x) else number(x, digits) for x in line] for line in corner]
    names = [brief(name) for name in table.column_labels[:PREVIEW_COLUMNS]]
    if len(table.column_labels) > PREVIEW_COLUMNS:
        rows, names = [[*line, "…"] for line in rows], [*names, "…"]
    headings = [brief(name) for name in table.row_labels[:PREVIEW_ROWS]]
    return Cells(rows, title, row_names=headings, column_names=names)


def brief(name: str, length: int = PREVIEW_CHARACTERS) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def _read(inbox: Inbox, source: Source, setting: Setting[str]) -> None:
    try:
        with heavy_work() if len(source.data) > LIGHT_BYTES else nullcontext():
            inbox.table, inbox.source, inbox.waiting = source.read(), source, None
    except InputError as error:
        inbox.refusal = kept(error)
        if inbox.undo[0] == f"{visit().slug}/{setting.name}":
            setting.set(inbox.undo[1])


def _submit(setting: Setting[str], source: Source) -> None:
    """The reading itself is left to the page, which can show that it is under way."""
    note_upload()
    inbox = _inbox()
    inbox.waiting, inbox.refusal = source, None
    inbox.undo = f"{visit().slug}/{setting.name}", setting.peek()
    inbox.attempts += 1
    setting.set(inbox.option)


def _offer_upload(setting: Setting[str]) -> None:
    inbox = _inbox()
    file_key = widget_key(f"{setting.name}-file-{inbox.files}")
    text_key, pasted = widget_key(f"{setting.name}-paste"), label("tables.pasted")

    def receive(taken: tuple[str, bytes] | None) -> None:
        if taken:
            inbox.files += 1
            _submit(setting, Source(*taken))

    megabytes = min(MAX_BYTES // 10**6, st.get_option("server.maxUploadSize"))
    st.file_uploader(
        label("tables.file"),
        max_upload_size=megabytes,
        key=file_key,
        on_change=callback(lambda: receive(take_file(file_key))),
    )
    with st.form(f"{text_key}-form", border=False):
        st.text_area(label("tables.paste"), key=text_key, height=100, placeholder="1 2 3\n4 5 6")
        st.form_submit_button(
            label("tables.read"),
            on_click=callback(lambda: receive((pasted, st.session_state[text_key].encode()))),
        )
    limits = {"cells": MAX_CELLS, "side": MAX_SPARSE_SIDE, "entries": MAX_SPARSE_ENTRIES}
    st.caption(label("tables.limits", megabytes=megabytes, **limits))


def _give_account(setting: Setting[str], table: Data[Table]) -> None:
    inbox = _inbox()
    key = widget_key(f"{setting.name}-reading-{inbox.files}")

    def discard() -> None:
        inbox.waiting = inbox.refusal = None

    if inbox.refusal and inbox.waiting:
        complain(inbox.refusal)
        source, read = inbox.waiting, None
    elif table.private and inbox.source:
        st.caption(as_text(account_of(table.value)))
        source, read = inbox.source, table.value
    else:
        return
    with st.expander(label("tables.correct"), expanded=read is None):
        if read:
            still(Frame([preview(read)]), key=f"{setting.name}-preview")
        correct = callback(lambda options: _submit(setting, replace(source, options=options())))
        offer_corrections(source, read, inbox.refusal, f"{key}-{inbox.attempts}", correct)
        if not read:
            st.button(label("tables.discard"), key=f"{key}-discard", on_click=callback(discard))


def _inbox() -> Inbox:
    inbox: Inbox = st.session_state.setdefault("table_inbox", Inbox())
    return inbox
