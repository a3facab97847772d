"""SVD Lab: page configuration and navigation."""

import streamlit as st

from lessons.shared.navigation import ICON, navigation
from lessons.shared.server import prepare_server

st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=256)
prepare_server()
navigation().run()
