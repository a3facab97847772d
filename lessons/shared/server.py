"""What is done once for the whole server."""

import gc
import os
import sys
import threading
import time
import warnings

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits

from core.models.convergence import StoppedShort
from lessons.course import SLUGS

from .latecomers import ignore_latecomers
from .leavers import Sweeper, sessions_present
from .outbox import install_outboxes

PRELOAD_AFTER_SECONDS = 3
SWEEP_SECONDS = 5


def close_leaks() -> None:
    """Two things that Streamlit does, and has no setting for."""
    # It asks an outside service for this machine's address when another site connects.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    # It lets an upload of over 1 MB spill into a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize


def classroom_address() -> str:
    """Where students find this server, if it was started with ``--classroom``."""
    return os.environ.get("SVD_LAB_CLASSROOM", "")


@st.cache_resource(show_spinner=False)
def prepare_server() -> None:
    close_leaks()
    install_outboxes()
    ignore_latecomers()
    _use_one_blas_thread()
    # The page reports a fit that has not converged, so the log need not.
    warnings.filterwarnings("ignore", category=StoppedShort)
    # A full collection stops everyone, and would run every few seconds as a class joins.
    gc.set_threshold(10_000, 10, 30)
    for chore in (_preload, _forget_leavers):
        threading.Thread(target=chore, daemon=True).start()


def _use_one_blas_thread() -> None:
    """BLAS threads spin while they wait for each other, and crawl when a core is taken.

    One usually is, by the teacher's browser or by another visitor.
    """
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's copy, which loads later
    threadpool_limits(1, user_api="blas")


def _preload() -> None:
    """While the first page is being read, load what the others need."""
    from core.pictures.gallery import SAMPLES

    from .lesson import load
    from .pictures import sample_picture

    time.sleep(PRELOAD_AFTER_SECONDS)
    for slug in SLUGS:
        load(slug)
    for name in SAMPLES:
        sample_picture(name)
    for slug in SLUGS:
        load(slug).prepare()


def _forget_leavers() -> None:
    sweeper = Sweeper(sessions_present)
    while True:
        time.sleep(SWEEP_SECONDS)
        sweeper.sweep()
