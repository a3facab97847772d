"""An exercise on the page: checked at once, then explained, hinted at and worked."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from core.errors import InputError

from .controls import row, tie
from .questions import RIGHT, WRONG, Calculation, Prediction, Question, Task
from .text import complain, label, prose
from .visit import callback, visit, widget_key

HINT_AFTER = 2
SOLUTION_AFTER = 3


@dataclass
class Attempt:
    seed: int = field(default_factory=lambda: secrets.randbits(32))
    help_level: int = 0  # rises with each wrong answer, or on request
    verdict: str = ""
    given: str = ""
    unreadable: InputError | None = None

    @property
    def over(self) -> bool:
        return self.verdict == RIGHT or self.help_level >= SOLUTION_AFTER


class Exercise:
    """Makes a step of a function from a random generator to a question.

    Its prose is in the sections ``<name>.question``, ``<name>.hint`` and ``<name>.solution``.
    """

    def __init__(self, pose: Callable[[np.random.Generator], Question]) -> None:
        self.pose = pose
        self.__name__ = pose.__name__

    def __call__(self) -> None:
        attempt: Attempt = st.session_state.setdefault(self._attempt_key(), Attempt())
        question = self.pose(np.random.default_rng(attempt.seed))
        st.caption(label(f"exercise.{type(question).__name__.lower()}"))
        st.markdown(self._prose("question", question))
        if isinstance(question, Prediction):
            self._offer_options(question, attempt)
        elif isinstance(question, Task) and question.figure:
            question.figure()
        with row():
            if isinstance(question, Calculation):
                self._offer_box(question, attempt)
            elif isinstance(question, Task):
                self._button("check", lambda: self._submit(attempt, question.judge), attempt.over)
            self._offer_help(question, attempt)
        self._respond(question, attempt)

    def _offer_options(self, question: Prediction, attempt: Attempt) -> None:
        def choose(option: str) -> None:
            attempt.given = option
            self._submit(attempt, lambda: question.judge(option))

        order = np.random.default_rng(attempt.seed).permutation(len(question.options))
        with row():
            for place, option in enumerate(question.options[index] for index in order.tolist()):
                lit = option == (question.answer if attempt.over else attempt.given)
                st.button(
                    self._prose(f"option.{option}", question),
                    key=widget_key(f"option-{place}"),
                    icon=(":material/check:" if attempt.over else ":material/close:")
                    if lit
                    else None,
                    type="primary" if lit and attempt.over else "secondary",
                    on_click=callback(choose),
                    args=(option,),
                    wrap=True,
                )

    def _offer_box(self, question: Calculation, attempt: Attempt) -> None:
        key = widget_key("answer")

        def check() -> None:
            typed = st.session_state[key]
            # Leaving the box to press Check submits twice; that is one try, not two.
            if typed != attempt.given or not typed:
                attempt.given = typed
                self._submit(attempt, lambda: question.judge(typed))

        st.text_input(
            label("exercise.answer"),
            attempt.given,
            width=220,
            autocomplete="off",
            **tie(key, attempt.given, check),
        )
        self._button("check", check, attempt.over)

    def _offer_help(self, question: Question, attempt: Attempt) -> None:
        def raise_help(level: int) -> None:
            attempt.help_level = max(attempt.help_level, level)

        # All three are always drawn, and the style sheet hides those that do not apply.
        again = "new_numbers" if isinstance(question, Calculation) else "again"
        hinted = attempt.over or attempt.help_level >= HINT_AFTER
        self._button("again", self._start_again, not attempt.over, quiet=True, title=again)
        self._button("hint", lambda: raise_help(HINT_AFTER), hinted, quiet=True)
        self._button("reveal", lambda: raise_help(SOLUTION_AFTER), attempt.over, quiet=True)

    def _start_again(self) -> None:
        """With new numbers, and with a task's own figure put back as it was."""
        now = visit()
        st.session_state.pop(self._attempt_key(), None)
        for name, setting in now.settings.items():
            if now.steps.readers[name] == {self.__name__}:
                setting.set(setting.default)

    def _submit(self, attempt: Attempt, judge: Callable[[], str]) -> None:
        if attempt.over:
            return
        try:
            attempt.verdict, attempt.unreadable = judge(), None
        except InputError as error:
            attempt.unreadable = error.with_traceback(None)
            return
        if attempt.verdict == RIGHT:
            visit().solved.add(self._attempt_key())
        else:
            attempt.help_level += 1

    def _respond(self, question: Question, attempt: Attempt) -> None:
        def reply(heading: str, section: str = "") -> str:
            body = self._prose(section, question) if section else ""
            return f"**{label(f'exercise.{heading}')}** {body}"

        if attempt.unreadable:
            complain(attempt.unreadable)
        elif attempt.verdict == RIGHT:
            st.success(reply("right", "solution"))
            return
        elif attempt.verdict:
            st.warning(reply("wrong", "" if attempt.verdict == WRONG else f"why.{attempt.verdict}"))
        if attempt.over:
            st.info(reply("solution", "solution"))
        elif attempt.help_level >= HINT_AFTER:
            st.info(reply("hint_heading", "hint"))

    def _button(
        self,
        name: str,
        action: Callable[[], object],
        disabled: bool,
        quiet: bool = False,
        title: str = "",
    ) -> None:
        st.button(
            label(f"exercise.{title or name}"),
            key=f"{name}-{widget_key('button')}",
            on_click=callback(action),
            disabled=disabled,
            type="tertiary" if quiet else "secondary",
        )

    def _prose(self, section: str, question: Question) -> str:
        return prose(f"{self.__name__}.{section}", **question.values)

    def _attempt_key(self) -> str:
        return f"{visit().slug}/{self.__name__}"
