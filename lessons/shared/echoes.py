"""Telling what the learner changed from an echo of what a widget was already showing.

Each click sends the values of all widgets, some from before Python's latest assignment to them.
So assignments are numbered, and a hidden box at the end of each step, its stamp, is given the
last number. The click sends that too, which says how many of them the browser had received.
"""

from dataclasses import dataclass, field

import streamlit as st

from .visit import visit, widget_key


@dataclass
class Assignments:
    """Those made to the widgets of one step."""

    stamp_key: str
    values: dict[str, dict[int, object]] = field(default_factory=dict)  # by widget and number
    count: int = 0

    def show(self, key: str, value: object) -> None:
        known = self._known(key)
        last = max(known, default=0)
        is_about_to_change = last > self._received() and known[last] != value
        # Assigning an unchanged value would undo a click that is still on its way.
        if key not in st.session_state or st.session_state[key] != value or is_about_to_change:
            self.count += 1
            st.session_state[key] = known[self.count] = value

    def accept_report(self, key: str) -> bool:
        """Whether the widget's new value is the learner's doing."""
        known, reported = self._known(key), st.session_state[key]
        if not self._received() or reported in known.values():
            return False
        known[min(known)] = reported
        return True

    def draw_stamp(self) -> None:
        stamp = f"{visit().token} {self.count}"
        if self._received() != self.count:
            st.session_state[self.stamp_key] = stamp
        if self.count:
            st.text_input("stamp", stamp, key=self.stamp_key, autocomplete="off")

    def _received(self) -> int:
        """Zero, if the stamp is from before a restart of the server."""
        token, _, count = st.session_state.get(self.stamp_key, "").partition(" ")
        return int(count) if token == visit().token else 0

    def _known(self, key: str) -> dict[int, object]:
        """The value that the browser was showing, then any still on their way to it."""
        values, received = self.values.get(key, {}), self._received()
        shown = max((number for number in values if number <= received), default=0)
        self.values[key] = {number: value for number, value in values.items() if number >= shown}
        return self.values[key]


def assignments() -> Assignments:
    """Those of the step being drawn."""
    key = f"stamp-{widget_key('box')}"
    found: Assignments = st.session_state.setdefault(f"{key}-assignments", Assignments(key))
    return found
