"""The least that a Streamlit app can be, to time start-up against."""

import streamlit as st

st.title("Empty")
