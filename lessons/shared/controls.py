"""What is clicked or typed. A control shows a setting; read the setting for its value."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InputError

from .browser import last_message, mount
from .echoes import assignments
from .packing import pack
from .settings import Choice, Matrix, Real, Setting, Switch, Text, Whole
from .text import complain, label
from .visit import callback, visit, widget_key


def row() -> DeltaGenerator:
    """Controls side by side, wrapping on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def only_if(needed: bool, name: str) -> DeltaGenerator:
    """For controls that come and go. Hiding them is much quicker than removing them."""
    return st.container(
        key=f"{'needed' if needed else 'unneeded'}-{widget_key(name)}", width="content"
    )


def buttons(setting: Choice) -> None:
    titles, shown = _titles(setting), setting.value
    st.segmented_control(
        options=list(titles),
        format_func=titles.__getitem__,
        default=shown,
        required=True,
        wrap=True,
        **_bind(setting, shown),
    )


def menu(setting: Choice, width: int = 220) -> None:
    menu_of(setting, _titles(setting), setting.value, width)


def menu_of[T](setting: Setting[T], titles: Mapping[T, str], shown: T, width: int = 220) -> None:
    """A menu whose options depend on the learner's data. An option "" is only a prompt."""
    key, options = f"menu-{widget_key(setting.name)}", {str(option): option for option in titles}

    def choose() -> None:
        message, handled = last_message(key), f"{key}-handled"
        # A click that crosses a menu's removal repeats its last choice, as if that were new.
        if message.get("at") != st.session_state.get(handled) and message.get("option") in options:
            st.session_state[handled] = message.get("at")
            setting.choose(options[message["option"]])

    menu = {
        "label": label(f"control.{setting.name}"),
        "titles": [(str(option), title) for option, title in titles.items()],
        "shown": str(shown),
        "answers": last_message(key).get("at", 0) if key in st.session_state else None,
    }
    mount(key, pack(menu).wrapped(module="menu"), callback(choose), width)


def switch(setting: Switch) -> None:
    st.toggle(value=setting.value, **_bind(setting, setting.value))


def stepper(setting: Whole | Real, step: float = 1, width: int = 150) -> None:
    step = int(step) if isinstance(setting, Whole) else float(step)
    kind = type(step)
    st.number_input(
        min_value=kind(setting.low),
        max_value=kind(setting.high),
        value=kind(setting.value),
        step=step,
        width=width,
        **_bind(setting, kind(setting.value)),
    )


def text_box(setting: Matrix | Text, width: int = 260, *, lines: int = 1) -> None:
    """Text that is refused stays in the box to be mended; the setting keeps its last value."""
    untyped: Setting[Any] = setting
    text = untyped.format(setting.value)
    refusal = f"{widget_key(setting.name)}-refusal"
    good_text, typed, error = st.session_state.get(refusal, (None, None, None))
    if good_text != text:
        st.session_state.pop(refusal, None)
        typed, error = text, None
    if lines > 1:
        st.text_area(value=typed, width=width, height=40 + 26 * lines, **_bind(setting, typed))
    else:
        st.text_input(value=typed, width=width, autocomplete="off", **_bind(setting, typed))
    if error:
        complain(error)


def presets(name: str, choices: Mapping[str, Mapping[Setting[Any], Any]]) -> None:
    """Named states, labelled by ``[option.<name>]``. The one in force is lit."""
    key = widget_key(name)

    def apply() -> None:
        for setting, value in choices.get(st.session_state[key], {}).items():
            setting.set(value)

    holding = [choice for choice, state in choices.items() if _holds(state)]
    in_force = holding[0] if holding else None
    names = {choice: label(f"option.{name}.{choice}") for choice in choices}
    st.pills(
        label(f"control.{name}"),
        list(choices),
        format_func=names.__getitem__,
        default=in_force,
        label_visibility="collapsed",
        wrap=True,
        **tie(key, in_force, apply),
    )


def button(name: str, action: Callable[[], object]) -> None:
    """A button labelled ``control.<name>``, whose action may change settings."""
    st.button(label(f"control.{name}"), key=widget_key(name), on_click=callback(action))


def new_draw(seed: Whole) -> None:
    button("new_draw", lambda: seed.set((seed.peek() + 1) % (seed.high + 1)))


def tie(key: str, shown: object, change: Callable[[], None]) -> dict[str, Any]:
    """The key and callback of a widget that calls ``change`` only for the learner's own edits.

    Callers also pass ``shown`` as its default, since a slow network may skip its first drawing.
    """
    step, made, call = visit().step, assignments(), callback(change)
    made.show(key, shown)

    def on_change() -> None:
        if made.accept_report(key):
            call()
        else:
            # Streamlit has taken the echo for the widget's value, which a redrawing puts right.
            visit().steps.behind.add(step)

    return {"key": key, "on_change": on_change}


def _bind(setting: Setting[Any], shown: object) -> dict[str, Any]:
    """The label, key and callback that tie a Streamlit widget, showing ``shown``, to a setting."""
    key = widget_key(setting.name)

    def change() -> None:
        entered = st.session_state[key]
        try:
            setting.choose(entered)
            st.session_state.pop(f"{key}-refusal", None)
        except InputError as error:
            refusal = setting.format(setting.peek()), entered, error.with_traceback(None)
            st.session_state[f"{key}-refusal"] = refusal

    return {"label": label(f"control.{setting.name}"), **tie(key, shown, change)}


def _titles(setting: Choice) -> dict[str, str]:
    return {option: label(f"option.{setting.name}.{option}") for option in setting.options}


def _holds(state: Mapping[Setting[Any], Any]) -> bool:
    matches = [
        setting.value == (setting.parse(value) if isinstance(value, str) else value)
        for setting, value in state.items()
    ]
    return all(matches)
