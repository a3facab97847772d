"""The one component, which hands its data to a JavaScript module under ``assets``."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

ASSETS = Path(__file__).parents[2] / "assets"

_LOADER = """
const kit = import(new URL("component/%s/kit/mount.js", document.baseURI).href);
export default async (component) => (await kit).mount(component);
"""


def mount(
    key: str, payload: bytes, on_message: Callable[[], None] | None = None, width: int | None = None
) -> None:
    _component()(key=key, data=payload, on_message_change=on_message, width=width or "stretch")


def last_message(key: str) -> dict[str, Any]:
    """From the component of this key, which must have been mounted before."""
    return st.session_state[key].get("message") or {}


@st.cache_resource(show_spinner=False)
def _component() -> ComponentRenderer:
    # Windows may have .js registered as plain text, which a browser refuses to import.
    mimetypes.add_type("text/javascript", ".js")
    # Inline components cannot import their neighbours, but a declared folder is served whole.
    version = max(int(path.stat().st_mtime) for path in ASSETS.rglob("*.js"))
    folder = declare_component(f"assets{version}", path=ASSETS).name
    return st.components.v2.component("svd_lab", js=_LOADER % folder, isolate_styles=False)
